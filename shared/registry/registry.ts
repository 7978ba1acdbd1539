import { InputError } from '../core/errors.ts';
import { encodeModel } from '../model/file.ts';
import type { Model } from '../model/model.ts';
import { keys } from '../store/keys.ts';
import { checkModelName } from '../store/names.ts';
import { currentUser } from '../store/owner.ts';
import { type Store, toJson } from '../store/store.ts';
import { compareVersions, type VersionComparison } from './gate/changes.ts';
import { type LogEntry, readModel, servedEntry } from './served.ts';
import { factsOf, listVersions, readHeldBack, readRecord, type VersionRecord } from './versions.ts';

export interface Origin extends Pick<VersionRecord, 'runId' | 'file' | 'uploadedAt'> {
  /** The page of its report. */
  report?: string;
}

/** Stores a version without serving it. Keeping one again changes nothing, except to mend damaged files. */
export async function keepVersion(store: Store, name: string, model: Model, origin: Origin): Promise<VersionRecord> {
  const { version } = model;
  const { runId, file, uploadedAt, report } = origin;
  const modelKey = keys.model(checkModelName(name), version);
  const [bytes, keptBytes] = [encodeModel(model), await store.read(modelKey)];
  if (!keptBytes || Buffer.compare(keptBytes, bytes) !== 0) await store.write(modelKey, bytes);
  if (report) await store.create(keys.report(name, version), report);

  const keptRecord = await readRecord(store, name, version);
  if (keptRecord) return keptRecord;
  // The record goes last, so a version that is listed is whole.
  const record = { ...factsOf(model), runId, file, uploadedAt };
  await store.write(keys.versionRecord(name, version), toJson(record));
  return record;
}

export type NewEntry = Omit<LogEntry, 'number' | 'at'>;

/** Each lost race is another writer's success, so only a log that was edited by hand gets this far. */
const MAX_LOST_RACES = 200;

/**
 * Appends what `choose` gives, if anything, above the served entry that it was shown. Of racing writers one wins, and
 * the others choose again in the light of the winner's entry. Resolves with the last choice.
 */
export async function appendToLog<Choice extends { entry?: NewEntry }>(
  store: Store,
  name: string,
  choose: (served: LogEntry | undefined) => Choice | Promise<Choice>,
): Promise<Choice> {
  for (let lost = 0; lost < MAX_LOST_RACES; lost++) {
    const served = await servedEntry(store, name);
    const choice = await choose(served);
    if (!choice.entry) return choice;
    const entry: LogEntry = { number: (served?.number ?? 0) + 1, ...choice.entry, at: new Date().toISOString() };
    const hasWon = await store.create(keys.logEntry(name, entry.number), toJson(entry));
    if (hasWon) return choice;
  }
  throw new Error(`${store.locate(keys.log(name))} takes no new entry. Check that each file holds its own number.`);
}

export interface PromotionRequest {
  reason?: string;
  /** Default: this process's user. */
  by?: string;
  /** The version that was seen to be served, or `null` for none. If another is by now, nothing is promoted. */
  replacing?: string | null;
}

export interface Promotion extends VersionComparison, Pick<LogEntry, 'by' | 'reason' | 'overridden'> {
  previous: string | null;
}

const MAX_REASON_LENGTH = 1000;

/** Serves a version whatever the gate said of it, which is also how to roll back. */
export async function promoteVersion(
  store: Store,
  name: string,
  version: string,
  { reason = '', by = currentUser(), replacing }: PromotionRequest = {},
): Promise<Promotion> {
  if (reason.length > MAX_REASON_LENGTH) {
    throw new InputError(`A reason has at most ${MAX_REASON_LENGTH} characters. Shorten it.`);
  }
  // Opening the model makes sure that a damaged file never takes the place of a working one.
  if (!(await readModel(store, checkModelName(name), version))) throw await noSuchVersion(store, name, version);
  const codes = (await readHeldBack(store, name, version)).map(({ code }) => code);
  const trail = { by, reason: reason.trim() || null, overridden: [...new Set(codes)] };

  const { previous } = await appendToLog(store, name, (served) => {
    const previous = served?.version ?? null;
    if (replacing !== undefined && replacing !== previous) {
      throw new InputError(`The served version has changed to ${previous ?? 'none'}. Compare again, then choose.`);
    }
    // A slow clock here must not let the runs that came before undo this choice.
    const asOf = new Date(Math.max(Date.now(), served ? Date.parse(served.asOf) + 1 : 0)).toISOString();
    return { entry: { version, asOf, runId: null, ...trail }, previous };
  });
  return { previous, ...trail, ...(await compareVersions(store, name, previous, version)) };
}

async function noSuchVersion(store: Store, name: string, version: string): Promise<InputError> {
  const known = (await listVersions(store, name)).slice(0, 5).map((record) => record.version);
  const remedy =
    known.length > 0 ? `Its newest are ${known.join(', ')}.` : 'It has none: check the name and the store.';
  return new InputError(`The model "${name}" has no version ${JSON.stringify(version)}. ${remedy}`);
}

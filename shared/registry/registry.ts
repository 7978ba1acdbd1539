import { InputError } from '../core/errors.ts';
import { encodeModel } from '../model/file.ts';
import type { Model } from '../model/model.ts';
import { keys } from '../store/keys.ts';
import { checkModelName } from '../store/names.ts';
import { type Store, toJson } from '../store/store.ts';
import { type LogEntry, readModel, servedEntry } from './served.ts';
import { listVersions, type VersionRecord } from './versions.ts';

export interface Origin extends Pick<VersionRecord, 'runId' | 'file' | 'uploadedAt'> {
  report?: Uint8Array | string;
}

/** Stores a version without serving it. Keeping one again changes nothing, except to mend a damaged model file. */
export async function keepVersion(store: Store, name: string, model: Model, origin: Origin): Promise<VersionRecord> {
  const { version, outcome, fields, selected, threshold, training, metrics } = model;
  const { runId, file, uploadedAt, report } = origin;
  const record = { version, runId, file, uploadedAt, outcome, fields, selected, threshold, training, metrics };
  const modelKey = keys.model(checkModelName(name), version);
  const [bytes, kept] = [encodeModel(model), await store.read(modelKey)];
  if (!kept || Buffer.compare(kept, bytes) !== 0) await store.write(modelKey, bytes);
  if (report) await store.create(keys.report(name, version), report);
  // The record goes last, so a version that is listed is whole.
  await store.create(keys.versionRecord(name, version), toJson(record));
  return record;
}

/** Each lost race is another writer's success, so only a log that was edited by hand gets this far. */
const MAX_LOST_RACES = 200;

/**
 * Appends what `choose` gives, if anything, above the served entry that it was shown. Of racing writers one wins, and
 * the others choose again in the light of the winner's entry. Resolves with the last choice.
 */
export async function appendToLog<Choice extends { entry?: Omit<LogEntry, 'number'> }>(
  store: Store,
  name: string,
  choose: (served: LogEntry | undefined) => Choice | Promise<Choice>,
): Promise<Choice> {
  for (let lost = 0; lost < MAX_LOST_RACES; lost++) {
    const served = await servedEntry(store, name);
    const choice = await choose(served);
    const number = (served?.number ?? 0) + 1;
    if (!choice.entry || (await store.create(keys.logEntry(name, number), toJson({ number, ...choice.entry })))) {
      return choice;
    }
  }
  throw new Error(`${store.locate(keys.log(name))} takes no new entry. Check that each file holds its own number.`);
}

/** Serves a version whatever the gate said of it, which is also how to roll back. */
export async function promoteVersion(
  store: Store,
  name: string,
  version: string,
): Promise<{ previous: string | null }> {
  // Opening the model makes sure that a damaged file never takes the place of a working one.
  if (!(await readModel(store, checkModelName(name), version))) {
    const known = (await listVersions(store, name)).slice(0, 5).map((record) => record.version);
    const remedy =
      known.length > 0 ? `Its newest are ${known.join(', ')}.` : 'It has none: check the name and the store.';
    throw new InputError(`The model "${name}" has no version ${JSON.stringify(version)}. ${remedy}`);
  }
  const { previous } = await appendToLog(store, name, (served) => {
    // A slow clock here must not let the runs that came before undo this choice.
    const asOf = new Date(Math.max(Date.now(), served ? Date.parse(served.asOf) + 1 : 0)).toISOString();
    return { entry: { version, asOf, runId: null }, previous: served?.version ?? null };
  });
  return { previous };
}

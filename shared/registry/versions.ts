import { decodeModel } from '../model/file.ts';
import type { Model } from '../model/model.ts';
import type { Notice } from '../results/summary.ts';
import { keys } from '../store/keys.ts';
import { isValidName } from '../store/names.ts';
import type { Store } from '../store/store.ts';

/** What is needed of a model to list it and to compare it. */
export type VersionFacts = Pick<
  Model,
  'version' | 'parent' | 'outcome' | 'fields' | 'selected' | 'threshold' | 'training' | 'metrics'
>;

/** How a version's flags differ from another's, among the patients of the table with which it was offered. */
export interface FlagChange {
  against: string;
  patients: number;
  /** Flagged by this version alone. */
  gained: number;
  /** Flagged by the other alone. */
  lost: number;
}

/** What `version.json` holds. It only saves opening the model file, so losing it loses no comparison. */
export interface VersionRecord extends VersionFacts {
  /** The first run that made this version, if a run did, with its table's name and time. */
  runId: string | null;
  file: string;
  uploadedAt: string;
  flags?: FlagChange;
}

/** All that the store still has of a version. */
export interface KeptVersion extends VersionFacts, Partial<Pick<VersionRecord, 'file' | 'flags'>> {
  /** Absent where the model file is damaged or gone. */
  model?: Model;
}

export function factsOf(model: Model): VersionFacts {
  const { version, parent, outcome, fields, selected, threshold, training, metrics } = model;
  return { version, parent, outcome, fields, selected, threshold, training, metrics };
}

/** `undefined` for a file that is absent or damaged. A store that cannot be reached is still an error. */
async function readIfSound<Value>(store: Store, key: string, decode: (bytes: Uint8Array) => Value | undefined) {
  const bytes = await store.read(key);
  try {
    return bytes && decode(bytes);
  } catch {
    return undefined;
  }
}

const parseJson = (bytes: Uint8Array) => JSON.parse(new TextDecoder().decode(bytes));

/** `undefined` where `version.json` is absent or damaged. */
export function readRecord(store: Store, name: string, version: string): Promise<VersionRecord | undefined> {
  return readIfSound(store, keys.versionRecord(name, version), (bytes) => {
    const record: VersionRecord = parseJson(bytes);
    const { outcome, fields, selected, training, metrics, uploadedAt } = record;
    const isWhole = [outcome, fields, selected, training, metrics.auc, uploadedAt].every(Boolean);
    return isWhole && record.version === version ? record : undefined;
  });
}

/** The model file has a checksum, so it is believed before the record. Either one is enough. */
export async function openVersion(store: Store, name: string, version: string): Promise<KeptVersion | undefined> {
  if (!isValidName(name) || !isValidName(version)) return undefined;
  const key = keys.model(name, version);
  const [record, model] = await Promise.all([
    readRecord(store, name, version),
    readIfSound(store, key, (bytes) => decodeModel(bytes, key)),
  ]);
  return model ? { ...record, ...factsOf(model), model } : record;
}

export function newestFirst(first: VersionRecord, second: VersionRecord): number {
  return Date.parse(second.uploadedAt) - Date.parse(first.uploadedAt);
}

/** The versions that have a sound record, newest upload first. */
export async function listVersions(store: Store, name: string): Promise<VersionRecord[]> {
  if (!isValidName(name)) return [];
  const records: VersionRecord[] = [];
  for (const key of await store.list(keys.versions(name))) {
    const version = /([^/]+)\/version\.json$/.exec(key)?.[1];
    const record = version && (await readRecord(store, name, version));
    if (record) records.push(record);
  }
  return records.sort(newestFirst);
}

/** Why the gate held the version back when it was last offered; empty if it did not. */
export async function readHeldBack(store: Store, name: string, version: string): Promise<Notice[]> {
  const reasons = await readIfSound(store, keys.heldBack(name, version), parseJson);
  return Array.isArray(reasons) ? reasons : [];
}

import type { Model } from '../model/model.ts';
import type { Notice } from '../results/summary.ts';
import { keys } from '../store/keys.ts';
import { isValidName } from '../store/names.ts';
import { readJson, type Store } from '../store/store.ts';

/** What `version.json` holds: enough to list and compare versions without opening a model file. */
export interface VersionRecord
  extends Pick<Model, 'version' | 'outcome' | 'fields' | 'selected' | 'threshold' | 'training' | 'metrics'> {
  /** The first run that made this version, with its upload's name and time. */
  runId: string;
  file: string;
  uploadedAt: string;
}

export function readVersion(store: Store, name: string, version: string): Promise<VersionRecord | undefined> {
  return readJson<VersionRecord>(store, keys.versionRecord(name, version));
}

/** Newest upload first. */
export async function listVersions(store: Store, name: string): Promise<VersionRecord[]> {
  if (!isValidName(name)) return [];
  const records: VersionRecord[] = [];
  for (const key of await store.list(keys.versions(name))) {
    if (key.endsWith('/version.json')) records.push((await readJson<VersionRecord>(store, key)) as VersionRecord);
  }
  return records.sort((a, b) => Date.parse(b.uploadedAt) - Date.parse(a.uploadedAt));
}

/** Why the gate last held the version back; empty if it never did. */
export async function readHeldBack(store: Store, name: string, version: string): Promise<Notice[]> {
  return (await readJson<Notice[]>(store, keys.heldBack(name, version))) ?? [];
}

import type { Notice } from '../results/summary.ts';
import type { Store } from '../store/store.ts';
import { readLog } from './served.ts';
import { listVersions, readHeldBack, type VersionRecord } from './versions.ts';

export interface ListedVersion extends VersionRecord {
  name: string;
  state: 'served' | 'previously-served' | 'held-back';
  /** Empty for a version that is or has been served. */
  heldBack: Notice[];
}

/** Every name that has a version, in ascending order. */
export async function listModelNames(store: Store): Promise<string[]> {
  const records = (await store.list('models/')).filter((key) => key.endsWith('/version.json'));
  return [...new Set(records.map((key) => key.split('/')[1]))];
}

/** A model's versions with what became of each, newest upload first. */
export async function describeVersions(store: Store, name: string): Promise<ListedVersion[]> {
  const served = (await readLog(store, name)).map(({ version }) => version);
  const listed: ListedVersion[] = [];
  for (const record of await listVersions(store, name)) {
    const { version } = record;
    const state = version === served.at(-1) ? 'served' : served.includes(version) ? 'previously-served' : 'held-back';
    const heldBack = state === 'held-back' ? await readHeldBack(store, name, version) : [];
    listed.push({ name, state, ...record, heldBack });
  }
  return listed;
}

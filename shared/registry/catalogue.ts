import type { Notice } from '../results/summary.ts';
import type { Store } from '../store/store.ts';
import { type LogEntry, readLog } from './served.ts';
import { factsOf, listVersions, newestFirst, openVersion, readHeldBack, type VersionRecord } from './versions.ts';

export interface ListedVersion extends VersionRecord {
  name: string;
  state: 'served' | 'previously-served' | 'held-back';
  /** Empty for a version that is or has been served. */
  heldBack: Notice[];
  /** Each time that it was served, oldest first. */
  log: LogEntry[];
}

/** Every name that has a version, in ascending order. */
export async function listModelNames(store: Store): Promise<string[]> {
  const names = (await store.list('models/')).flatMap(
    (key) => /^models\/([^/]+)\/(?:log\/\d+|versions\/[^/]+\/version)\.json$/.exec(key)?.[1] ?? [],
  );
  return [...new Set(names)];
}

/** The stored records, and one made from the model file and the log for each served version that has lost its own. */
async function recordsOf(store: Store, name: string, log: LogEntry[]): Promise<VersionRecord[]> {
  const records = new Map((await listVersions(store, name)).map((record) => [record.version, record]));
  for (const { version, runId, asOf } of log) {
    if (records.has(version)) continue;
    const model = (await openVersion(store, name, version))?.model;
    if (model) records.set(version, { ...factsOf(model), runId, file: '(not known)', uploadedAt: asOf });
  }
  return [...records.values()].sort(newestFirst);
}

/** A model's versions with what became of each, newest upload first. */
export async function describeVersions(store: Store, name: string): Promise<ListedVersion[]> {
  const wholeLog = await readLog(store, name);
  const listed: ListedVersion[] = [];
  for (const record of await recordsOf(store, name, wholeLog)) {
    const log = wholeLog.filter(({ version }) => version === record.version);
    if (log.length === 0) {
      const heldBack = await readHeldBack(store, name, record.version);
      listed.push({ name, state: 'held-back', ...record, heldBack, log });
    } else {
      const state = log.at(-1) === wholeLog.at(-1) ? 'served' : 'previously-served';
      listed.push({ name, state, ...record, heldBack: [], log });
    }
  }
  return listed;
}

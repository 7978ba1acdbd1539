import { createHash, randomUUID } from 'node:crypto';
import { type Progress, progressText } from '../text/progress.ts';
import { keys } from './keys.ts';
import { isValidName } from './names.ts';
import { isAlive, type Owner } from './owner.ts';
import { readJson, type Store, toJson } from './store.ts';

/** Why a run failed, and what to do. `input` means that the user must change the file or the settings. */
export interface Cause {
  kind: 'input' | 'system';
  message: string;
}

/** What `runs/ID/status.json` holds. */
export interface RunStatus {
  id: string;
  name: string;
  /** The upload's file name. */
  file: string;
  state: 'running' | 'succeeded' | 'failed';
  startedAt: string;
  endedAt?: string;
  /** Who started it, where that is known. */
  startedBy?: string;
  /** How many entries its model's log had when a local run began. */
  logAtStart?: number;
  /** The stage that is under way, or at which the run failed, in words. */
  progress?: string;
  /** The same as data, while the run is under way. */
  step?: Progress;
  cause?: Cause;
  version?: string;
  promoted?: boolean;
  /** The Step Functions execution, for a cloud run. */
  executionArn?: string;
  /** The process that drives a local run. */
  owner?: Owner;
}

/** What `runs/ID/progress.json` holds. */
interface Heard {
  progress: string;
  step?: Progress;
  at: string;
}

const MAX_READS_AT_ONCE = 25;
const KILLED: Cause = {
  kind: 'system',
  message: 'Its process was killed, or the machine stopped. Run the same command again to resume.',
};

/** Progress has a key of its own, so that a straggling task can never reopen a run that has ended. */
const progressKey = (id: string): string => `runs/${id}/progress.json`;

/** IDs sort by time. The same time and `identity` give the same ID, which makes a repeated event harmless. */
export function newRunId(time: string, identity: string = randomUUID()): string {
  const digits = new Date(time).toISOString().replace(/[-:.Z]/g, '');
  return `${digits.replace('T', '-')}-${createHash('sha256').update(identity).digest('hex').slice(0, 10)}`;
}

/** Records a new run, and says whether it was new. */
export function openRun(store: Store, status: Omit<RunStatus, 'state'>): Promise<boolean> {
  return store.create(keys.status(status.id), toJson({ ...status, state: 'running' }));
}

export function writeProgress(store: Store, id: string, step: Progress): Promise<void> {
  const heard: Heard = { progress: progressText(step), step, at: new Date().toISOString() };
  return store.write(progressKey(id), toJson(heard));
}

export async function completeRun(store: Store, id: string, result: Pick<RunStatus, 'version' | 'promoted'>) {
  const status = await readJson<RunStatus>(store, keys.status(id));
  if (!status) throw new Error(`${store.locate(keys.status(id))} is gone. Start the run again.`);
  await end(store, { ...status, ...result, state: 'succeeded', progress: undefined, cause: undefined });
}

/** The first ending stands. Gives the status as it now is. */
export async function failRun(store: Store, id: string, cause: Cause): Promise<RunStatus | undefined> {
  const status = await readJson<RunStatus>(store, keys.status(id));
  if (status?.state !== 'running') return status;
  const last = await readJson<Heard>(store, progressKey(id));
  return end(store, { ...status, state: 'failed', progress: last?.progress, cause });
}

async function end(store: Store, status: RunStatus): Promise<RunStatus> {
  const ended = { ...status, endedAt: new Date().toISOString(), owner: undefined };
  await store.write(keys.status(status.id), toJson(ended));
  return ended;
}

/** A local run that has died without a word is reported as failed. */
export async function readRun(store: Store, id: string): Promise<RunStatus | undefined> {
  const readStatus = () => readJson<RunStatus>(store, keys.status(id));
  const stored = isValidName(id) ? await readStatus() : undefined;
  if (stored?.state !== 'running') return stored;
  const { owner, ...status } = stored;
  const heard = await readJson<Heard>(store, progressKey(id));
  const { progress = status.progress, step, at = status.startedAt } = heard ?? {};
  if (!owner || (await isAlive(owner, at))) return { ...status, progress, step };
  // The run may have ended well, and its process exited, since the first read.
  const latest = await readStatus();
  return latest?.state === 'running' ? { ...status, state: 'failed', endedAt: at, progress, cause: KILLED } : latest;
}

/** Newest first. */
export async function listRuns(store: Store, filter: { name?: string; limit?: number } = {}): Promise<RunStatus[]> {
  const { name, limit = Infinity } = filter;
  const ids = (await store.list('runs/')).flatMap((key) => /^runs\/([^/]+)\/status\.json$/.exec(key)?.[1] ?? []);
  const runs: RunStatus[] = [];
  while (ids.length > 0 && runs.length < limit) {
    const newest = ids.splice(-MAX_READS_AT_ONCE).reverse();
    for (const run of await Promise.all(newest.map((id) => readRun(store, id)))) {
      if (run && (name === undefined || run.name === name)) runs.push(run);
    }
  }
  return runs.slice(0, limit);
}

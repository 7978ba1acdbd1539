import type { PredictionCounts } from '../drift/counts.ts';
import { keys } from '../store/keys.ts';
import type { Cause } from '../store/runs.ts';
import { readJson, type Store, toJson } from '../store/store.ts';

/** A table that was put under `batches/`. */
export interface Batch {
  /** The same for every event about one version of the object. */
  id: string;
  /** The model that scores it. */
  name: string;
  file: string;
  uploadedAt: string;
  key: string;
  objectVersion?: string;
  /** JSON with what `predict` and `monitor` take as flags. */
  overrides?: string;
}

/** What a batch's `status.json` holds. */
export interface BatchStatus extends Pick<Batch, 'id' | 'name' | 'file' | 'uploadedAt'> {
  state: 'waiting' | 'running' | 'succeeded' | 'failed';
  attempts: number;
  endedAt?: string;
  cause?: Cause;
  /** The version that was served when its turn came. */
  version?: string;
  counts?: PredictionCounts;
  /** The address of the risks. */
  scores?: string;
  /** The codes of what monitoring found. Absent where it could not look. */
  findings?: string[];
}

/** A key has 1,024 bytes at most, and an upload's own may have taken nearly all of them. */
const MAX_PART_CHARACTERS = 100;

/** Each batch has a folder of its own, so next month's `list.csv` never replaces this month's scores. */
export function batchKeys({ id, name, file }: Pick<Batch, 'id' | 'name' | 'file'>) {
  const [shortName, shortFile] = [name, file].map((part) => [...part].slice(0, MAX_PART_CHARACTERS).join(''));
  const folder = `${keys.scores(shortName, shortFile)}${id}/`;
  return {
    status: `${folder}status.json`,
    risks: `${folder}risks.csv`,
    figures: `${folder}monitoring.json`,
    report: `${folder}monitoring.html`,
  };
}

export function hasEnded({ state }: BatchStatus): boolean {
  return state === 'succeeded' || state === 'failed';
}

/** Records the batch if it is new, and gives its status. */
export async function openBatch(store: Store, batch: Batch): Promise<BatchStatus> {
  const { id, name, file, uploadedAt } = batch;
  const key = batchKeys(batch).status;
  const stored = await readJson<BatchStatus>(store, key);
  if (stored) return stored;
  const status: BatchStatus = { id, name, file, uploadedAt, state: 'waiting', attempts: 0 };
  await store.create(key, toJson(status));
  return status;
}

export async function writeStatus(store: Store, status: BatchStatus): Promise<BatchStatus> {
  await store.write(batchKeys(status).status, toJson(status));
  return status;
}

import { fromBytes, toBytes } from '../core/bytes.ts';
import type { Cohort } from '../core/cohort.ts';
import type { Model, TrainedModel } from '../model/model.ts';
import type { HeldOut } from '../results/held-out.ts';
import type { Comparisons, DataSummary, Metrics, Notice } from '../results/summary.ts';
import type { Settings } from '../settings/settings.ts';
import type { Split } from '../splits/splits.ts';
import { keys } from '../store/keys.ts';
import type { Store } from '../store/store.ts';

/** The name of something that a stage leaves under `work/ID/`, typed by what it holds. */
export type Artifact<Value> = string & { readonly holds?: Value };

/** What is known of a run once its table is read. Small: it holds no patient rows. */
export interface RunInput {
  /** The model's name in the store. */
  name: string;
  /** The upload's file name. */
  file: string;
  /** When the upload was made, in ISO 8601. The registry orders runs by it. */
  uploadedAt: string;
  settings: Settings;
  data: DataSummary;
  warnings: Notice[];
  /** SHA-256 of the parsed table, however it was saved. */
  dataHash: string;
  /** The splits, without their rows. */
  splits: { kind: Split['kind']; pass?: number }[];
}

export interface Evaluated extends Comparisons {
  model: Model;
  logistic: Metrics;
  /** The audit's warnings, and what training had to say. */
  warnings: Notice[];
}

/** What one part of the workflow hands to the next. */
export const handovers = {
  input: 'input' as Artifact<RunInput>,
  cohort: 'cohort' as Artifact<Cohort>,
  trained: 'trained' as Artifact<{ model: TrainedModel; heldOut: HeldOut; notices: Notice[] }>,
  evaluated: 'evaluated' as Artifact<Evaluated>,
};

/** A run's scratch data. Artifacts never change, so retrying a task and resuming a run are both replay. */
export interface Work {
  store: Store;
  runId: string;
  /** Readers share the value, so none may change it. */
  read<Value>(artifact: Artifact<Value>): Promise<Value>;
  /** Makes and stores the artifact, unless it exists. */
  once<Value>(artifact: Artifact<Value>, make: () => Promise<Value> | Value): Promise<void>;
}

// A worker, or a warm Lambda, reads the same artifacts task after task.
const CACHE_BYTES = 128 * 2 ** 20;
let recent = { runId: '', bytes: 0, values: new Map<string, unknown>() };

export function openWork(store: Store, runId: string): Work {
  const key = (artifact: string): string => keys.work(runId) + artifact;
  return {
    store,
    runId,
    async read<Value>(artifact: Artifact<Value>): Promise<Value> {
      const location = store.locate(key(artifact));
      if (recent.runId !== runId) recent = { runId, bytes: 0, values: new Map() };
      if (recent.values.has(location)) return recent.values.get(location) as Value;
      const bytes = await store.read(key(artifact));
      if (!bytes) throw new Error(`${location} is gone. Start the run again.`);
      const value = fromBytes<Value>(bytes);
      if (recent.bytes + bytes.length > CACHE_BYTES) recent = { runId, bytes: 0, values: new Map() };
      recent.bytes += bytes.length;
      recent.values.set(location, value);
      return value;
    },
    async once(artifact, make) {
      if (!(await store.has(key(artifact)))) await store.create(key(artifact), toBytes(await make()));
    },
  };
}

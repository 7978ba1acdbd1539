import { readFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import type { LocalContext, StageHandler } from '../../functions/stage-handler.ts';
import { InputError } from '../../shared/core/errors.ts';
import { leaveRefusal } from '../../shared/pipeline/ending.ts';
import type { Accepted } from '../../shared/pipeline/preprocess-stage.ts';
import { logLength } from '../../shared/registry/served.ts';
import type { RunRequest } from '../../shared/run/request.ts';
import type { Stage, Task } from '../../shared/run/stages.ts';
import { mergeSettings, storedSettings } from '../../shared/settings/layers.ts';
import { parseSettings } from '../../shared/settings/settings.ts';
import { createDiskStore } from '../../shared/store/disk.ts';
import { currentUser, thisProcess } from '../../shared/store/owner.ts';
import { openRun } from '../../shared/store/runs.ts';
import type { Store } from '../../shared/store/store.ts';
import { fileSource } from '../inputs.ts';
import { serveJobs } from './jobs.ts';
import { inheritWork } from './resume.ts';

export interface LocalRequest {
  /** A path, or a file that is already in memory. */
  table: string | { name: string; bytes: Uint8Array };
  settings: Record<string, unknown>;
  /** Whether `settings` are laid over the store's `settings/NAME.json`. */
  useStoredSettings: boolean;
  name: string;
  startedAt: string;
}

/** A task, or stages whose code an idle thread should load. Only Preprocess gets the request. */
export type StageJob = { stage: Stage; task: Task; folder: string; request?: LocalRequest } | { load: Stage[] };

export interface StageResult {
  output?: unknown;
  /** Whether Preprocess found a stopped run to continue. */
  resumed?: boolean;
}

const HANDLERS: Record<Stage, () => Promise<{ handler: StageHandler }>> = {
  preprocess: () => import('../../functions/stages/preprocess.ts'),
  prepare: () => import('../../functions/stages/prepare.ts'),
  resample: () => import('../../functions/stages/resample.ts'),
  step: () => import('../../functions/stages/step.ts'),
  fitness: () => import('../../functions/stages/fitness.ts'),
  train: () => import('../../functions/stages/train.ts'),
  combine: () => import('../../functions/stages/combine.ts'),
  evaluate: () => import('../../functions/stages/evaluate.ts'),
  report: () => import('../../functions/stages/report.ts'),
  promote: () => import('../../functions/stages/promote.ts'),
  'record-failure': () => import('../../functions/stages/record-failure.ts'),
};

const handlers: Partial<Record<Stage, StageHandler>> = {};
/** A pool serves one run, and so one store. */
let opened: Store | undefined;

async function readLocalRequest(store: Store, request: LocalRequest): Promise<RunRequest> {
  const { table, name, startedAt } = request;
  const stored = request.useStoredSettings ? await storedSettings(store, name) : [];
  const settings = parseSettings(mergeSettings(stored, request.settings));
  const source =
    typeof table === 'string'
      ? await fileSource(table)
      : { name: table.name, open: () => Readable.from([table.bytes]) };
  return { name, file: source.name, uploadedAt: startedAt, source, settings };
}

async function beginRun(store: Store, id: string, accepted: Accepted, logAtStart?: number): Promise<boolean> {
  const { name, file, uploadedAt } = accepted.input;
  const owner = await thisProcess();
  await openRun(store, { id, name, file, startedAt: uploadedAt, startedBy: currentUser(), logAtStart, owner });
  // Once built, this file names every chunk by a hash of its content, so it changes whenever any stage does.
  const code = process.version + (await readFile(new URL(import.meta.url), 'utf8'));
  return inheritWork(store, id, accepted, code);
}

export default serveJobs(async (job: StageJob): Promise<StageResult> => {
  if ('load' in job) return Promise.all(job.load.map((stage) => HANDLERS[stage]())).then(() => ({}));
  const { stage, task, folder, request } = job;
  handlers[stage] ??= (await HANDLERS[stage]()).handler;
  opened ??= createDiskStore(folder);
  const store = opened;
  // Counted before the table is read, which can take minutes.
  const logAtStart = request && (await logLength(store, request.name));
  let resumed: boolean | undefined;
  let refusal: InputError | undefined;
  const local: LocalContext = {
    store,
    request: () => readLocalRequest(store, request as LocalRequest),
    async begin(accepted) {
      resumed = await beginRun(store, task.runId, accepted, logAtStart);
    },
    async refuse(work, message) {
      refusal = new InputError(message);
      if (stage !== 'preprocess') await leaveRefusal(work, message);
    },
  };
  const output = await handlers[stage](task, { local }).catch((error) => Promise.reject(refusal ?? error));
  return { output, resumed };
});

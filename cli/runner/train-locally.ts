import { resolve } from 'node:path';
import { InputError } from '../../shared/core/errors.ts';
import type { Summary } from '../../shared/results/summary.ts';
import { progressAt, type Stage, type Task } from '../../shared/run/stages.ts';
import type { SettingsInput } from '../../shared/settings/settings.ts';
import { createDiskStore } from '../../shared/store/disk.ts';
import { keys } from '../../shared/store/keys.ts';
import { checkModelName } from '../../shared/store/names.ts';
import { bucketOf } from '../../shared/store/open.ts';
import { newRunId } from '../../shared/store/runs.ts';
import { readJson } from '../../shared/store/store.ts';
import { type Progress, progressText } from '../../shared/text/progress.ts';
import { DEFAULT_NAME, defaultThreads } from '../defaults.ts';
import { type Heartbeat, startHeartbeat } from './heartbeat.ts';
import { startPool } from './pool.ts';
import { settleFailure } from './settle-failure.ts';
import type { StageJob, StageResult } from './stage-worker.ts';

export interface LocalTraining {
  /** A path, or a file that is already in memory. */
  table: string | { name: string; bytes: Uint8Array };
  /** Laid over the store's `settings/NAME.json`. */
  settings?: SettingsInput;
  /** With `false`, `settings` are all that there is. */
  useStoredSettings?: boolean;
  /** A folder. */
  store: string;
  name?: string;
  threads?: number;
  /** Called once the input has been accepted and the run has a status. Bad input leaves no run. */
  onStart?(runId: string): void;
  /** Called with each step, in words and as data. */
  onProgress?(text: string, step: Progress): void;
  /** Stops the run, which then rejects with the signal's reason. The same call resumes it. */
  signal?: AbortSignal;
}

/** While one thread runs a stage that has a single task, another loads the code of what follows. */
const LOADED_DURING: Partial<Record<Stage, Stage[]>> = {
  preprocess: ['prepare', 'step', 'train', 'combine'],
  evaluate: ['report', 'promote'],
};

/** Runs the workflow on this machine. The work is done on other threads, so the caller's stays free. */
export async function trainLocally(training: LocalTraining): Promise<Summary> {
  const {
    table,
    settings = {},
    useStoredSettings = true,
    name = DEFAULT_NAME,
    threads = defaultThreads(),
    onStart,
    onProgress,
    signal,
  } = training;
  if (bucketOf(training.store)) {
    throw new InputError(`A local run needs a folder as its store. For ${training.store}, use "strokecast train".`);
  }
  const folder = resolve(training.store);
  const store = createDiskStore(folder);
  const startedAt = new Date().toISOString();
  const request = { table, settings, useStoredSettings, name: checkModelName(name), startedAt };
  const runId = newRunId(startedAt);
  const pool = startPool<StageJob, StageResult>('stage-worker', threads);
  let progress: Progress = { phase: '' };
  let resumed = false;
  let heartbeat: Heartbeat | undefined;

  function announce(step: Progress | undefined): void {
    if (!step || progressText(step) === progressText(progress)) return;
    progress = step;
    onProgress?.(progressText(step), step);
  }

  async function perform(stage: Stage, task: Task): Promise<unknown> {
    announce(progressAt(stage, task));
    if (stage === 'record-failure') await heartbeat?.stop();
    // The pool prefers its first thread, so the one that loads a stage is the one that later runs it.
    const load = LOADED_DURING[stage];
    if (load && threads > 1) pool.run({ load }).catch(() => {});
    if (stage !== 'preprocess') return (await pool.run({ stage, task, folder })).output;
    const result = await pool.run({ stage, task, folder, request });
    signal?.throwIfAborted();
    resumed = result.resumed === true;
    heartbeat ??= startHeartbeat(store, runId, () => progress);
    onStart?.(runId);
    if (resumed) announce({ phase: 'Resuming from the stages that a stopped run had finished' });
    return result.output;
  }

  // The interpreter loads while the threads start.
  await import('./interpreter.ts')
    .then(({ executeWorkflow }) => executeWorkflow({ runId, concurrency: threads, perform, signal }))
    .finally(() => Promise.all([pool.close(), heartbeat?.stop()]))
    .catch((error) => settleFailure(store, runId, error, { stopped: signal?.aborted === true, resumed }));
  return (await readJson<Summary>(store, keys.summary(runId))) as Summary;
}

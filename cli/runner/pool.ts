import { getCompileCacheDir } from 'node:module';
import { Tinypool } from 'tinypool';
import { InputError } from '../../shared/core/errors.ts';
import { MAX_THREADS } from '../defaults.ts';
import type { Reply } from './jobs.ts';

export interface Pool<Job, Result> {
  threads: number;
  /** Rejects with the job's error, name included, or with what became of its thread, which is then replaced. */
  run(job: Job): Promise<Result>;
  /** Stops the threads at once, whatever they are doing. */
  close(): Promise<void>;
}

/** This file and the chunk that it is bundled into both lie two folders below the package's root. */
const BUILT = new URL('../../dist/cli/', import.meta.url);

/** Starts the threads at once. `worker` is the name of a `*worker.ts` file under `cli/`, without its ending. */
export function startPool<Job, Result>(worker: string, threads: number): Pool<Job, Result> {
  if (!Number.isInteger(threads) || threads < 1 || threads > MAX_THREADS) {
    throw new InputError(`Cannot use ${threads} threads. Give a whole number from 1 to ${MAX_THREADS}.`);
  }
  const compileCache = getCompileCacheDir();
  const pool = new Tinypool({
    filename: new URL(`${worker}.js`, BUILT).href,
    minThreads: threads,
    maxThreads: threads,
    env: { ...process.env, ...(compileCache && { NODE_COMPILE_CACHE: compileCache }) } as Record<string, string>,
    // The caller's loaders would slow every thread's start, and some flags would stop it.
    execArgv: process.execArgv.filter((flag) => flag.startsWith('--cpu-prof')),
  });
  // An idle thread that dies is replaced, and no job is the worse for it.
  pool.on('error', () => {});

  // Tinypool hears of a thread that throws, but would wait for ever on one that exits.
  const watched = new WeakSet<object>();
  function watchForExits(): void {
    for (const thread of pool.threads.filter((thread) => !watched.has(thread))) {
      watched.add(thread);
      thread.once('exit', (code) => {
        if (pool.threads.includes(thread)) thread.emit('error', new Error(`it exited with code ${code}`));
      });
    }
  }
  watchForExits();

  return {
    threads,
    async run(job) {
      const reply: Reply<Result> = await pool.run(job).catch(crashed).finally(watchForExits);
      if ('error' in reply) throw Object.assign(new Error(), reply.error);
      return reply.result;
    },
    close: () => pool.destroy(),
  };
}

function crashed(error: NodeJS.ErrnoException): never {
  if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY') throw new Error(`A worker thread crashed: ${error.message}`);
  const message =
    'A worker thread ran out of memory. Use a smaller table, or allow more with NODE_OPTIONS=--max-old-space-size=MEGABYTES.';
  throw Object.assign(new Error(message), { isRetryable: false });
}

import { availableParallelism } from 'node:os';

export const DEFAULT_STORE = '.strokecast';
export const DEFAULT_NAME = 'default';
export const MAX_THREADS = 64;

/** A round of selection has at most eight batches, so further threads would mostly cost memory. */
export function defaultThreads(): number {
  return Math.min(availableParallelism(), 8);
}

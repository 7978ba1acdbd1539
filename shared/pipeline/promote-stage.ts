import type { Summary } from '../core/summary.ts';
import type { Work } from './work.ts';

/** Keeps the version, runs the gate and writes `summary.json`. Safe to repeat. */
export async function promoteRun(_work: Work): Promise<Summary> {
  throw new Error('Not built yet');
}

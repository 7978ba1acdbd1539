import type { Work } from './work.ts';

/** Turns `handovers.trained` into `handovers.evaluated`. */
export async function evaluateRun(_work: Work): Promise<void> {
  throw new Error('Not built yet');
}

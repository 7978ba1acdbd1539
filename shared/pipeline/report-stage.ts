import type { Work } from './work.ts';

/** Writes the run's report, its figures and the version's fingerprints. */
export async function reportRun(_work: Work): Promise<void> {
  throw new Error('Not built yet');
}

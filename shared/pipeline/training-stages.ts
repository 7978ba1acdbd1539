import type { Work } from './work.ts';

export async function prepareFold(_work: Work, _task: { fold: number }): Promise<void> {
  throw new Error('Not built yet');
}

export async function resampleFold(_work: Work, _task: { fold: number }): Promise<void> {
  throw new Error('Not built yet');
}

/** Runs every selector on to its next unscored masks. `batches` is empty once all have finished. */
export async function stepSelectors(
  _work: Work,
  _task: { round: number },
): Promise<{ batches: number[]; members: number[] }> {
  throw new Error('Not built yet');
}

export async function scoreMasks(_work: Work, _task: { round: number; batch: number }): Promise<void> {
  throw new Error('Not built yet');
}

export async function trainMember(_work: Work, _task: { member: number }): Promise<void> {
  throw new Error('Not built yet');
}

export async function combineFold(_work: Work, _task: { fold: number }): Promise<void> {
  throw new Error('Not built yet');
}

/** Joins the folds into `handovers.trained`. */
export async function gatherFolds(_work: Work): Promise<void> {
  throw new Error('Not built yet');
}

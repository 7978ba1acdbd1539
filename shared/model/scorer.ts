import type { Scorer, TrainedModel } from './model.ts';

export function createScorer(_model: TrainedModel): Scorer {
  throw new Error('Not built yet');
}

import type { Dataset } from '../core/dataset.ts';
import type { Random } from '../core/random.ts';
import { oversample, withAnyOther, withItself, withNeighbour } from './smote.ts';

/** Evens out the classes of training rows. The real rows stay as they are. */
export type Resampler = (data: Dataset, random: Random) => Dataset;

export const RESAMPLERS: Record<string, Resampler> = {
  smote: (data, random) => oversample(data, withNeighbour, random),
  'random-pair': (data, random) => oversample(data, withAnyOther, random),
  copy: (data, random) => oversample(data, withItself, random),
  weights: (data) => ({ ...data, isEvened: true }),
  none: (data) => data,
};

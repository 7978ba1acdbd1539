import { type Cohort, cohortRows } from '../core/cohort.ts';
import type { Dataset } from '../core/dataset.ts';
import { range, take } from '../core/numbers.ts';
import { createRandom } from '../core/random.ts';
import { targetRows } from '../core/target.ts';
import { thinRows } from '../core/thin.ts';
import { lessonsOf } from '../outcome/lessons.ts';
import { targetOf } from '../outcome/target-of.ts';
import type { Preparation } from '../prepare/preparation.ts';
import { type PrepareOptions, prepare } from '../prepare/prepare.ts';
import type { Split } from '../splits/splits.ts';
import { drawsOf } from './roles.ts';

export type FoldSettings = Pick<PrepareOptions, 'impute' | 'useMissingness' | 'seed'> & { repeats?: number };

export interface PreparedFold {
  preparation: Preparation;
  data: Dataset;
  /** The cohort's rows that it learns from. */
  train: Int32Array;
  /** What to add to log-odds learned on `train`, where that is a sample with a larger share of the rarer class. */
  offset: number;
  options: PrepareOptions;
}

/** Beyond this, more rows cost time and memory and no longer move a risk. */
export const MAX_TRAINING_ROWS = 200_000;

/** Prepares one split from its training rows alone. `place` is its place among the splits. */
export function prepareSplit(cohort: Cohort, split: Split, settings: FoldSettings, place: number): PreparedFold {
  const whole = targetOf(cohort, split.train);
  const random = createRandom(settings.seed, 'prepare', place);
  const { kept: places, shares } = thinRows(range(split.train.length), whole.outcome, MAX_TRAINING_ROWS, random);
  const offset = Math.log(shares[0] / shares[1]);
  const train = take(split.train, places);
  const options: PrepareOptions = {
    impute: settings.impute,
    useMissingness: settings.useMissingness,
    seed: random.seed(),
    mayBeMissing: cohort.columns.map((column) => column.some(Number.isNaN)),
  };
  const [training, target] = [cohortRows(cohort, train), targetRows(whole, places)];
  const { preparation, data } = prepare(training, options, target, drawsOf(split, training, settings));
  const timed = training.followUp && lessonsOf(training.followUp, target);
  return { preparation, data: { ...data, timed }, train, offset, options };
}

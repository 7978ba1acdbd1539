import { type Cohort, cohortRows } from '../core/cohort.ts';
import { byOutcome, type Dataset } from '../core/dataset.ts';
import { take, where } from '../core/numbers.ts';
import { createRandom, type Random, sampleRows } from '../core/random.ts';
import { targetRows } from '../core/target.ts';
import { targetOf } from '../outcome/target-of.ts';
import type { Preparation } from '../prepare/preparation.ts';
import { type PrepareOptions, prepare } from '../prepare/prepare.ts';
import type { Split } from '../splits/splits.ts';

export type FoldSettings = Pick<PrepareOptions, 'impute' | 'useMissingness' | 'seed'>;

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

/** Thins the commoner class first. */
function limitRows(rows: Int32Array, outcome: Uint8Array, random: Random): { train: Int32Array; offset: number } {
  if (rows.length <= MAX_TRAINING_ROWS) return { train: rows, offset: 0 };
  const classes = byOutcome(rows, outcome);
  const [others, events] = classes.map((own, side) =>
    sampleRows(own, Math.max(MAX_TRAINING_ROWS / 2, MAX_TRAINING_ROWS - classes[1 - side].length), random),
  );
  const train = new Int32Array(others.length + events.length);
  train.set(others);
  train.set(events, others.length);
  return {
    train: train.sort(),
    offset: Math.log((others.length / classes[0].length) * (classes[1].length / events.length)),
  };
}

/** Prepares one split from its training rows alone. `place` is its place among the splits. */
export function prepareSplit(cohort: Cohort, split: Split, settings: FoldSettings, place: number): PreparedFold {
  const whole = targetOf(cohort, split.train);
  const known = where(split.train.length, (row) => whole.weight[row] > 0);
  const random = createRandom(settings.seed, 'prepare', place);
  const { train: places, offset } = limitRows(known, whole.outcome, random);
  const train = take(split.train, places);
  const options: PrepareOptions = {
    impute: settings.impute,
    useMissingness: settings.useMissingness,
    seed: random.seed(),
    // A caller may leave out any field, but a fold's model only ever meets this cohort.
    mayBeMissing: cohort.columns.map((column) => split.kind === 'served' || column.some(Number.isNaN)),
  };
  return { ...prepare(cohortRows(cohort, train), options, targetRows(whole, places)), train, offset, options };
}

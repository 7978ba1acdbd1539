import { type Cohort, cohortRows } from '../core/cohort.ts';
import { byOutcome, type Dataset } from '../core/dataset.ts';
import { createRandom, type Random, sampleRows } from '../core/random.ts';
import type { Preparation } from '../prepare/preparation.ts';
import { type PrepareOptions, prepare } from '../prepare/prepare.ts';
import { assignFolds, splitFold } from '../splits/folds.ts';

export interface FoldSettings extends Pick<PrepareOptions, 'impute' | 'useMissingness' | 'seed'> {
  folds: number;
}

export interface PreparedFold {
  preparation: Preparation;
  data: Dataset;
  /** The cohort's rows that it learns from, and those that it is tested on. */
  train: Int32Array;
  test: Int32Array;
  /** What to add to log-odds learned on `train`, where that is a sample with a larger share of the rarer class. */
  offset: number;
  options: PrepareOptions;
}

/** Beyond this, more rows cost time and memory and no longer move a risk. */
export const MAX_TRAINING_ROWS = 200_000;

export function outerFolds({ outcome, groups }: Cohort, { folds, seed }: FoldSettings): Uint8Array {
  return assignFolds(outcome, groups, folds, createRandom(seed, 'outer folds'));
}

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

/** Prepares one outer fold from its training rows alone. Fold number `settings.folds` is the served model's: all rows. */
export function prepareOuterFold(cohort: Cohort, settings: FoldSettings, fold: number): PreparedFold {
  const { train: available, test } = splitFold(outerFolds(cohort, settings), fold);
  const random = createRandom(settings.seed, 'prepare', fold);
  const { train, offset } = limitRows(available, cohort.outcome, random);
  const options: PrepareOptions = {
    impute: settings.impute,
    useMissingness: settings.useMissingness,
    seed: random.seed(),
    // A caller may leave out any field, but a fold's model only ever meets this cohort.
    mayBeMissing: cohort.columns.map((column) => fold === settings.folds || column.some(Number.isNaN)),
  };
  return { ...prepare(cohortRows(cohort, train), options), train, test, offset, options };
}

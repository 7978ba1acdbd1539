import type { Cohort } from '../../core/cohort.ts';
import { type Dataset, plainDataset } from '../../core/dataset.ts';
import { type Matrix, matrixRows } from '../../core/matrix.ts';
import { range, take } from '../../core/numbers.ts';
import { createRandom } from '../../core/random.ts';
import { RESAMPLERS } from '../../resample/registry.ts';
import { assignFolds, splitFold } from '../../splits/folds.ts';
import type { Tabulate } from './plain-table.ts';

export const FOLDS = 5;

export type ProtocolName = 'reproduced' | 'asDescribed' | 'leakFree';

/** The order in which a table is prepared, oversampled and split. */
export interface Protocol {
  name: ProtocolName;
  /** What is done to the whole table before it is split. */
  beforeSplit: 'nothing' | 'preparing' | 'preparing and oversampling';
  resampler: string;
  /** How many of the five folds are tested: all, or one for an 80/20 split. */
  testedFolds: number;
  description: string;
}

export interface Split {
  /** Oversampled. As in the papers, nothing after this tells a synthetic row from a real one. */
  train: Dataset;
  test: { x: Matrix; outcome: Uint8Array };
}

export const LEAK_FREE: Protocol = {
  name: 'leakFree',
  beforeSplit: 'nothing',
  resampler: 'smote',
  testedFolds: FOLDS,
  description:
    'The real patients are split into five folds first. Imputation, scaling, SMOTE and all that follows use the training part alone, and every patient is tested once.',
};

export function splitBy(protocol: Protocol, tabulate: Tabulate, cohort: Cohort, seed: number, fold: number): Split {
  const oversampled = (x: Matrix, outcome: Uint8Array, ...position: number[]): Dataset => {
    const larger = RESAMPLERS[protocol.resampler](
      plainDataset(x, outcome),
      createRandom(seed, 'resample', ...position),
    );
    return plainDataset(larger.x, larger.outcome);
  };
  const rowsOf = (x: Matrix, outcome: Uint8Array, rows: Int32Array): Split['test'] => ({
    x: matrixRows(x, rows),
    outcome: take(outcome, rows),
  });
  const { train, test } = splitFold(
    assignFolds(cohort.outcome, cohort.groups, FOLDS, createRandom(seed, 'folds')),
    fold,
  );
  const learnFrom = protocol.beforeSplit === 'nothing' ? train : range(cohort.outcome.length);
  const x = tabulate(cohort, learnFrom, createRandom(seed, 'prepare'));
  if (protocol.beforeSplit !== 'preparing and oversampling') {
    const real = rowsOf(x, cohort.outcome, train);
    return { train: oversampled(real.x, real.outcome, fold), test: rowsOf(x, cohort.outcome, test) };
  }
  const whole = oversampled(x, cohort.outcome);
  const mixed = splitFold(assignFolds(whole.outcome, whole.groups, FOLDS, createRandom(seed, 'leaky folds')), fold);
  const part = rowsOf(whole.x, whole.outcome, mixed.train);
  return { train: plainDataset(part.x, part.outcome), test: rowsOf(whole.x, whole.outcome, mixed.test) };
}

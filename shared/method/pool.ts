import type { Verdicts } from '../results/held-out.ts';
import type { Verdict } from './assemble.ts';

export interface Tested {
  /** The cohort's rows that a fold tested. */
  test: Int32Array;
}

/** One value for each row, from the fold that tested it. The folds must share out all rows. */
export function pool<Fold extends Tested>(
  rows: number,
  folds: Fold[],
  valuesOf: (fold: Fold, number: number) => ArrayLike<number>,
): Float64Array {
  const pooled = new Float64Array(rows).fill(Number.NaN);
  folds.forEach((fold, number) => {
    const values = valuesOf(fold, number);
    for (let index = 0; index < values.length; index++) pooled[fold.test[index]] = values[index];
  });
  if (pooled.some(Number.isNaN)) throw new Error('The folds have left a row without a score.');
  return pooled;
}

export function flagsOf({ risk, threshold }: Verdict): Uint8Array {
  return Uint8Array.from(risk, (value) => Number(value >= threshold));
}

export function poolVerdicts(rows: number, folds: (Tested & Verdict)[]): Verdicts {
  return {
    folds: new Uint8Array(pool(rows, folds, ({ test }, number) => new Uint8Array(test.length).fill(number))),
    risk: pool(rows, folds, ({ risk }) => risk),
    flagged: new Uint8Array(pool(rows, folds, flagsOf)),
  };
}

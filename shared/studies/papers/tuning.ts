import { type Dataset, viewOf } from '../../core/dataset.ts';
import { matrixRows } from '../../core/matrix.ts';
import { take } from '../../core/numbers.ts';
import { createRandom, type Random } from '../../core/random.ts';
import { score } from '../../learners/fitted.ts';
import type { Learner } from '../../learners/learner.ts';
import { assignFolds, splitFold } from '../../splits/folds.ts';
import { FOLDS } from './protocols.ts';

export type Grid<Settings> = { [Key in keyof Settings]?: Settings[Key][] };

/** The share of rows that are on the wrong side of `cut`. A NaN, which no tree left out of its bag, is not counted. */
export function errorRate(outcome: Uint8Array, scores: ArrayLike<number>, cut: number): number {
  let wrong = 0;
  let counted = 0;
  for (let row = 0; row < outcome.length; row++) {
    if (Number.isNaN(scores[row])) continue;
    counted++;
    wrong += Number(scores[row] > cut) ^ outcome[row];
  }
  return counted === 0 ? 1 : wrong / counted;
}

/** Walks a grid one axis at a time, from its first corner, and keeps whatever errs least on a fifth of the rows. */
export function searchGrid<Settings extends object>(
  learner: Learner<Settings>,
  base: Settings,
  grid: Grid<Settings>,
  data: Dataset,
  random: Random,
): Settings {
  const { train, test } = splitFold(assignFolds(data.outcome, data.groups, FOLDS, random), 0);
  const [view, heldOut, seed] = [viewOf(data, { rows: train }), matrixRows(data.x, test), random.seed()];
  const tried = (settings: Settings): { settings: Settings; error: number } => ({
    settings,
    error: errorRate(take(data.outcome, test), score(learner.fit(view, settings, createRandom(seed)), heldOut), 0),
  });
  const axes = Object.entries(grid) as [string, unknown[]][];
  let best = tried({ ...base, ...Object.fromEntries(axes.map(([key, [first]]) => [key, first])) });
  for (const [key, values] of axes) {
    for (const value of values.slice(1)) {
      const point = tried({ ...best.settings, [key]: value });
      if (point.error < best.error) best = point;
    }
  }
  return best.settings;
}

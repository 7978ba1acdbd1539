import { createMatrix } from '../../core/matrix.ts';
import { type Fitted, score } from '../../learners/fitted.ts';
import { includes, type Series } from '../coalitions.ts';
import { additiveGame } from './additive.ts';
import type { Game, Pair } from './game.ts';
import { kernelGame } from './kernel.ts';
import { treesGame } from './trees.ts';

/** Rows scored in one call: enough to be efficient, few enough to take a millisecond or two. */
const ROWS_PER_STEP = 128;

/** For any shape: builds each coalition's row, and scores it. */
function* scoreRows(
  fitted: Fitted,
  { rows, featuresOfField }: Pair,
  series: Series,
  scores: Float64Array,
): Generator<void> {
  const { values, width } = rows;
  for (let first = 0; first < scores.length; first += ROWS_PER_STEP) {
    const mixed = createMatrix(Math.min(ROWS_PER_STEP, scores.length - first), width);
    for (let row = 0; row < mixed.rows; row++) {
      mixed.values.set(values.subarray(0, width), row * width);
      series.players.forEach((player, place) => {
        if (!includes(series, first + row, place)) return;
        for (const feature of featuresOfField[player]) mixed.values[row * width + feature] = values[width + feature];
      });
    }
    scores.set(score(fitted, mixed), first);
    yield;
  }
}

export function gameOf(fitted: Fitted, pair: Pair): Game {
  if (fitted.kind === 'additive') return additiveGame(fitted, pair);
  if (fitted.kind === 'trees') return treesGame(fitted, pair);
  if (fitted.kind === 'kernel') return kernelGame(fitted, pair);
  return (series, scores) => scoreRows(fitted, pair, series, scores);
}

/** Roughly how many arithmetic steps a member takes for one series of so many coalitions. */
export function costOf(fitted: Fitted, coalitions: number): number {
  switch (fitted.kind) {
    case 'additive':
      return 20 * coalitions;
    case 'trees':
      return 40 * coalitions + 20 * Math.sqrt(fitted.roots.length * fitted.features.length);
    case 'kernel':
      return fitted.centres.rows * coalitions;
    case 'neighbours':
      return (fitted.prototypes.values.length + 50 * fitted.prototypes.rows) * coalitions;
    case 'network':
      return fitted.weights.length * coalitions;
    case 'quadratic':
      return 20 * fitted.features.length * coalitions;
  }
}

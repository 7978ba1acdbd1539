import { type Matrix, matrixRows } from '../core/matrix.ts';
import { rankOrder } from '../core/metrics.ts';
import { firstAtLeast, take, where } from '../core/numbers.ts';
import { createRandom, sampleRows } from '../core/random.ts';
import { type Imputer, impute } from './imputer.ts';
import type { Encoding } from './preparation.ts';

// Draws average away only what they do not share, and they share their donors. So more draws have more donors.
const DONORS_PER_DRAW = 1024;
const DONORS_EACH_SIDE = { least: 10, share: 0.01 };

/** Training rows with each gap at its field's mean, and at its best guess. */
export interface Guessed {
  withMeans: Matrix;
  expected: Matrix;
}

/** A field with gaps. In its encoding, each level's mean is its share of the patients. */
export interface Gapped {
  encoding: Encoding;
  imputer: Imputer | null;
  column: Float64Array;
  gaps: number[];
}

/** Writes what a gap might hold into its features. `share` runs through the possibilities, from 0 up to 1. */
type Fill = (gap: number, share: number, features: Float32Array) => void;

export function measuredRows(column: Float64Array): Int32Array {
  return where(column.length, (row) => !Number.isNaN(column[row]));
}

/**
 * Predictive mean matching: each gap takes the measured value of a patient whose best guess was about the same.
 * So a filled value has the spread and the rounding of a measured one.
 */
function numberFill({ encoding, imputer, gaps }: Gapped, { withMeans, expected }: Guessed, donors: Int32Array): Fill {
  const side = Math.max(DONORS_EACH_SIDE.least, Math.round(DONORS_EACH_SIDE.share * donors.length));
  const valuesOf = (x: Matrix, rows: ArrayLike<number>): Float32Array => matrixRows(x, rows, [encoding.feature]).values;
  const guesses = imputer ? impute(imputer, withMeans, donors).values : new Float32Array(donors.length);
  const order = rankOrder(guesses);
  const [sorted, donated] = [take(guesses, order), take(valuesOf(withMeans, donors), order)];
  const known = new Map<number, Float32Array>();
  const pools = Array.from(imputer ? valuesOf(expected, gaps) : new Float32Array(gaps.length), (guess) => {
    const first = Math.max(0, firstAtLeast(sorted, guess) - side);
    const end = Math.min(donors.length, firstAtLeast(sorted, guess + 1e-6) + side);
    return known.getOrInsertComputed(first * donors.length + end, () => donated.slice(first, end).sort());
  });
  return (gap, share, features) => {
    features[0] = pools[gap][Math.floor(share * pools[gap].length)] ?? 0;
  };
}

/** Turns the chances of a category's levels into one level. What they leave over is a level that sets no feature. */
function levelFill({ encoding, imputer }: Gapped): Fill {
  return (_gap, share, chances) => {
    if (!imputer) chances.set(encoding.means);
    let left = share;
    for (let slot = 0; slot < chances.length; slot++) {
      const before = left;
      left -= chances[slot];
      chances[slot] = +(before >= 0 && left < 0);
    }
  };
}

/**
 * The rows `count` times, with a seeded draw in each gap. A gap's draws are evenly spaced through what it might hold, from
 * a random start, so a few of them average as well as many independent ones.
 */
export function drawGaps(fields: Gapped[], guessed: Guessed, count: number, seed: number): Matrix[] {
  const { expected } = guessed;
  const draws = Array.from({ length: count }, () => ({ ...expected, values: expected.values.slice() }));
  for (const field of fields) {
    const { kind, feature, means } = field.encoding;
    const random = createRandom(seed, 'draws', feature);
    const fill =
      kind === 'number'
        ? numberFill(field, guessed, sampleRows(measuredRows(field.column), count * DONORS_PER_DRAW, random))
        : levelFill(field);
    for (const [gap, row] of field.gaps.entries()) {
      const [at, start] = [row * expected.width + feature, random.float()];
      for (const [turn, { values }] of draws.entries()) {
        fill(gap, (start + turn / count) % 1, values.subarray(at, at + means.length));
      }
    }
  }
  return draws;
}

import type { Matrix } from '../core/matrix.ts';
import { rankOrder } from '../core/metrics.ts';
import { firstAtLeast, take } from '../core/numbers.ts';
import { type Random, sampleRows } from '../core/random.ts';
import { type Imputer, impute } from './imputer.ts';

const MAX_DONORS = 1024;
const DONORS_EACH_SIDE = 10;

/**
 * Predictive mean matching: each gap takes the measured value of a patient whose best guess was about the same.
 * So a filled value has the spread and the rounding of a measured one. Returns one value per gap.
 */
export function drawNumbers(
  imputer: Imputer | null,
  x: Matrix,
  feature: number,
  { measured, gaps }: { measured: Int32Array; gaps: number[] },
  random: Random,
): number[] {
  const donors = sampleRows(measured, MAX_DONORS, random);
  const donated = (donor: number): number => x.values[donors[donor] * x.width + feature];
  if (donors.length === 0) return gaps.map(() => 0);
  if (!imputer) return gaps.map(() => donated(random.int(donors.length)));
  const guesses = impute(imputer, x, donors).values;
  const order = rankOrder(guesses);
  const sorted = take(guesses, order);
  return Array.from(impute(imputer, x, gaps).values, (guess) => {
    const first = Math.max(0, firstAtLeast(sorted, guess) - DONORS_EACH_SIDE);
    const end = Math.min(donors.length, firstAtLeast(sorted, guess + 1e-6) + DONORS_EACH_SIDE);
    return donated(order[first + random.int(end - first)]);
  });
}

/** Turns the chances of a category's levels into one level, in place. What they leave over draws a level that sets no feature. */
export function drawLevel(chances: Float32Array, random: Random): void {
  let left = random.float();
  for (let slot = 0; slot < chances.length; slot++) {
    const before = left;
    left -= chances[slot];
    chances[slot] = +(before >= 0 && left < 0);
  }
}

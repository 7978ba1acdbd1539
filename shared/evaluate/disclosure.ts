import { sum } from '../core/numbers.ts';

/** No average, rate or point of a curve is shown for fewer patients than this. */
export const MIN_PATIENTS = 10;
export const FEWEST_PATIENTS = MIN_PATIENTS;

const SMALLEST_COUNT = 5;

/** A count, or the range that it lies in where the count itself could single out a patient. */
export type Count = number | { low: number; high: number };

/**
 * Hides counts under five among cells whose total is known. Subtraction would give them back, so the largest cell
 * becomes a range too.
 */
export function blurSmallCounts(counts: number[]): Count[] {
  const small = counts.filter((count) => count < SMALLEST_COUNT);
  const largest = counts.indexOf(counts.reduce((a, b) => Math.max(a, b), 0));
  return counts.map((count, cell) => {
    if (count < SMALLEST_COUNT) return { low: 0, high: SMALLEST_COUNT - 1 };
    if (cell !== largest || small.length === 0) return count;
    const high = count + sum(small);
    return { low: Math.max(SMALLEST_COUNT, high - small.length * (SMALLEST_COUNT - 1)), high };
  });
}

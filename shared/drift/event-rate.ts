import { sum } from '../core/numbers.ts';
import type { Target } from '../core/target.ts';

/** The events that a model's risks foretold, and those that came, weighted for censoring. */
export interface EventCount {
  observed: number;
  expected: number;
  /** Of the observed count, if the risks are right. */
  variance: number;
  weight: number;
}

/** One patient's rows may all tell the same story, so the variance counts them as if they did. */
export function countEvents({ outcome, weight }: Target, risk: Float64Array, rowsPerPatient: number): EventCount {
  const count = { observed: 0, expected: 0, variance: 0, weight: sum(weight) };
  for (let row = 0; row < outcome.length; row++) {
    count.observed += weight[row] * outcome[row];
    count.expected += weight[row] * risk[row];
    count.variance += rowsPerPatient * weight[row] ** 2 * risk[row] * (1 - risk[row]);
  }
  return count;
}

/** The count's distance from what was expected. The arcsine makes that fair to a fall and to a rise alike. */
export function zOfEvents({ observed, expected, variance, weight }: EventCount, furtherVariance = 0): number {
  const [from, to] = [expected, observed].map((count) => 2 * Math.asin(Math.sqrt(count / weight)));
  const rate = expected / weight;
  return ((to - from) * Math.sqrt(rate * (1 - rate)) * weight) / Math.sqrt(variance + furtherVariance);
}

import { firstAtLeast, mean, quantile, take } from '../../core/numbers.ts';
import { sortedValues } from '../columns/sorted.ts';
import type { Labels } from './labels.ts';

/** How a column's distinct numbers lie. Numbers that were handed out lie otherwise than numbers that were measured. */
export interface Shape {
  digits: number;
  /** Spread evenly, where a measurement has a bell or a tail. */
  isFlat: boolean;
  /** Begins at 0, 1, 100 or the like. */
  startsRound: boolean;
  /** Mostly multiples of ten, as large measurements are. */
  isRounded: boolean;
  /** All have as many digits. */
  isFixedWidth: boolean;
  /** Each is above the one that appeared before it. */
  isRising: boolean;
  /** How many whole numbers lie between the lowest and the highest. */
  span: number;
}

/** The kurtosis of an even spread is 1.8, and that of a bell 2.7 once its outliers are gone. */
const MAX_KURTOSIS_OF_FLAT = 2.15;
/** Consecutive numbers use at least a third of their range. */
export const MAX_SPAN_OF_DENSE = 3;
const NEAR_START = 0.05;

const digitsOf = (value: number): number => Math.floor(Math.log10(Math.max(1, Math.abs(value)))) + 1;

/** Without the values beyond Tukey's fences, such as a stray 9999999. */
function kurtosis(sorted: Float64Array): number {
  const [lower, upper] = [quantile(sorted, 0.25), quantile(sorted, 0.75)];
  const reach = 1.5 * (upper - lower);
  const inner = sorted.subarray(firstAtLeast(sorted, lower - reach), firstAtLeast(sorted, upper + reach + 1));
  const centre = mean(inner);
  const squares = inner.map((value) => (value - centre) ** 2);
  return mean(squares.map((square) => square * square)) / mean(squares) ** 2;
}

/** The shape of whole numbers, given in order of first appearance. Other columns have none. */
export function shapeOf(numbers: Float64Array): Shape | undefined {
  if (numbers.length === 0 || !numbers.every(Number.isInteger)) return undefined;
  const sorted = numbers.toSorted();
  const [low, high] = [sorted[0], sorted[sorted.length - 1]];
  const pastRound = Math.min(low, low - 10 ** (digitsOf(low) - 1));
  return {
    digits: digitsOf(quantile(sorted, 0.5)),
    isFlat: kurtosis(sorted) <= MAX_KURTOSIS_OF_FLAT,
    startsRound: low >= 0 && pastRound <= Math.max(1, NEAR_START * (high - low)),
    isRounded: 2 * numbers.filter((value) => value % 10 === 0).length > numbers.length,
    isFixedWidth: digitsOf(low) === digitsOf(high),
    isRising: numbers.every((value, at) => at === 0 || value > numbers[at - 1]),
    span: high - low + 1,
  };
}

/** Nothing about a patient is measured to eight digits, or comes to ten. */
export function isTooLong({ digits, isRounded, isFlat }: Shape): boolean {
  return digits >= 10 || (!isRounded && (digits >= 8 || (digits === 7 && isFlat)));
}

/** Whether a column's rows heap up among consecutive numbers and thin out at the ends, as pressures and days do. */
export function isHeaped({ column, rows, counts }: Labels, { span }: Shape): boolean {
  const hasSomeGaps = span > counts.length && span <= MAX_SPAN_OF_DENSE * counts.length;
  return hasSomeGaps && kurtosis(sortedValues(take(column.numbers, rows))) > MAX_KURTOSIS_OF_FLAT;
}

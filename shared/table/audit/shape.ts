import { quantile } from '../../core/numbers.ts';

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

/** The middle half's width over that of the middle nine tenths is 0.56 if flat, and 0.41 for a bell. */
const MIN_FLATNESS = 0.48;
const NEAR_START = 0.05;

const digitsOf = (value: number): number => Math.floor(Math.log10(Math.max(1, Math.abs(value)))) + 1;

/** The shape of whole numbers, given in order of first appearance. Other columns have none. */
export function shapeOf(numbers: Float64Array): Shape | undefined {
  if (numbers.length === 0 || !numbers.every(Number.isInteger)) return undefined;
  const sorted = numbers.toSorted();
  const width = (share: number): number => quantile(sorted, (1 + share) / 2) - quantile(sorted, (1 - share) / 2);
  const [low, high] = [sorted[0], sorted[sorted.length - 1]];
  const pastRound = Math.min(low, low - 10 ** (digitsOf(low) - 1));
  return {
    digits: digitsOf(quantile(sorted, 0.5)),
    isFlat: width(0.5) >= MIN_FLATNESS * width(0.9),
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

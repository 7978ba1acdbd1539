/** Finds the numbers that stand for "not known": spikes that stand apart from a column's other values. */

import { quantile, sum } from '../../core/numbers.ts';
import {
  countWithin,
  distinctValues,
  hasManyValues,
  isMeasured,
  MIN_MEASURED_VALUES,
  quartileRange,
  staysFarFromZero,
  without,
} from './sorted.ts';

const MIN_SPIKE_ROWS = 5;
const NEIGHBOURHOOD = 2;
const SUFFIXES = ['6', '7', '8', '9', '9.9', '9.99'];
const LONG_CODES = [1, 2, 3, 4, 5, 6].flatMap((nines) => [
  ...SUFFIXES.map((suffix) => Number('9'.repeat(nines) + suffix)),
  ...['6', '7', '8'].map((digit) => Number(digit.repeat(nines + 1))),
]);
/** What questionnaires and registries use, from the inside out: 7 to 9, 77, 98, 999, 999.9, and their negatives. */
const HIGH_CODES = [7, 8, 9, 9.99, ...LONG_CODES].sort((a, b) => a - b);
const LOW_CODES = [1, 2, 3, 4, 5, 6, ...HIGH_CODES].map((code) => -code);

/** How far a value lies beyond all the rest, in widths of their range. */
function widthsBeyond(value: number, rest: Float64Array): number {
  const [low, high] = [rest[0], rest[rest.length - 1]];
  return Math.max(value - high, low - value) / (high - low);
}

/** How far from a value the others must keep, and how many may come nearer, for it to stand apart. */
function clearing(value: number, count: number, rest: Float64Array): { radius: number; strays: number } {
  if (hasManyValues(rest)) {
    const radius = Math.max(quartileRange(rest), Math.abs(value - quantile(rest, 0.5)) / 3);
    return { radius, strays: Math.min(count / 3, rest.length / 100) };
  }
  if (widthsBeyond(value, rest) <= 0) return { radius: rest[rest.length - 1] - rest[0], strays: 0 };
  const steps = distinctValues(rest, MIN_MEASURED_VALUES).map((step, at, all) => step - (all[at - 1] ?? step));
  const widestStep = Math.max(...steps);
  // A scale of 1 to 5 has no 7, but doses of 1, 2 and 4 may have an 8.
  return { radius: widestStep === 1 ? 1 : 2 * widestStep, strays: 0 };
}

/** The candidates, given from the inside out, that stand apart. Those that do not are neighbours of the next. */
function spikesAmong(candidates: number[], sorted: Float64Array, rest: Float64Array): number[] {
  const real: number[] = [];
  for (const value of candidates) {
    const count = countWithin(sorted, value);
    const { radius, strays } = clearing(value, count, rest);
    const realNearby = real.filter((other) => Math.abs(other - value) <= radius);
    const nearby =
      countWithin(rest, value - radius, value + radius) + sum(realNearby.map((other) => countWithin(sorted, other)));
    const isLoudEnough = count >= MIN_SPIKE_ROWS || widthsBeyond(value, rest) >= (Math.abs(value) > 100 ? 1 : 3);
    if (nearby > strays || !isLoudEnough) real.push(value);
  }
  return candidates.filter((value) => !real.includes(value));
}

/** In a column that is otherwise never negative, -9 is a code, and so is a -1 that is no tail of the rest. */
function negativeCodes(candidates: number[], sorted: Float64Array, rest: Float64Array): number[] {
  if (rest[0] < 0 || candidates.length === 0) return [];
  if (candidates[0] <= -HIGH_CODES[0] || staysFarFromZero(rest)) return candidates;
  const areSpikes = candidates.every((code) => countWithin(sorted, code) >= MIN_SPIKE_ROWS);
  return areSpikes && hasManyValues(rest) && (candidates.length === 1 || rest[0] >= 1) ? candidates : [];
}

/** A real cluster of extreme values is spread out, so one value that many rows share far from the rest is a code. */
function loneSpikes(sorted: Float64Array): number[] {
  return [sorted[0], sorted[sorted.length - 1]].filter((end) => {
    if (end === 0 || countWithin(sorted, end) < MIN_SPIKE_ROWS) return false;
    const rest = without(sorted, [end]);
    return isMeasured(rest) && widthsBeyond(end, rest) > 2;
  });
}

/** Where most rows are zero, zero is what most patients have. */
function isZeroACode(sorted: Float64Array): boolean {
  const zeros = countWithin(sorted, 0);
  const rest = sorted.subarray(zeros);
  if (zeros < 2 || zeros >= rest.length || !staysFarFromZero(rest)) return false;
  // In shock, pressures fall all the way: such zeros end a tail, and do not outnumber it.
  return zeros > countWithin(rest, 0, quantile(rest, 0.5) / 2);
}

export function findMissingCodes(sorted: Float64Array): number[] {
  const [high, low] = [HIGH_CODES, LOW_CODES].map((codes) => codes.filter((code) => countWithin(sorted, code) > 0));
  const rest = without(sorted, [...high, ...low]);
  if (!(rest[0] < rest[rest.length - 1])) return [];
  const stock = [
    ...spikesAmong(high, sorted, rest),
    ...spikesAmong(low, sorted, rest),
    ...negativeCodes(low, sorted, rest),
  ];
  const others = without(sorted, stock);
  const codes = [...stock, ...loneSpikes(others), ...(isZeroACode(others) ? [0] : [])];
  return [...new Set(codes)].sort((a, b) => a - b);
}

/** 99 or 999 among real values, where it is far commoner than its neighbours. It may be a code, or the top of a scale. */
export function findDoubtfulCodes(sorted: Float64Array): number[] {
  return [99, 999].filter((code) => {
    const count = countWithin(sorted, code);
    const neighbours = countWithin(sorted, code - NEIGHBOURHOOD, code + NEIGHBOURHOOD) - count;
    return count >= 2 * MIN_SPIKE_ROWS && count > 2 * neighbours && hasManyValues(sorted);
  });
}

/** Questions about a column's measured values, once they are in order. */

import { firstAtLeast, quantile } from '../../core/numbers.ts';

/** With fewer different values, a column is a score or a set of codes, and not a measurement. */
export const MIN_MEASURED_VALUES = 13;
/** A normal distribution's interquartile range, in standard deviations. */
const QUARTILE_SPAN = 1.349;
const MIN_SPREADS_FROM_ZERO = 1.5;
const ROUNDED = { from: 30, values: 7 };

export function sortedValues(values: Float64Array): Float64Array {
  // A typed sort puts NaN last.
  const sorted = values.slice().sort();
  return sorted.subarray(0, sorted.findLastIndex((value) => !Number.isNaN(value)) + 1);
}

export function firstAbove(sorted: Float64Array, value: number): number {
  return firstAtLeast(sorted, value + Math.max(Math.abs(value) * Number.EPSILON, Number.MIN_VALUE));
}

/** How many values lie from `low` to `high`, both included. */
export function countWithin(sorted: Float64Array, low: number, high = low): number {
  return firstAbove(sorted, high) - firstAtLeast(sorted, low);
}

/** The lowest different values, up to `most` of them. */
export function distinctValues(sorted: Float64Array, most: number): number[] {
  const distinct: number[] = [];
  for (let at = 0; at < sorted.length && distinct.length < most; at = firstAbove(sorted, sorted[at])) {
    distinct.push(sorted[at]);
  }
  return distinct;
}

export function hasManyValues(sorted: Float64Array): boolean {
  return distinctValues(sorted, MIN_MEASURED_VALUES).length === MIN_MEASURED_VALUES;
}

/** A flag or a score has many values too once someone has imputed its gaps, but most of its rows share one. */
export function isMeasured(sorted: Float64Array): boolean {
  return hasManyValues(sorted) && 2 * countWithin(sorted, sorted[sorted.length >> 1]) <= sorted.length;
}

export function quartileRange(sorted: Float64Array): number {
  return quantile(sorted, 0.75) - quantile(sorted, 0.25);
}

/** Whether a measurement stays far above zero for its spread, as pressures do and pack-years do not. */
export function staysFarFromZero(sorted: Float64Array): boolean {
  const spread = quartileRange(sorted) / QUARTILE_SPAN;
  // Pressures that are written to the nearest ten take few values.
  const isRounded = sorted[0] >= ROUNDED.from && distinctValues(sorted, ROUNDED.values).length === ROUNDED.values;
  return (isMeasured(sorted) || isRounded) && sorted[0] > 0 && quantile(sorted, 0.01) >= MIN_SPREADS_FROM_ZERO * spread;
}

/** The values without any copy of the given ones. */
export function without(sorted: Float64Array, unwanted: number[]): Float64Array {
  if (unwanted.length === 0) return sorted;
  const rest = sorted.slice();
  let length = rest.length;
  for (const value of unwanted) {
    const kept = rest.subarray(0, length);
    const [from, to] = [firstAtLeast(kept, value), firstAbove(kept, value)];
    kept.copyWithin(from, to);
    length -= to - from;
  }
  return rest.subarray(0, length);
}

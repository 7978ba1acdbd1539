import { firstAtLeast, mean, quantile } from '../core/numbers.ts';

/** A value in the new unit is `factor` times the old one, plus `offset`. */
export interface Conversion {
  factor: number;
  offset: number;
}

/** Fewer different values are a score or a count, which has no unit and hardly a shape. */
const MIN_DISTINCT = 8;
/** The nearest common units, such as haemoglobin's two, are 1.6 apart. Two populations are seldom so far apart. */
const MIN_FACTOR = 1.5;
/** An offset must be this many times the width of the values. Anything less could be a fever, or old age. */
const MIN_OFFSET_IN_WIDTHS = 4;
/** How far two shapes may differ, as a share of the narrower one's width. Hospitals differ too. */
const MAX_MISFIT = 0.55;
const COMPARED_SHARES = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

/** The one common pair of units that needs both a factor and an offset. */
const TEMPERATURES: Conversion[] = [
  { factor: 1.8, offset: 32 },
  { factor: 1 / 1.8, offset: -32 / 1.8 },
];

export function median(sorted: ArrayLike<number>): number {
  return quantile(sorted, 0.5);
}

/** From the first decile to the last. */
export function widthOf(sorted: ArrayLike<number>): number {
  return quantile(sorted, 0.9) - quantile(sorted, 0.1);
}

/** Zero is the same in most units, so it says nothing of them. */
export function positives(sorted: Float64Array): Float64Array {
  return sorted.subarray(firstAtLeast(sorted, Number.MIN_VALUE));
}

function hasShape(sorted: Float64Array): boolean {
  let distinct = 1;
  for (let at = 1; at < sorted.length && distinct < MIN_DISTINCT; at++) {
    if (sorted[at] > sorted[at - 1]) distinct++;
  }
  return distinct >= MIN_DISTINCT;
}

function decilesOf(sorted: Float64Array): number[] {
  return COMPARED_SHARES.map((share) => quantile(sorted, share));
}

function scatterOf(values: number[]): number {
  const centre = median(values.toSorted((a, b) => a - b));
  return mean(values.map((value) => Math.abs(value - centre)));
}

/** The one step that takes each decile to its match, if the two have the same shape. */
function stepBetween(from: number[], to: number[]): number | undefined {
  const steps = to.map((value, at) => value - from[at]).sort((a, b) => a - b);
  return scatterOf(steps) < MAX_MISFIT * Math.min(scatterOf(from), scatterOf(to)) ? median(steps) : undefined;
}

function asTemperature(usual: Float64Array, values: Float64Array): Conversion | undefined {
  const [from, to] = [decilesOf(usual), decilesOf(values)];
  const width = widthOf(values);
  if (Math.abs(median(values) - median(usual)) < MIN_OFFSET_IN_WIDTHS * width) return undefined;
  return TEMPERATURES.find(({ factor, offset }) => {
    const miss = median(to) - (factor * median(from) + offset);
    return Math.abs(miss) < width / 2;
  });
}

function asFactor(usual: Float64Array, values: Float64Array): Conversion | undefined {
  const sides = [usual, values].map(positives);
  if (!sides.every(hasShape)) return undefined;
  const [from, to] = sides.map((side) => decilesOf(side).map(Math.log));
  const step = stepBetween(from, to) ?? 0;
  return Math.abs(step) >= Math.log(MIN_FACTOR) ? { factor: Math.exp(step), offset: 0 } : undefined;
}

function asOffset(usual: Float64Array, values: Float64Array): Conversion | undefined {
  const step = stepBetween(decilesOf(usual), decilesOf(values)) ?? 0;
  return Math.abs(step) > MIN_OFFSET_IN_WIDTHS * widthOf(usual) ? { factor: 1, offset: step } : undefined;
}

/** The change of unit that would give the usual values the others' distribution, if there is one. Both are sorted. */
export function findConversion(usual: Float64Array, values: Float64Array): Conversion | undefined {
  if (!hasShape(usual) || !hasShape(values)) return undefined;
  return asTemperature(usual, values) ?? asFactor(usual, values) ?? asOffset(usual, values);
}

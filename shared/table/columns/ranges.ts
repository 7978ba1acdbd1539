import type { NumberField } from '../../core/cohort.ts';

/** A value this many times beyond the training range is more likely in another unit than a record. */
const TIMES_BEYOND = 5;
/** At most this share at either end can be wild, a code such as 999 aside. */
const WILD_SHARE = 0.01;
const LEAST_DISTINCT = 10;
const MISSING_CODE = /^(?:-?9{3,}|-99?)$/;

/** The values that were measured, in order. */
export function sortedValues(values: Float64Array): Float64Array {
  // A typed sort puts NaN last.
  const sorted = values.slice().sort();
  return sorted.subarray(0, sorted.findLastIndex((value) => !Number.isNaN(value)) + 1);
}

function hasManyValues(sorted: Float64Array): boolean {
  let distinct = 1;
  for (let at = 1; at < sorted.length && distinct < LEAST_DISTINCT; at++) if (sorted[at] > sorted[at - 1]) distinct++;
  return distinct >= LEAST_DISTINCT;
}

/** Whether a positive quantity comes so near 0, as age does among children, that 0 is no surprise. */
function reachesZero(low: number, median: number): boolean {
  return low <= median / 10 || (low === 1 && Number.isInteger(median));
}

/** The range without wild values: the few at either end that a wide gap parts from the rest, as with an age of 455. */
function tameRange(sorted: Float64Array): [number, number] {
  const last = sorted.length - 1;
  // Where most rows share one value, as in a flag with imputed fractions, there is no bulk to be far from.
  if (!hasManyValues(sorted) || sorted[last >> 2] === sorted[last - (last >> 2)]) return [sorted[0], sorted[last]];
  const codes = (end: number): number =>
    MISSING_CODE.test(String(end)) ? sorted.lastIndexOf(end) - sorted.indexOf(end) + 1 : 0;
  const few = Math.ceil(WILD_SHARE * sorted.length);
  let [low, high] = [Math.max(few, codes(sorted[0])), last - Math.max(few, codes(sorted[last]))];
  if (!(sorted[low] < sorted[high])) return [sorted[0], sorted[last]];
  const median = sorted[(low + high) >> 1];
  const isGap = (gap: number): boolean => gap > 2 * (sorted[high] - sorted[low]);
  const isDrop = (to: number, from: number): boolean => from > median / 3 && from > 1 && to < from / TIMES_BEYOND;
  while (high < last && !isGap(sorted[high + 1] - sorted[high])) high++;
  while (low > 0 && !isGap(sorted[low] - sorted[low - 1]) && !isDrop(sorted[low - 1], sorted[low])) low--;
  return [sorted[low], sorted[high]];
}

function lowestAllowed(sorted: Float64Array, low: number, width: number): number {
  if (low < 0) return Math.min(TIMES_BEYOND * low, low - width);
  // Imputation by regression overshoots a scale's zero a little; -1 is a code, and stays out.
  if (low === 0) return -Math.min(width, 3) / 4;
  // A zero that training had more than once is rare, but no accident.
  const hasZeros = sorted.indexOf(0) < sorted.lastIndexOf(0);
  return hasZeros || reachesZero(low, sorted[sorted.length >> 1]) ? 0 : low / TIMES_BEYOND;
}

/** What a model has seen of a number column, and what it will take. */
export function rangesOf(sorted: Float64Array): Pick<NumberField, 'seen' | 'allowed'> {
  const [low, high] = tameRange(sorted);
  // A column that is mostly zero counts something, even where training saw only fractions of it.
  const width = Math.max(high - low, sorted[sorted.length >> 1] === 0 ? 1 : 0);
  const ends = [lowestAllowed(sorted, low, width), Math.max(TIMES_BEYOND * high, Math.max(high, 0) + width)];
  const [lowest, highest] = ends.map((end) => Number(end.toPrecision(12)));
  return { seen: [low, high], allowed: [lowest, highest] };
}

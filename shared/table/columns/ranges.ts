import type { NumberField } from '../../core/cohort.ts';
import { quantile } from '../../core/numbers.ts';
import { countWithin, distinctValues } from './sorted.ts';

type Range = [low: number, high: number];

/** A value this many times beyond the training range is more likely in another unit than a record. */
const TIMES_BEYOND = 5;
/** At most this share at either end can be wild. */
const MAX_WILD_SHARE = 0.01;
const MIN_DISTINCT = 10;
/** So many different values, each within so many times of the last, are patients and not typing errors. */
const CLUSTER = { values: 5, valuesIfSkewed: 2, share: 0.001, timesApart: 10 };
/** An end of the range that so many rows share is no one patient's value. */
const MIN_ROWS_AT_END = 20;
const STEPS_IN_RANGE = 20;

/** Whether a positive quantity comes so near 0, as age does among children, that 0 is no surprise. */
function reachesZero(low: number, median: number): boolean {
  return low <= median / 10 || (low === 1 && Number.isInteger(median));
}

/** The first and last index of the values that no wide gap parts from the middle. */
function bulkOf(sorted: Float64Array): Range {
  const last = sorted.length - 1;
  const few = Math.ceil(MAX_WILD_SHARE * sorted.length);
  let [low, high] = [few, last - few];
  // Where most rows share one value, as in a flag with imputed fractions, there is no bulk to be far from.
  const isSpread = distinctValues(sorted, MIN_DISTINCT).length === MIN_DISTINCT;
  if (!isSpread || sorted[last >> 2] === sorted[last - (last >> 2)]) return [0, last];
  const median = sorted[last >> 1];
  const isGap = (gap: number): boolean => gap > 2 * (sorted[high] - sorted[low]);
  const isDrop = (to: number, from: number): boolean => from > median / 3 && from > 1 && to < from / TIMES_BEYOND;
  while (high < last && !isGap(sorted[high + 1] - sorted[high])) high++;
  while (low > 0 && !isGap(sorted[low] - sorted[low - 1]) && !isDrop(sorted[low - 1], sorted[low])) low--;
  return [low, high];
}

/** The farthest value of a cluster among those beyond the bulk, which are given from the inside out. */
function clusterEnd(beyond: Float64Array, median: number, minValues: number): number | undefined {
  const distance = (value: number): number => Math.abs(value - median);
  const breakAt = beyond.findIndex((value, at) => distance(value) > CLUSTER.timesApart * distance(beyond[at - 1]));
  const cluster = breakAt < 0 ? beyond : beyond.subarray(0, breakAt);
  return new Set(cluster).size >= minValues ? cluster.at(-1) : undefined;
}

/** The range without wild values: the scattered few that a wide gap parts from the rest, as with an age of 455. */
export function tameRange(sorted: Float64Array): Range {
  const [low, high] = bulkOf(sorted);
  const median = quantile(sorted, 0.5);
  const minValues = Math.max(CLUSTER.values, Math.min(CLUSTER.share * sorted.length, 4 * CLUSTER.values));
  // Laboratory values that vary by multiples, as troponin does, are a hundred times higher in the sickest.
  const isSkewed = sorted[low] >= 0 && quantile(sorted, 0.98) > 3 * median;
  return [
    clusterEnd(sorted.slice(0, low).reverse(), median, minValues) ?? sorted[low],
    clusterEnd(sorted.subarray(high + 1), median, isSkewed ? CLUSTER.valuesIfSkewed : minValues) ?? sorted[high],
  ];
}

/** The largest of 1, 2 and 5 times a power of ten that is at most `size`. */
function roundStep(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([5, 2].find((times) => times * power <= size) ?? 1);
}

/** An end of the range, moved outwards to a round number, so that it is no patient's own value. */
function roundOutwards(end: number, outwards: 1 | -1, width: number, sorted: Float64Array): number {
  if (end === 0 || countWithin(sorted, end) >= MIN_ROWS_AT_END) return end;
  const isWhole = distinctValues(sorted, 2 * STEPS_IN_RANGE).every(Number.isInteger) && Number.isInteger(end);
  const fineStep = roundStep(Math.min(width / STEPS_IN_RANGE, Math.abs(end) / 2));
  const step = isWhole ? Math.max(1, fineStep) : fineStep;
  // The allowance keeps a value that is already round from staying put.
  const steps = Math.floor((outwards * end) / step + 1e-9) + 1;
  return Number((outwards * steps * step).toPrecision(12)) + 0;
}

function lowestAllowed(sorted: Float64Array, low: number, width: number): number {
  if (low < 0) return Math.min(TIMES_BEYOND * low, low - width);
  // Imputation by regression overshoots a scale's zero a little; -1 is a code, and stays out.
  if (low === 0) return -Math.min(width, 3) / 4;
  // A zero that training had more than once is rare, but no accident.
  const hasZeros = countWithin(sorted, 0) > 1;
  return hasZeros || reachesZero(low, sorted[sorted.length >> 1]) ? 0 : low / TIMES_BEYOND;
}

/** What a model says that it has seen of a number column, and what it will take. */
export function rangesOf(sorted: Float64Array, tame: Range): Pick<NumberField, 'seen' | 'allowed'> {
  const low = roundOutwards(tame[0], -1, tame[1] - tame[0], sorted);
  const high = roundOutwards(tame[1], 1, tame[1] - tame[0], sorted);
  // A column that is mostly zero counts something, even where training saw only fractions of it.
  const width = Math.max(high - low, sorted[sorted.length >> 1] === 0 ? 1 : 0);
  const ends = [lowestAllowed(sorted, low, width), Math.max(TIMES_BEYOND * high, Math.max(high, 0) + width)];
  const [lowest, highest] = ends.map((end) => Number(end.toPrecision(12)));
  return { seen: [low, high], allowed: [lowest, highest] };
}

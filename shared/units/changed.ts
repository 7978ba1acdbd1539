import { firstAtLeast, quantile } from '../core/numbers.ts';
import { findConversion, positives } from './conversion.ts';
import { isLargeEnough, type UnitChange } from './notice.ts';

/** What is known of a column in training. */
export interface Trained {
  /** Sorted values with its distribution. */
  values: Float64Array;
  /** How many it really had, and how many of those were beyond its range. */
  count: number;
  wild: number;
  range: [low: number, high: number];
}

/** Fewer in training are slips of the pen, which stretch its range but are no kind of patient. */
const MIN_SUCH_PATIENTS = 5;
const MIN_SUCH_SHARE = 0.005;
/** A few strays are no evidence of a unit. */
const MIN_SHARE_BEYOND = 0.05;
const MIN_BEYOND = 8;
/** Training misses so many by luck once in 400 times. */
const MIN_EXPECTED_IN_TRAINING = 6;

function shareBelow(sorted: Float64Array, value: number): number {
  return firstAtLeast(sorted, value) / sorted.length;
}

function mirrored(sorted: Float64Array): Float64Array {
  return sorted.map((value) => -value).reverse();
}

/**
 * An honest subset, however extreme, is like those training patients who were as extreme, and so stays within their
 * range. Here so many are beyond it that training would have had some too.
 */
function outrunsTraining(values: Float64Array, { values: usual, count, wild }: Trained, highest: number): boolean {
  const beyond = values.filter((value) => value > highest).length;
  const asExtreme = count * (1 - shareBelow(usual, quantile(values, 0.1)));
  if (beyond >= values.length / 2 || asExtreme < Math.min(MIN_SUCH_PATIENTS, MIN_SUCH_SHARE * count)) return true;
  const leastShare = (beyond - Math.sqrt(beyond)) / values.length;
  const hasEnough = beyond >= MIN_BEYOND && leastShare >= MIN_SHARE_BEYOND;
  return hasEnough && asExtreme * leastShare >= MIN_EXPECTED_IN_TRAINING + 2 * wild;
}

function hadNoSuchPatients(trained: Trained, values: Float64Array): boolean {
  const [low, high] = trained.range;
  const measured = low === 0 ? positives(values) : values;
  return (
    outrunsTraining(measured, trained, high) ||
    outrunsTraining(mirrored(measured), { ...trained, values: mirrored(trained.values) }, -low)
  );
}

/** The highest values, as many as the column has more of than training had above some point. */
function surplusAtTop(usual: Float64Array, values: Float64Array): Float64Array {
  let surplus = 0;
  for (const value of values) surplus = Math.max(surplus, shareBelow(usual, value) - shareBelow(values, value));
  return values.subarray(values.length - Math.round(surplus * values.length));
}

/** The whole column, and the parts at either end that training's distribution does not account for. */
function suspectParts(usual: Float64Array, values: Float64Array): Float64Array[] {
  const ends = [surplusAtTop(usual, values), mirrored(surplusAtTop(mirrored(usual), mirrored(values)))];
  return [values, ...ends.filter((part) => isLargeEnough(part.length, values.length))];
}

/** A unit has changed where one conversion maps training onto the sorted values, and training had no such patients. */
export function findChangedUnit(trained: Trained, values: Float64Array): UnitChange | undefined {
  const [lowest, highest] = [MIN_SUCH_SHARE, 1 - MIN_SUCH_SHARE].map((share) => quantile(trained.values, share));
  // Most columns are settled here, at little cost.
  if (values.filter((value) => value < lowest || value > highest).length < Math.max(MIN_BEYOND, values.length / 50))
    return undefined;
  for (const part of suspectParts(trained.values, values)) {
    const conversion = hadNoSuchPatients(trained, part) && findConversion(trained.values, part);
    if (conversion) return { ...conversion, share: part.length / values.length };
  }
  return undefined;
}

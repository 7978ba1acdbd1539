export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** Log-odds, kept finite for a probability of 0 or 1. */
export function logit(probability: number, floor = 1e-9): number {
  const kept = clamp(probability, floor, 1 - floor);
  return Math.log(kept / (1 - kept));
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

/** A loop that meets every kind of array runs ten times slower than one that meets a single kind. Copying is quicker. */
function asDoubles(values: ArrayLike<number>): Float64Array {
  return values instanceof Float64Array ? values : new Float64Array(values);
}

export function sum(values: ArrayLike<number>): number {
  const all = asDoubles(values);
  let total = 0;
  for (let index = 0; index < all.length; index++) total += all[index];
  return total;
}

export function mean(values: ArrayLike<number>, weights?: ArrayLike<number>): number {
  if (!weights) return sum(values) / values.length;
  const [all, shares] = [asDoubles(values), asDoubles(weights)];
  let total = 0;
  let mass = 0;
  for (let index = 0; index < all.length; index++) {
    total += shares[index] * all[index];
    mass += shares[index];
  }
  return total / mass;
}

/** The population standard deviation. */
export function standardDeviation(values: ArrayLike<number>, weights?: ArrayLike<number>): number {
  const [all, shares] = [asDoubles(values), weights && asDoubles(weights)];
  const centre = mean(all, shares);
  let squares = 0;
  for (let index = 0; index < all.length; index++) squares += (shares ? shares[index] : 1) * (all[index] - centre) ** 2;
  return Math.sqrt(squares / (shares ? sum(shares) : all.length));
}

/** Linear interpolation between order statistics, as in NumPy and R's type 7. */
export function quantile(sorted: ArrayLike<number>, share: number): number {
  const position = (sorted.length - 1) * share;
  const below = Math.floor(position);
  return sorted[below] + (sorted[Math.ceil(position)] - sorted[below]) * (position - below);
}

/** 0, 1, …, `length` - 1. */
export function range(length: number): Int32Array {
  const indices = new Int32Array(length);
  for (let index = 0; index < length; index++) indices[index] = index;
  return indices;
}

/** The indices below `length` that pass the test. */
export function where(length: number, test: (index: number) => boolean): Int32Array {
  const indices = new Int32Array(length);
  let count = 0;
  for (let index = 0; index < length; index++) if (test(index)) indices[count++] = index;
  return indices.slice(0, count);
}

type Numbers = Float64Array | Float32Array | Int32Array | Uint8Array;

/** The values at the given indices, in an array of the same type. */
export function take<Values extends Numbers>(values: Values, indices: ArrayLike<number>): Values {
  const taken = new (values.constructor as new (length: number) => Values)(indices.length);
  for (let index = 0; index < indices.length; index++) taken[index] = values[indices[index]];
  return taken;
}

/** The first index of a sorted array whose value is not below `value`, or the length if there is none. */
export function firstAtLeast(sorted: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The place of the item of a sorted, non-empty array that is nearest to `value`. */
export function nearestPlace(sorted: ArrayLike<number>, value: number): number {
  const above = Math.min(firstAtLeast(sorted, value), sorted.length - 1);
  return above > 0 && value - sorted[above - 1] < sorted[above] - value ? above - 1 : above;
}

export function nearestOf(sorted: ArrayLike<number>, value: number): number {
  return sorted[nearestPlace(sorted, value)];
}

export function countMissing(values: ArrayLike<number>): number {
  let missing = 0;
  for (let index = 0; index < values.length; index++) missing += Number(Number.isNaN(values[index]));
  return missing;
}

/** Pearson's; NaN where either side is constant. */
export function correlation(first: ArrayLike<number>, second: ArrayLike<number>): number {
  const [a, b] = [mean(first), mean(second)];
  let products = 0;
  for (let at = 0; at < first.length; at++) products += (first[at] - a) * (second[at] - b);
  return products / (first.length * standardDeviation(first) * standardDeviation(second));
}

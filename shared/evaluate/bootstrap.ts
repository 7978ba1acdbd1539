import { clamp, quantile, range } from '../core/numbers.ts';
import { createRandom } from '../core/random.ts';
import type { Estimate } from '../results/summary.ts';

/** How often each row counts in one resample. */
export type Weights = Uint8Array;

/** Some figures of a weighted cohort. NaN marks one that is undefined, such as an AUC without events. */
export type Gauge = (weights: Weights) => ArrayLike<number>;

/** One figure, on the cohort itself and on each resample. */
export interface Draws {
  value: number;
  resampled: Float64Array;
}

/** Resamples of a cohort's patients. Figures measured on the same resamples are paired. */
export type Resamples = Weights[];

const MOST_RESAMPLES = 1000;
export const FEWEST_RESAMPLES = 200;
// A large cohort's intervals are narrow, so the noise of fewer resamples is lost in the rounding.
const ROWS_TO_DRAW = 6_000_000;

/** Draws patients with replacement; all rows of a patient come along. */
export function resamplePatients(groups: Int32Array, seed: number, most = MOST_RESAMPLES): Resamples {
  const numbers = new Map<number, number>();
  const patientOfRow = groups.map((group) => numbers.get(group) ?? numbers.set(group, numbers.size).size - 1);
  const count = Math.min(most, clamp(Math.floor(ROWS_TO_DRAW / groups.length), FEWEST_RESAMPLES, MOST_RESAMPLES));
  const random = createRandom(seed, 'bootstrap');
  const all = new Uint8Array(count * groups.length);
  const drawn = new Uint8Array(numbers.size);
  return Array.from({ length: count }, (_, resample) => {
    drawPatients(drawn.fill(0), random.seed());
    return spreadToRows(drawn, patientOfRow, all.subarray(resample * groups.length, (resample + 1) * groups.length));
  });
}

/** Millions of draws are needed, so each is one inlined step of a counter and the MurmurHash3 finaliser. */
function drawPatients(drawn: Uint8Array, seed: number): void {
  const patients = drawn.length;
  const scale = patients / 2 ** 32;
  for (let draw = 0, counter = seed | 0; draw < patients; draw++) {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    drawn[(((bits ^ (bits >>> 16)) >>> 0) * scale) | 0]++;
  }
}

function spreadToRows(drawn: Uint8Array, patientOfRow: Int32Array, weights: Weights): Weights {
  if (drawn.length === weights.length) weights.set(drawn);
  else for (let row = 0; row < weights.length; row++) weights[row] = drawn[patientOfRow[row]];
  return weights;
}

/** The resamples that suffice for a curve's band or a secondary figure. */
export function fewer(resamples: Resamples): Resamples {
  return resamples.slice(0, FEWEST_RESAMPLES);
}

export function measure(gauge: Gauge, resamples: Resamples): Draws[] {
  const everyRowOnce = new Uint8Array(resamples[0].length).fill(1);
  const figures = Array.from(gauge(everyRowOnce), (value) => ({
    value,
    resampled: new Float64Array(resamples.length),
  }));
  resamples.forEach((weights, resample) => {
    const values = gauge(weights);
    for (let figure = 0; figure < figures.length; figure++) figures[figure].resampled[resample] = values[figure];
  });
  return figures;
}

/**
 * The 95% percentile interval, which always holds the value. Resamples in which the figure is undefined are left out,
 * and a figure that is undefined on the cohort itself is 0, so JSON never sees a NaN.
 */
export function interval({ value, resampled }: Draws): Estimate {
  if (!Number.isFinite(value)) return { value: 0, low: 0, high: 0 };
  // NaN sorts last.
  const sorted = resampled.toSorted();
  const defined = sorted.subarray(0, sorted.findLastIndex(Number.isFinite) + 1);
  if (defined.length < 2) return { value, low: value, high: value };
  // The (B + 1)p-th of B resamples: interpolating between the first and the last would narrow the interval.
  const tail = Math.max(0, (0.025 * (defined.length + 1) - 1) / (defined.length - 1));
  return { value, low: Math.min(value, quantile(defined, tail)), high: Math.max(value, quantile(defined, 1 - tail)) };
}

/** The paired interval of `first` minus `second`, over the resamples that both were measured on. */
export function difference(first: Draws, second: Draws): Estimate {
  const shared = first.resampled.subarray(0, second.resampled.length);
  return interval({
    value: first.value - second.value,
    resampled: shared.map((value, resample) => value - second.resampled[resample]),
  });
}

/** Sorts rows into cells once, so that a resample costs one pass and every figure is read from a few counts. */
export function tally(rows: number, cells: number, cellOf: (row: number) => number): (weights: Weights) => Int32Array {
  const cellOfRow = range(rows).map(cellOf);
  const ends = new Int32Array(cells);
  for (let row = 0; row < rows; row++) if (cellOfRow[row] + 1 < cells) ends[cellOfRow[row] + 1]++;
  for (let cell = 1; cell < cells; cell++) ends[cell] += ends[cell - 1];
  const order = new Int32Array(rows);
  for (let row = 0; row < rows; row++) order[ends[cellOfRow[row]]++] = row;
  const counts = new Int32Array(cells);
  return (weights) => addWeights(counts, ends, order, weights);
}

/** Cell by cell, since most rows share a few cells, and each addition to one in memory would wait for the last. */
function addWeights(counts: Int32Array, ends: Int32Array, order: Int32Array, weights: Weights): Int32Array {
  for (let cell = 0, at = 0; cell < counts.length; cell++) {
    let total = 0;
    for (const end = ends[cell]; at < end; at++) total = (total + weights[order[at]]) | 0;
    counts[cell] = total;
  }
  return counts;
}

/** How many of the ascending edges are at or below the value. */
export function edgesReached(edges: ArrayLike<number>, value: number): number {
  let [low, high] = [0, edges.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (edges[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function countPatients(groups: Int32Array, counts: (row: number) => boolean = () => true): number {
  return new Set(groups.filter((_, row) => counts(row))).size;
}

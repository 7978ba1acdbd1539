import { clamp } from '../core/numbers.ts';
import type { Target } from '../core/target.ts';

/** The corners of the ROC curve, from the highest score down, as running weights. */
export interface Corners {
  caught: Float64Array;
  falseAlarms: Float64Array;
}

/** Rows on steps from the highest score down: one step for each turn, and one for each gap beside a turn. */
export interface Ladder {
  /** Twice the row's step, plus its outcome. */
  cellOfRow: Int32Array;
  cells: number;
  corners: Corners;
}

/** How many of the ascending edges are at or below the value. The answer may be known to lie from `from` to `to`. */
export function edgesReached(edges: ArrayLike<number>, value: number, from = 0, to = edges.length): number {
  let low = from;
  let high = to;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (edges[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** `edgesReached` for each value. A table of even buckets leaves only a few edges to search. */
function edgesReachedBy(edges: Float64Array, values: Float64Array): Int32Array {
  const buckets = edges.length;
  const lowest = edges[0];
  const scale = buckets / (edges[buckets - 1] - lowest || 1);
  const bucketOf = (value: number): number => clamp((value - lowest) * scale, 0, buckets) | 0;
  const starts = new Int32Array(buckets + 2);
  for (let edge = 0; edge < buckets; edge++) starts[bucketOf(edges[edge]) + 1]++;
  for (let bucket = 0; bucket <= buckets; bucket++) starts[bucket + 1] += starts[bucket];
  const reached = new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const bucket = bucketOf(values[row]);
    reached[row] = edgesReached(edges, values[row], starts[bucket], starts[bucket + 1]);
  }
  return reached;
}

/** The distinct scores of the rows with one outcome, in ascending order. */
export function turnsOf({ outcome, weight }: Target, scores: Float64Array, value: number): Float64Array {
  const turns = new Float64Array(scores.length);
  let count = 0;
  for (let row = 0; row < scores.length; row++) {
    if (outcome[row] === value && weight[row] > 0) turns[count++] = scores[row];
  }
  turns.subarray(0, count).sort();
  let distinct = 0;
  for (let place = 0; place < count; place++) {
    if (place === 0 || turns[place] !== turns[distinct - 1]) turns[distinct++] = turns[place];
  }
  return turns.subarray(0, distinct);
}

export function cornersOf(totals: Float64Array): Corners {
  const steps = totals.length / 2;
  const [caught, falseAlarms] = [new Float64Array(steps + 1), new Float64Array(steps + 1)];
  for (let step = 0; step < steps; step++) {
    falseAlarms[step + 1] = falseAlarms[step] + totals[2 * step];
    caught[step + 1] = caught[step] + totals[2 * step + 1];
  }
  return { caught, falseAlarms };
}

/** The ROC curve turns only at an event's score, so those are the default turns. */
export function ladderOf(target: Target, scores: Float64Array, turns = turnsOf(target, scores, 1)): Ladder {
  const { outcome, weight } = target;
  const cellOfRow = edgesReachedBy(turns, scores);
  const totals = new Float64Array(2 * (2 * turns.length + 1));
  for (let row = 0; row < scores.length; row++) {
    const reached = cellOfRow[row];
    const isOnTurn = reached > 0 && turns[reached - 1] === scores[row];
    const step = 2 * (turns.length - reached) + Number(isOnTurn);
    cellOfRow[row] = 2 * step + outcome[row];
    totals[cellOfRow[row]] += weight[row];
  }
  return { cellOfRow, cells: totals.length, corners: cornersOf(totals) };
}

/** Each row's cell among bands of risk: twice the number of edges that it reaches, plus its outcome. */
export function cellsByRisk(outcome: Uint8Array, risk: Float64Array, edges: number[]): Int32Array {
  const cellOfRow = edgesReachedBy(Float64Array.from(edges), risk);
  for (let row = 0; row < risk.length; row++) cellOfRow[row] = 2 * cellOfRow[row] + outcome[row];
  return cellOfRow;
}

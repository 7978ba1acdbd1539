import { byOutcome, type Dataset, viewOf } from '../core/dataset.ts';
import { createMatrix, type Matrix, matrixRows } from '../core/matrix.ts';
import type { Random } from '../core/random.ts';
import { blend } from '../kernels/blend.ts';
import { nearestNeighbours } from '../kernels/distances.ts';

const NEIGHBOURS = 5;

/** Given the rarer class's rows, a function that draws the place of a second parent for the first one's. */
export type Pairing = (rarer: Matrix, random: Random) => (first: number) => number;

export const withItself: Pairing = () => (first) => first;

export const withAnyOther: Pairing = (rarer, random) => () => random.int(rarer.rows);

export const withNeighbour: Pairing = (rarer, random) => {
  const count = Math.min(NEIGHBOURS, rarer.rows - 1);
  if (count < 1) return withItself(rarer, random);
  const neighbours = nearestNeighbours(rarer, count);
  return (first) => neighbours[first * count + random.int(count)];
};

/**
 * Adds rows of the rarer class until the classes are even, each between two real ones, in its values and its weight.
 * Categories come from the nearer parent. Chawla's SMOTE-NC lets all neighbours vote, but then a row would depend on more
 * than its two parents, and could carry a held-out patient into an inner fold.
 */
export function oversample(data: Dataset, pairing: Pairing, random: Random): Dataset {
  const { rows, width } = data.x;
  const [rarer, commoner] = byOutcome(viewOf(data).rows, data.outcome).sort((a, b) => a.length - b.length);
  const added = rarer.length === 0 ? 0 : commoner.length - rarer.length;
  if (added === 0) return data;

  const x = createMatrix(rows + added, width);
  x.values.set(data.x.values);
  const outcome = new Uint8Array(x.rows).fill(data.outcome[rarer[0]], rows);
  outcome.set(data.outcome);
  const weight = new Float64Array(x.rows);
  weight.set(data.weight);
  const parents = new Int32Array(2 * added);
  const rarerRows = matrixRows(data.x, rarer);
  const partnerOf = pairing(rarerRows, random);
  const [firsts, seconds, shares] = [new Int32Array(added), new Int32Array(added), new Float32Array(added)];
  for (let child = 0; child < added; child++) {
    firsts[child] = random.int(rarer.length);
    seconds[child] = partnerOf(firsts[child]);
    shares[child] = random.float();
    parents[2 * child] = rarer[firsts[child]];
    parents[2 * child + 1] = rarer[seconds[child]];
    const [from, to] = [data.weight[parents[2 * child]], data.weight[parents[2 * child + 1]]];
    weight[rows + child] = from + shares[child] * (to - from);
  }
  blend(rarerRows, data.columns, { firsts, seconds, shares }, x.values.subarray(rows * width));
  return { ...data, x, outcome, weight, parents, isEvened: true };
}

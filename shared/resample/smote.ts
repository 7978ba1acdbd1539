import { byOutcome, type Dataset } from '../core/dataset.ts';
import { createMatrix, matrixRows } from '../core/matrix.ts';
import { nearestOf, range } from '../core/numbers.ts';
import type { Random } from '../core/random.ts';
import { nearestNeighbours } from '../kernels/distances.ts';

const NEIGHBOURS = 5;

/** Given the rarer class's rows, a function that draws the place of a second parent for the first one's. */
export type Pairing = (data: Dataset, rarer: Int32Array, random: Random) => (first: number) => number;

export const withItself: Pairing = () => (first) => first;

export const withAnyOther: Pairing = (_data, rarer, random) => () => random.int(rarer.length);

export const withNeighbour: Pairing = (data, rarer, random) => {
  const count = Math.min(NEIGHBOURS, rarer.length - 1);
  if (count < 1) return withItself(data, rarer, random);
  const neighbours = nearestNeighbours(matrixRows(data.x, rarer), count);
  return (first) => neighbours[first * count + random.int(count)];
};

/**
 * Adds rows of the rarer class until the classes are even, each between two real ones. Categories come from the
 * nearer parent. Chawla's SMOTE-NC lets all neighbours vote, but then a row would depend on more than its two parents,
 * and could carry a held-out patient into an inner fold.
 */
export function oversample(data: Dataset, pairing: Pairing, random: Random): Dataset {
  const { rows, width } = data.x;
  const [rarer, commoner] = byOutcome(range(rows), data.outcome).sort((a, b) => a.length - b.length);
  const added = rarer.length === 0 ? 0 : commoner.length - rarer.length;
  if (added === 0) return data;

  const x = createMatrix(rows + added, width);
  const { values } = x;
  values.set(data.x.values);
  const outcome = new Uint8Array(x.rows).fill(data.outcome[rarer[0]], rows);
  outcome.set(data.outcome);
  const parents = new Int32Array(2 * added);
  const numbers = data.columns.filter(({ kind }) => kind === 'number');
  const partnerOf = pairing(data, rarer, random);
  for (let child = 0; child < added; child++) {
    const first = random.int(rarer.length);
    parents[2 * child] = rarer[first];
    parents[2 * child + 1] = rarer[partnerOf(first)];
    const from = parents[2 * child] * width;
    const to = parents[2 * child + 1] * width;
    const share = random.float();
    const nearer = share < 0.5 ? from : to;
    const start = (rows + child) * width;
    for (let feature = 0; feature < width; feature++) values[start + feature] = values[nearer + feature];
    for (const { features, steps } of numbers) {
      const feature = features[0];
      const value = values[from + feature] + share * (values[to + feature] - values[from + feature]);
      // An age of 61.4 among whole years would tell a tree that the row is synthetic, and so which class it is.
      values[start + feature] = steps ? nearestOf(steps, value) : value;
    }
  }
  return { ...data, x, outcome, parents };
}

import { splitIntoCells } from '../core/cells.ts';
import { type Matrix, matrixRows } from '../core/matrix.ts';
import { range } from '../core/numbers.ts';
import { type Part, whole, writeColumns } from './columns.ts';
import { kernels, padded, put, view, withScratch } from './kernels.ts';

// A squared distance is |a|² - 2ab + |b|², so two extra entries turn all of them into one matrix product.

/** The features as columns in kernel memory, then a column of the rows' squared lengths and one of ones. */
export function distanceColumns(part: Part): number {
  const [width, length] = [part.features.length, padded(part.rows.length)];
  const columns = kernels.allocate((width + 2) * length * 4);
  writeColumns(part, columns);
  const squares = columns + width * length * 4;
  view(Float32Array, squares, 2 * length)
    .fill(0)
    .fill(1, length);
  for (let column = columns; column < squares; column += length * 4)
    kernels.addProducts(column, column, length, squares);
  return columns;
}

/** Weights that turn `distanceColumns` into `factor` times the squared distances to these rows. */
export function distanceWeights({ rows, width, values }: Matrix, factor: number): Float32Array {
  const weights = new Float32Array(padded(rows) * (width + 2));
  for (let row = 0; row < rows; row++) {
    let squares = 0;
    for (let feature = 0; feature < width; feature++) {
      const value = values[row * width + feature];
      weights[row * (width + 2) + feature] = -2 * factor * value;
      squares += value * value;
    }
    weights[row * (width + 2) + width] = factor;
    weights[row * (width + 2) + width + 1] = factor * squares;
  }
  return weights;
}

/** Up to this many rows, neighbours are exact. Beyond it they are sought within cells of similar rows. */
export const EXACT_NEIGHBOUR_ROWS = 2048;
const ROWS_PER_CELL = 640;
const QUERIES_AT_ONCE = 8;

/** For each asked row, the `count` nearest known rows, nearest first. Without `asked`, each known row's nearest others. */
export function exactNeighbours(known: Matrix, count: number, asked?: Matrix): Int32Array {
  const { width } = known;
  const { rows } = asked ?? known;
  const length = padded(known.rows);
  return withScratch(() => {
    const columns = distanceColumns(whole(known));
    // The padding is infinitely far from everything.
    view(Float32Array, columns + width * length * 4, length).fill(Number.POSITIVE_INFINITY, known.rows);
    const weights = put(distanceWeights(asked ?? known, 1));
    const distances = kernels.allocate(QUERIES_AT_ONCE * length * 4);
    const [nearest, kept] = [kernels.allocateZeros(rows * count * 4), kernels.allocate(count * 4)];
    const block = view(Float32Array, distances, QUERIES_AT_ONCE * length);
    for (let first = 0; first < rows; first += QUERIES_AT_ONCE) {
      kernels.multiply(weights + first * (width + 2) * 4, QUERIES_AT_ONCE, columns, width + 2, length, distances);
      for (let row = first; row < Math.min(first + QUERIES_AT_ONCE, rows); row++) {
        if (!asked) block[(row - first) * length + row] = Number.POSITIVE_INFINITY;
        kernels.selectNearest(distances + (row - first) * length * 4, length, count, nearest + row * count * 4, kept);
      }
    }
    return view(Int32Array, nearest, rows * count).slice();
  });
}

/** For each row in turn, the `count` other rows that are nearest, nearest first. `count` is below the number of rows. */
export function nearestNeighbours(x: Matrix, count: number): Int32Array {
  if (x.rows <= EXACT_NEIGHBOUR_ROWS) return exactNeighbours(x, count);
  const neighbours = new Int32Array(x.rows * count);
  for (const cell of splitIntoCells(x, range(x.rows), range(x.width), Math.ceil(x.rows / ROWS_PER_CELL))) {
    const within = exactNeighbours(matrixRows(x, cell), count);
    for (let index = 0; index < cell.length; index++) {
      for (let rank = 0; rank < count; rank++)
        neighbours[cell[index] * count + rank] = cell[within[index * count + rank]];
    }
  }
  return neighbours;
}

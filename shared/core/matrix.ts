import { range } from './numbers.ts';

/** Prepared features, row after row. */
export interface Matrix {
  rows: number;
  width: number;
  values: Float32Array;
}

export function createMatrix(rows: number, width: number): Matrix {
  return { rows, width, values: new Float32Array(rows * width) };
}

/** A copy of some rows and, where given, some features. */
export function matrixRows(matrix: Matrix, rows: ArrayLike<number>, features?: ArrayLike<number>): Matrix {
  const places = features ? Int32Array.from(features) : range(matrix.width);
  const taken = createMatrix(rows.length, places.length);
  const [source, target] = [matrix.values, taken.values];
  const width = places.length;
  // One call copies a long row sooner than a loop does.
  const isWhole = width > 24 && width === matrix.width && places.every((feature, place) => feature === place);
  for (let row = 0; row < rows.length; row++) {
    const from = (rows[row] * matrix.width) | 0;
    const to = row * width;
    if (isWhole) target.set(source.subarray(from, from + width), to);
    else for (let place = 0; place < width; place++) target[to + place] = source[from + places[place]];
  }
  return taken;
}

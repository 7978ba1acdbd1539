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
  const width = features?.length ?? matrix.width;
  const taken = createMatrix(rows.length, width);
  const [source, target] = [matrix.values, taken.values];
  for (let row = 0, to = 0; row < rows.length; row++) {
    const from = rows[row] * matrix.width;
    if (features) for (let feature = 0; feature < width; feature++) target[to++] = source[from + features[feature]];
    else for (let feature = 0; feature < width; feature++) target[to++] = source[from + feature];
  }
  return taken;
}

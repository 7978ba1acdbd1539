/** For a symmetric positive definite matrix, the inverse of its Cholesky factor: lower triangular, row after row. */
export function inverseRoot(matrix: Float64Array, size: number): Float64Array {
  const root = new Float64Array(size * size);
  const inverse = new Float64Array(size * size);
  for (let row = 0; row < size; row++) {
    const start = row * size;
    for (let column = 0; column <= row; column++) {
      let rest = matrix[start + column];
      for (let at = 0; at < column; at++) rest -= root[start + at] * root[column * size + at];
      root[start + column] = column === row ? Math.sqrt(rest) : rest / root[column * size + column];
    }
    inverse[start + row] = 1 / root[start + row];
    for (let earlier = 0; earlier < row; earlier++) {
      const factor = root[start + earlier] / root[start + row];
      for (let at = 0; at <= earlier; at++) inverse[start + at] -= factor * inverse[earlier * size + at];
    }
  }
  return inverse;
}

import { type Dataset, realTarget } from '../core/dataset.ts';
import { createMatrix, type Matrix } from '../core/matrix.ts';

/** The real rows, once for each way in which their gaps were filled. */
export function eachDraw(data: Dataset): Dataset[] {
  return [data, ...(data.redrawn ?? []).map((x) => ({ ...data, x }))];
}

function stack(matrices: Matrix[], rows: number): Matrix {
  const { width } = matrices[0];
  const stacked = createMatrix(matrices.length * rows, width);
  for (const [at, { values }] of matrices.entries())
    stacked.values.set(values.subarray(0, rows * width), at * rows * width);
  return stacked;
}

/** All draws in one table, in which they share each patient's weight, so that a fit averages over them. */
export function allDraws(data: Dataset): Dataset {
  const draws = eachDraw(data).map(({ x }) => x);
  if (draws.length === 1) return data;
  const { outcome, weight } = realTarget(data);
  const rows = outcome.length;
  const length = draws.length * rows;
  const { expected, columns, groups } = data;
  return {
    x: stack(draws, rows),
    expected:
      expected &&
      stack(
        draws.map(() => expected),
        rows,
      ),
    outcome: Uint8Array.from({ length }, (_, row) => outcome[row % rows]),
    weight: Float64Array.from({ length }, (_, row) => weight[row % rows] / draws.length),
    groups: Int32Array.from({ length }, (_, row) => groups[row % rows]),
    parents: new Int32Array(),
    columns,
  };
}

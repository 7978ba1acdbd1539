import type { Matrix } from '../../core/matrix.ts';
import { mean } from '../../core/numbers.ts';
import { exactNeighbours } from '../../kernels/distances.ts';

/** For each asked row, the mean value of the nearest known rows. It needs the rows themselves, so no model may use it. */
export function neighbourMeans(known: Matrix, values: ArrayLike<number>, asked: Matrix, most: number): Float64Array {
  const count = Math.min(most, known.rows);
  const nearest = exactNeighbours(known, count, asked);
  return new Float64Array(asked.rows).map((_, row) =>
    mean(Array.from(nearest.subarray(row * count, (row + 1) * count), (neighbour) => values[neighbour])),
  );
}

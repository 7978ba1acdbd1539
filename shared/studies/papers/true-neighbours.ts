import type { Matrix } from '../../core/matrix.ts';
import { mean } from '../../core/numbers.ts';
import { distanceColumns, distanceWeights } from '../../kernels/distances.ts';
import { kernels, padded, put, view, withScratch } from '../../kernels/kernels.ts';

const QUERIES_AT_ONCE = 8;

/** For each asked row, the mean value of the nearest known rows. It needs the rows themselves, so no model may use it. */
export function neighbourMeans(known: Matrix, values: ArrayLike<number>, asked: Matrix, most: number): Float64Array {
  const { rows, width } = known;
  const [count, length] = [Math.min(most, rows), padded(rows)];
  const nearest = withScratch(() => {
    // The padding is infinitely far from everything.
    const columns = put(
      distanceColumns(known).fill(Number.POSITIVE_INFINITY, width * length + rows, (width + 1) * length),
    );
    const weights = put(distanceWeights(asked, 1));
    const distances = kernels.allocate(QUERIES_AT_ONCE * length * 4);
    const [found, kept] = [kernels.allocateZeros(asked.rows * count * 4), kernels.allocate(count * 4)];
    for (let row = 0; row < asked.rows; row++) {
      const place = row % QUERIES_AT_ONCE;
      if (place === 0)
        kernels.multiply(weights + row * (width + 2) * 4, QUERIES_AT_ONCE, columns, width + 2, length, distances);
      kernels.selectNearest(distances + place * length * 4, length, count, found + row * count * 4, kept);
    }
    return view(Int32Array, found, asked.rows * count).slice();
  });
  return new Float64Array(asked.rows).map((_, row) =>
    mean(Array.from(nearest.subarray(row * count, (row + 1) * count), (neighbour) => values[neighbour])),
  );
}

import type { Matrix } from '../core/matrix.ts';
import { kernels, padded, put, view, withScratch } from './kernels.ts';

/** Sums over some rows, one for each feature. */
export interface Moments {
  sums: Float32Array;
  squares: Float32Array;
  /** Of the feature times each target. */
  products: Float32Array[];
}

// So many rows stay in the cache for all the passes over them.
const VALUES_AT_ONCE = 8192;

export function momentsOf({ width, values }: Matrix, rows: Int32Array, targets: number[]): Moments {
  const length = padded(width);
  const atOnce = Math.min(rows.length, Math.ceil(VALUES_AT_ONCE / length));
  return withScratch(() => {
    const [sums, squares, ...products] = [0, 0, ...targets].map(() => kernels.allocateZeros(length * 4));
    const [ones, factors] = [put(new Float32Array(atOnce).fill(1)), kernels.allocate(atOnce * 4)];
    const block = kernels.allocateZeros(atOnce * length * 4);
    const [blockValues, factorValues] = [
      view(Float32Array, block, atOnce * length),
      view(Float32Array, factors, atOnce),
    ];
    for (let first = 0; first < rows.length; first += atOnce) {
      const count = Math.min(atOnce, rows.length - first);
      for (let row = 0; row < count; row++) {
        const start = rows[first + row] * width;
        blockValues.set(values.subarray(start, start + width), row * length);
      }
      kernels.addColumns(ones, block, count, length, sums);
      targets.forEach((target, index) => {
        for (let row = 0; row < count; row++) factorValues[row] = blockValues[row * length + target];
        kernels.addColumns(factors, block, count, length, products[index]);
      });
      kernels.square(block, count * length);
      kernels.addColumns(ones, block, count, length, squares);
    }
    const copy = (address: number): Float32Array => view(Float32Array, address, width).slice();
    return { sums: copy(sums), squares: copy(squares), products: products.map(copy) };
  });
}

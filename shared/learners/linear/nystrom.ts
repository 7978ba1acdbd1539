import type { Matrix } from '../../core/matrix.ts';
import { distanceColumns, distanceWeights } from '../../kernels/distances.ts';
import { kernels, padded, put, view, withScratch } from '../../kernels/kernels.ts';
import { inverseRoot } from './inverse-root.ts';

// Keeps the centres' kernel matrix invertible in single precision.
const JITTER = 1e-4;

/** Each row's kernel value with each centre, in kernel memory, one column per centre. */
function kernelColumns(x: Matrix, centres: Matrix, gamma: number): number {
  const [count, length] = [padded(centres.rows), padded(x.rows)];
  const out = kernels.allocate(count * length * 4);
  kernels.multiply(put(distanceWeights(centres, -gamma)), count, put(distanceColumns(x)), x.width + 2, length, out);
  kernels.exponentiate(out, count * length);
  return out;
}

/** Nyström's map: features whose inner products approximate the kernel, and the matrix that made them. */
export function mapFeatures(
  x: Matrix,
  centres: Matrix,
  gamma: number,
): { columns: Float32Array; whitening: Float64Array } {
  const [count, length] = [centres.rows, padded(x.rows)];
  return withScratch(() => {
    const among = view(Float32Array, kernelColumns(centres, centres, gamma), count * padded(count));
    const gram = new Float64Array(count * count);
    for (let row = 0; row < count; row++) {
      gram.set(among.subarray(row * padded(count), row * padded(count) + count), row * count);
      gram[row * count + row] += JITTER * count ** 0.5;
    }
    const whitening = inverseRoot(gram, count);
    const weights = new Float32Array(padded(count) * count);
    weights.set(whitening);
    const out = kernels.allocate((padded(count) + 1) * length * 4);
    kernels.multiply(put(weights), padded(count), kernelColumns(x, centres, gamma), count, length, out);
    // The last column is the intercept's.
    const columns = view(Float32Array, out, (count + 1) * length).slice();
    return { columns: columns.fill(1, count * length), whitening };
  });
}

/** Returns what gives each row's weighted sum of kernel values, which are worked out once. */
export function kernelSums(x: Matrix, centres: Matrix, gamma: number): (weights: Float64Array) => Float32Array {
  const length = padded(x.rows);
  const columns = withScratch(() =>
    view(Float32Array, kernelColumns(x, centres, gamma), centres.rows * length).slice(),
  );
  return (weights) =>
    withScratch(() => {
      const out = kernels.allocateZeros(length * 4);
      kernels.addColumns(put(Float32Array.from(weights)), put(columns), centres.rows, length, out);
      return view(Float32Array, out, x.rows).slice();
    });
}

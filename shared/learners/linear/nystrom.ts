import type { Matrix } from '../../core/matrix.ts';
import { sum } from '../../core/numbers.ts';
import { type Part, whole } from '../../kernels/columns.ts';
import { distanceColumns, distanceWeights } from '../../kernels/distances.ts';
import { kernels, padded, put, view, withScratch } from '../../kernels/kernels.ts';
import { inverseRoot } from './inverse-root.ts';

// Keeps the centres' kernel matrix invertible in single precision.
const JITTER = 1e-4;

/** Each row's kernel value with each centre, in kernel memory, one column per centre. `columns` are `distanceColumns`. */
function kernelColumns(columns: number, length: number, centres: Matrix, gamma: number): number {
  const count = padded(centres.rows);
  const out = kernels.allocate(count * length * 4);
  kernels.multiply(put(distanceWeights(centres, -gamma)), count, columns, centres.width + 2, length, out);
  kernels.exponentiate(out, count * length);
  return out;
}

/** Of all the features' values together, from their `distanceColumns`. */
function varianceOf(columns: number, { rows, features }: Part): number {
  const [length, count] = [padded(rows.length), rows.length * features.length];
  const totalOf = (place: number): number =>
    kernels.dot(columns + place * length * 4, columns + (features.length + 1) * length * 4, length);
  const variance = totalOf(features.length) / count - (sum(Array.from(features.keys(), totalOf)) / count) ** 2;
  // Single precision cannot tell less from none.
  return variance > 1e-6 ? variance : 1;
}

/**
 * Nyström's map: features whose inner products approximate the kernel, and the matrix that made them. Its gamma is
 * `sharpness` times scikit-learn's `scale`.
 */
export function mapFeatures(
  part: Part,
  centres: Matrix,
  sharpness: number,
): { columns: Float32Array; whitening: Float64Array; gamma: number } {
  const [count, length] = [centres.rows, padded(part.rows.length)];
  return withScratch(() => {
    const own = distanceColumns(part);
    const gamma = sharpness / (centres.width * varianceOf(own, part));
    const amongCentres = kernelColumns(distanceColumns(whole(centres)), padded(count), centres, gamma);
    const among = view(Float32Array, amongCentres, count * padded(count));
    const gram = new Float64Array(count * count);
    for (let row = 0; row < count; row++) {
      gram.set(among.subarray(row * padded(count), row * padded(count) + count), row * count);
      gram[row * count + row] += JITTER * count ** 0.5;
    }
    const whitening = inverseRoot(gram, count);
    const weights = new Float32Array(padded(count) * count);
    weights.set(whitening);
    const out = kernels.allocate((padded(count) + 1) * length * 4);
    kernels.multiply(put(weights), padded(count), kernelColumns(own, length, centres, gamma), count, length, out);
    // The last column is the intercept's.
    const columns = view(Float32Array, out, (count + 1) * length).slice();
    return { columns: columns.fill(1, count * length), whitening, gamma };
  });
}

/** Returns what gives each row's weighted sum of kernel values, which are worked out once. */
export function kernelSums(part: Part, centres: Matrix, gamma: number): (weights: Float64Array) => Float32Array {
  const length = padded(part.rows.length);
  const columns = withScratch(() =>
    view(Float32Array, kernelColumns(distanceColumns(part), length, centres, gamma), centres.rows * length).slice(),
  );
  return (weights) =>
    withScratch(() => {
      const out = kernels.allocateZeros(length * 4);
      kernels.addColumns(put(Float32Array.from(weights)), put(columns), centres.rows, length, out);
      return view(Float32Array, out, part.rows.length).slice();
    });
}

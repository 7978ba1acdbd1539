import type { Matrix } from '../core/matrix.ts';
import { momentsOf } from '../kernels/moments.ts';

// In standard errors. A weaker correlation is as likely to be chance.
const MIN_CORRELATION = 3;

/** The candidates that correlate best with any of the targets, with their squared correlations. */
export function findSources(
  x: Matrix,
  patients: Int32Array,
  targets: number[],
  candidates: Int32Array,
  most: number,
): [number, number][] {
  const { sums, squares, products } = momentsOf(x, patients, targets);
  const count = patients.length;
  // The floor is above single precision's noise, so that a constant feature correlates with nothing.
  const variation = (feature: number): number =>
    squares[feature] * (1 + 1e-4) - (sums[feature] * sums[feature]) / count + 1e-6;
  const found: [number, number][] = [];
  for (const feature of candidates) {
    let squared = 0;
    for (let index = 0; index < targets.length; index++) {
      const covariation = products[index][feature] - (sums[feature] * sums[targets[index]]) / count;
      squared = Math.max(squared, (covariation * covariation) / (variation(feature) * variation(targets[index])));
    }
    if (squared * count > MIN_CORRELATION ** 2 && !targets.includes(feature)) found.push([feature, squared]);
  }
  return found.sort((a, b) => b[1] - a[1]).slice(0, most);
}

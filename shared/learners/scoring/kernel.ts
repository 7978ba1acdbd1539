import type { Matrix } from '../../core/matrix.ts';

/** A weighted sum of Gaussian bumps. */
export interface Kernel {
  kind: 'kernel';
  intercept: number;
  features: Int32Array;
  /** Averages of patients, in place of support vectors. */
  centres: Matrix;
  weights: Float64Array;
  gamma: number;
}

export function scoreKernel({ intercept, features, centres, weights, gamma }: Kernel, x: Matrix): Float64Array {
  const scores = new Float64Array(x.rows);
  const { width, values } = centres;
  const row = new Float32Array(width);
  for (let index = 0; index < x.rows; index++) {
    for (let feature = 0; feature < width; feature++) row[feature] = x.values[index * x.width + features[feature]];
    let total = intercept;
    for (let centre = 0, at = 0; centre < centres.rows; centre++) {
      let distance = 0;
      for (let feature = 0; feature < width; feature++) {
        const gap = row[feature] - values[at++];
        distance += gap * gap;
      }
      total += weights[centre] * Math.exp(-gamma * distance);
    }
    scores[index] = total;
  }
  return scores;
}

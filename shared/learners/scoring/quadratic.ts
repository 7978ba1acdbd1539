import type { Matrix } from '../../core/matrix.ts';

/** A parabola in every feature: the log of the ratio of two normal densities. */
export interface Quadratic {
  kind: 'quadratic';
  intercept: number;
  features: Int32Array;
  slopes: Float64Array;
  squares: Float64Array;
}

export function scoreQuadratic({ intercept, features, slopes, squares }: Quadratic, x: Matrix): Float64Array {
  const scores = new Float64Array(x.rows);
  for (let row = 0; row < x.rows; row++) {
    let total = intercept;
    for (let index = 0; index < features.length; index++) {
      const value = x.values[row * x.width + features[index]];
      total += (slopes[index] + squares[index] * value) * value;
    }
    scores[row] = total;
  }
  return scores;
}

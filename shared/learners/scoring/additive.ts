import type { Matrix } from '../../core/matrix.ts';

/** A straight line in every feature, and a cubic spline on top of it in some. */
export interface Additive {
  kind: 'additive';
  intercept: number;
  features: Int32Array;
  slopes: Float64Array;
  curves: Curve[];
}

/** The sum of `weight × (value - knot)³` over the knots below the value. */
export interface Curve {
  feature: number;
  knots: number[];
  weights: number[];
}

function cubeBeyond(knot: number, value: number): number {
  // `Math.max` would branch, and be guessed wrongly half of the time.
  const beyond = 0.5 * (value - knot + Math.abs(value - knot));
  return beyond * beyond * beyond;
}

export function curveAt({ knots, weights }: Omit<Curve, 'feature'>, value: number): number {
  let total = 0;
  for (let knot = 0; knot < knots.length; knot++) total += weights[knot] * cubeBeyond(knots[knot], value);
  return total;
}

export function scoreAdditive({ intercept, features, slopes, curves }: Additive, x: Matrix): Float64Array {
  const scores = new Float64Array(x.rows);
  for (let row = 0; row < x.rows; row++) {
    const start = row * x.width;
    let total = intercept;
    for (let index = 0; index < features.length; index++) total += slopes[index] * x.values[start + features[index]];
    for (const curve of curves) total += curveAt(curve, x.values[start + curve.feature]);
    scores[row] = total;
  }
  return scores;
}

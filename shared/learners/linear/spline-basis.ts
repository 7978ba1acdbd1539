import { quantile } from '../../core/numbers.ts';
import { cubeBeyond } from '../scoring/additive.ts';

/** One bend of a restricted cubic spline: `intercept + slope × value` plus a curve. It is straight beyond the knots. */
export interface Bend {
  intercept: number;
  slope: number;
  weights: number[];
}

// Harrell's placing of five knots.
const KNOT_QUANTILES = [0.05, 0.275, 0.5, 0.725, 0.95];
const VALUES_TO_PLACE_KNOTS = 512;

/** Writes the bend's height at each value. */
export function writeBend(
  { intercept, slope, weights }: Bend,
  knots: number[],
  values: Float32Array,
  out: Float32Array,
): void {
  for (let row = 0; row < values.length; row++) out[row] = intercept + slope * values[row];
  for (let knot = 0; knot < knots.length; knot++) {
    if (weights[knot] !== 0) addCubes(knots[knot], weights[knot], values, out);
  }
}

function addCubes(knot: number, weight: number, values: Float32Array, out: Float32Array): void {
  for (let row = 0; row < values.length; row++) out[row] += weight * cubeBeyond(knot, values[row]);
}

function meanProduct(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let row = 0; row < a.length; row++) total += a[row] * b[row];
  return total / a.length;
}

/**
 * Knots and bends for one feature, or no bends where it takes too few values. Each bend has unit variance and is
 * uncorrelated with the straight line and the bends before it, so that a penalty can shrink the later ones harder.
 */
export function splineBasis(values: Float32Array): { knots: number[]; bends: Bend[] } {
  const stride = Math.ceil(values.length / VALUES_TO_PLACE_KNOTS);
  const sample = new Float32Array(Math.floor(values.length / stride));
  for (let index = 0; index < sample.length; index++) sample[index] = values[index * stride];
  sample.sort();
  const knots = [...new Set(KNOT_QUANTILES.map((share) => quantile(sample, share)))];
  const last = knots.length - 1;
  if (knots.length < 3) return { knots, bends: [] };

  const none = knots.map(() => 0);
  const candidates: Bend[] = [{ intercept: 0, slope: 1, weights: none }];
  for (let knot = 0; knot < last - 1; knot++) {
    // The last two knots cancel the cubic and quadratic terms.
    const reach = (knots[last] - knots[knot]) / (knots[last] - knots[last - 1]);
    candidates.push({
      intercept: 0,
      slope: 0,
      weights: none
        .with(knot, 1)
        .with(last - 1, -reach)
        .with(last, reach - 1),
    });
  }
  const done = [{ bend: { intercept: 1, slope: 0, weights: none }, heights: new Float32Array(sample.length).fill(1) }];
  for (let bend of candidates) {
    const heights = new Float32Array(sample.length);
    writeBend(bend, knots, sample, heights);
    const size = Math.sqrt(meanProduct(heights, heights));
    for (const earlier of done) {
      const overlap = meanProduct(heights, earlier.heights);
      bend = combine(bend, 1, earlier.bend, -overlap);
      for (let row = 0; row < heights.length; row++) heights[row] -= overlap * earlier.heights[row];
    }
    const spread = Math.sqrt(meanProduct(heights, heights));
    if (!(spread > 1e-4 * size)) continue;
    for (let row = 0; row < heights.length; row++) heights[row] /= spread;
    done.push({ bend: combine(bend, 1 / spread, bend, 0), heights });
  }
  return { knots, bends: done.slice(2).map(({ bend }) => bend) };
}

export function combine(a: Bend, aFactor: number, b: Bend, bFactor: number): Bend {
  return {
    intercept: a.intercept * aFactor + b.intercept * bFactor,
    slope: a.slope * aFactor + b.slope * bFactor,
    weights: a.weights.map((weight, knot) => weight * aFactor + b.weights[knot] * bFactor),
  };
}

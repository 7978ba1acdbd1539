import { quantile } from '../../core/numbers.ts';
import { kernels, padded, put, view, withScratch } from '../../kernels/kernels.ts';

/** One bend of a restricted cubic spline: `intercept + slope × value` plus a curve. It is straight beyond the knots. */
export interface Bend {
  intercept: number;
  slope: number;
  weights: number[];
}

// Harrell's placing of five knots.
const KNOT_QUANTILES = [0.05, 0.275, 0.5, 0.725, 0.95];
const VALUES_TO_PLACE_KNOTS = 512;

/** Writes the bend's height at each value. Both columns are in kernel memory. */
export function writeBend(
  { intercept, slope, weights }: Bend,
  knots: number[],
  values: number,
  length: number,
  out: number,
): void {
  kernels.writeLine(values, length, intercept, slope, out);
  for (let knot = 0; knot < knots.length; knot++) kernels.addCubes(values, length, knots[knot], weights[knot], out);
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
  return { knots, bends: withScratch(() => orthonormal(candidates, knots, sample).slice(2)) };
}

/** A constant, then each candidate less what the earlier ones explain of it in the sample, if anything is left. */
function orthonormal(candidates: Bend[], knots: number[], sample: Float32Array): Bend[] {
  const [values, length] = [put(sample), padded(sample.length)];
  const heightsOf = (bend: Bend, out = kernels.allocate(length * 4)): number => {
    writeBend(bend, knots, values, length, out);
    view(Float32Array, out, length).fill(0, sample.length);
    return out;
  };
  const meanProduct = (a: number, b: number): number => kernels.dot(a, b, length) / sample.length;
  const constant: Bend = { intercept: 1, slope: 0, weights: knots.map(() => 0) };
  const done = [{ bend: constant, heights: heightsOf(constant) }];
  for (let bend of candidates) {
    const heights = heightsOf(bend);
    const size = Math.sqrt(meanProduct(heights, heights));
    for (const earlier of done) {
      bend = combine(bend, 1, earlier.bend, -meanProduct(heights, earlier.heights));
      heightsOf(bend, heights);
    }
    const spread = Math.sqrt(meanProduct(heights, heights));
    if (!(spread > 1e-4 * size)) continue;
    bend = combine(bend, 1 / spread, bend, 0);
    done.push({ bend, heights: heightsOf(bend, heights) });
  }
  return done.map(({ bend }) => bend);
}

export function combine(a: Bend, aFactor: number, b: Bend, bFactor: number): Bend {
  return {
    intercept: a.intercept * aFactor + b.intercept * bFactor,
    slope: a.slope * aFactor + b.slope * bFactor,
    weights: a.weights.map((weight, knot) => weight * aFactor + b.weights[knot] * bFactor),
  };
}

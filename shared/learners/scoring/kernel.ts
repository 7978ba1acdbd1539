import type { Matrix } from '../../core/matrix.ts';
import { quickExp } from '../../core/quick-exp.ts';

/** A weighted sum of Gaussian bumps. */
export interface Kernel {
  kind: 'kernel';
  intercept: number;
  features: Int32Array;
  /** Averages of patients, in place of support vectors. */
  centres: Matrix;
  weights: Float64Array;
  gamma: number;
  /** From format 2, for scoring by inner products, which round differently. */
  expanded?: Expanded;
}

/** The exponent of a bump, multiplied out. Centres are padded to a multiple of 4, and padding has no weight. */
interface Expanded {
  /** Feature after feature, `2 × gamma` times each centre's value. */
  slopes: Float64Array;
  /** One per centre: `-gamma` times its squared length. */
  levels: Float64Array;
  weights: Float64Array;
}

const CENTRES_AT_ONCE = 4;

export function expandKernel(kernel: Kernel): Kernel {
  const { centres, gamma } = kernel;
  const count = Math.ceil(centres.rows / CENTRES_AT_ONCE) * CENTRES_AT_ONCE;
  const [slopes, levels, weights] = [centres.width * count, count, count].map((length) => new Float64Array(length));
  weights.set(kernel.weights);
  centres.values.forEach((value, at) => {
    const centre = Math.floor(at / centres.width);
    slopes[(at % centres.width) * count + centre] = 2 * gamma * value;
    levels[centre] -= gamma * value * value;
  });
  return { ...kernel, expanded: { slopes, levels, weights } };
}

/** Features that are 0, as most flags and levels are, cost nothing. */
function scoreExpanded(
  { intercept, features, gamma }: Kernel,
  { slopes, levels, weights }: Expanded,
  x: Matrix,
): Float64Array {
  const scores = new Float64Array(x.rows);
  const starts = new Array<number>(features.length).fill(0);
  const values = new Array<number>(features.length).fill(Number.NaN);
  for (let row = 0; row < x.rows; row++) {
    let count = 0;
    let own = 0;
    for (let place = 0; place < features.length; place++) {
      const value = x.values[row * x.width + features[place]];
      starts[count] = place * levels.length;
      values[count] = value;
      count += +(value !== 0);
      own -= gamma * value * value;
    }
    let total = intercept;
    for (let centre = 0; centre < levels.length; centre += CENTRES_AT_ONCE) {
      let a = own + levels[centre];
      let b = own + levels[centre + 1];
      let c = own + levels[centre + 2];
      let d = own + levels[centre + 3];
      for (let place = 0; place < count; place++) {
        const at = (starts[place] + centre) | 0;
        const value = values[place];
        a += value * slopes[at];
        b += value * slopes[(at + 1) | 0];
        c += value * slopes[(at + 2) | 0];
        d += value * slopes[(at + 3) | 0];
      }
      total += weights[centre] * quickExp(a) + weights[centre + 1] * quickExp(b);
      total += weights[centre + 2] * quickExp(c) + weights[centre + 3] * quickExp(d);
    }
    scores[row] = total;
  }
  return scores;
}

export function scoreKernel(kernel: Kernel, x: Matrix): Float64Array {
  const { intercept, features, centres, weights, gamma, expanded } = kernel;
  if (expanded) return scoreExpanded(kernel, expanded, x);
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

import type { Matrix } from '../../core/matrix.ts';

/** A convolution along the features, a dense layer and one output. Both hidden layers are rectified. */
export interface Network {
  kind: 'network';
  features: Int32Array;
  filters: number;
  hidden: number;
  /** Every parameter, in the order of `layoutOf`. */
  weights: Float64Array;
}

/** A filter reads a feature and its two neighbours, then adds its bias. */
export const WEIGHTS_PER_FILTER = 4;

/** Where each block starts in `weights`. The filters start at 0. */
export interface Layout {
  /** For each convolved value in turn, its weight in each hidden unit. */
  dense: number;
  denseBias: number;
  output: number;
  outputBias: number;
}

export function layoutOf({ features, filters, hidden }: Omit<Network, 'weights'>): Layout {
  const dense = filters * WEIGHTS_PER_FILTER;
  const denseBias = dense + features.length * filters * hidden;
  return { dense, denseBias, output: denseBias + hidden, outputBias: denseBias + 2 * hidden };
}

/** One row's way through a network. The buffers are reused from row to row. */
export interface Pass {
  layout: Layout;
  /** The row's features, with a zero at each end. */
  input: Float64Array;
  /** Feature after feature, each filter's value, before it is rectified. */
  convolved: Float64Array;
  /** The hidden units, before they are rectified. */
  units: Float64Array;
}

export function createPass(network: Network): Pass {
  return {
    layout: layoutOf(network),
    input: new Float64Array(network.features.length + 2),
    convolved: new Float64Array(network.features.length * network.filters),
    units: new Float64Array(network.hidden),
  };
}

/** One row's log-odds. `pass` keeps the layers' values. */
export function forward({ features, filters, hidden, weights }: Network, x: Matrix, row: number, pass: Pass): number {
  const { layout, input, convolved, units } = pass;
  for (let place = 0; place < features.length; place++) input[place + 1] = x.values[row * x.width + features[place]];
  for (let unit = 0; unit < hidden; unit++) units[unit] = weights[layout.denseBias + unit];
  for (let place = 0, slot = 0; place < features.length; place++) {
    for (let at = 0; at < filters * WEIGHTS_PER_FILTER; at += WEIGHTS_PER_FILTER, slot++) {
      const value =
        weights[at] * input[place] +
        weights[at + 1] * input[place + 1] +
        weights[at + 2] * input[place + 2] +
        weights[at + 3];
      convolved[slot] = value;
      if (value <= 0) continue;
      const first = layout.dense + slot * hidden;
      for (let unit = 0; unit < hidden; unit++) units[unit] += value * weights[first + unit];
    }
  }
  let logOdds = weights[layout.outputBias];
  for (let unit = 0; unit < hidden; unit++) logOdds += Math.max(0, units[unit]) * weights[layout.output + unit];
  return logOdds;
}

export function scoreNetwork(network: Network, x: Matrix): Float64Array {
  const pass = createPass(network);
  return new Float64Array(x.rows).map((_, row) => forward(network, x, row, pass));
}

import { type DatasetView, narrowView } from '../core/dataset.ts';
import { logit, range, sigmoid } from '../core/numbers.ts';
import { type Random, shuffle } from '../core/random.ts';
import { eventRate } from '../core/target.ts';
import type { Learner, PathStep } from './learner.ts';
import { createPass, forward, layoutOf, type Network, scoreNetwork, WEIGHTS_PER_FILTER } from './scoring/network.ts';

export interface NetworkSettings {
  filters: number;
  hidden: number;
  /** Batches to learn from. Counting these, not passes over the table, keeps a large table as cheap as a small one. */
  steps: number;
  batchSize: number;
  learningRate: number;
  /** Each step shrinks the weights by this much times the learning rate. */
  weightDecay: number;
}

// Adam's constants (Kingma and Ba, 2015).
const [MEAN_MEMORY, SQUARE_MEMORY, EPSILON] = [0.9, 0.999, 1e-8];
const FIRST_PATH_STEP = 50;
const PATH_GROWTH = 1.6;

/** Glorot's uniform weights, and an output that starts at the event rate. */
function firstNetwork(view: DatasetView, { filters, hidden }: NetworkSettings, random: Random): Network {
  const shape = { kind: 'network' as const, features: view.features, filters, hidden };
  const { dense, denseBias, output, outputBias } = layoutOf(shape);
  const weights = new Float64Array(outputBias + 1);
  const draw = (from: number, to: number, fans: number): void => {
    for (let at = from; at < to; at++) weights[at] = (2 * random.float() - 1) * Math.sqrt(6 / fans);
  };
  const taps = WEIGHTS_PER_FILTER - 1;
  for (let at = 0; at < dense; at += WEIGHTS_PER_FILTER) draw(at, at + taps, taps * (1 + filters));
  draw(dense, denseBias, view.features.length * filters + hidden);
  draw(output, outputBias, hidden + 1);
  weights[outputBias] = logit(eventRate(view), 1e-6);
  return { ...shape, weights };
}

/** Adds the gradient of the view's summed, weighted log loss to `gradient`, by back-propagation. */
export function addGradient(network: Network, view: DatasetView, gradient: Float64Array): void {
  const { features, filters, hidden, weights } = network;
  const pass = createPass(network);
  const { layout, input, convolved, units } = pass;
  // Only the units that are on pass anything back.
  const [active, unitErrors] = [new Int32Array(hidden), new Float64Array(hidden)];
  for (const [index, row] of view.rows.entries()) {
    const error = (sigmoid(forward(network, view.data.x, row, pass)) - view.outcome[index]) * view.weight[index];
    gradient[layout.outputBias] += error;
    let count = 0;
    for (let unit = 0; unit < hidden; unit++) {
      if (units[unit] <= 0) continue;
      gradient[layout.output + unit] += error * units[unit];
      active[count] = unit;
      unitErrors[count] = error * weights[layout.output + unit];
      gradient[layout.denseBias + unit] += unitErrors[count];
      count++;
    }
    for (let place = 0, slot = 0; place < features.length; place++) {
      for (let at = 0; at < filters * WEIGHTS_PER_FILTER; at += WEIGHTS_PER_FILTER, slot++) {
        const value = convolved[slot];
        if (value <= 0) continue;
        const first = layout.dense + slot * hidden;
        let slotError = 0;
        for (let index = 0; index < count; index++) {
          const weight = first + active[index];
          gradient[weight] += value * unitErrors[index];
          slotError += weights[weight] * unitErrors[index];
        }
        gradient[at] += slotError * input[place];
        gradient[at + 1] += slotError * input[place + 1];
        gradient[at + 2] += slotError * input[place + 2];
        gradient[at + 3] += slotError;
      }
    }
  }
}

/** Returns a function that trains on, up to a total number of steps, and gives the network as it then stands. */
function startTraining(view: DatasetView, settings: NetworkSettings, random: Random): (steps: number) => Network {
  const { batchSize, learningRate, weightDecay } = settings;
  const network = firstNetwork(view, settings, random);
  const { weights } = network;
  const [gradient, means, squares] = [0, 1, 2].map(() => new Float64Array(weights.length));
  const order = range(view.rows.length);
  let [step, next] = [0, order.length];
  return (steps) => {
    while (step < steps) {
      step++;
      if (next + batchSize > order.length) {
        shuffle(order, random);
        next = 0;
      }
      const batch = narrowView(view, order.subarray(next, next + batchSize));
      next += batchSize;
      addGradient(network, batch, gradient.fill(0));
      const rate = (learningRate * Math.sqrt(1 - SQUARE_MEMORY ** step)) / (1 - MEAN_MEMORY ** step);
      const kept = 1 - learningRate * weightDecay;
      for (let at = 0; at < weights.length; at++) {
        means[at] = MEAN_MEMORY * means[at] + (1 - MEAN_MEMORY) * gradient[at];
        squares[at] = SQUARE_MEMORY * squares[at] + (1 - SQUARE_MEMORY) * gradient[at] * gradient[at];
        weights[at] = kept * weights[at] - (rate * means[at]) / (Math.sqrt(squares[at]) + EPSILON);
      }
    }
    return network;
  };
}

/** A small one-dimensional convolutional network, which reads a patient's features as a sequence. */
export const network: Learner<NetworkSettings> = {
  label: '1-D convolutional network',
  learnsFrom: 'oversampled',
  defaults: { filters: 6, hidden: 12, steps: 840, batchSize: 32, learningRate: 0.003, weightDecay: 0.1 },
  fit: (view, settings, random) => startTraining(view, settings, random)(settings.steps),
  *path(view, settings, random, heldOut): Iterator<PathStep<NetworkSettings>> {
    const trainTo = startTraining(view, settings, random);
    for (let steps = 0; steps < settings.steps;) {
      steps = Math.min(settings.steps, Math.max(FIRST_PATH_STEP, Math.round(steps * PATH_GROWTH)));
      yield { settings: { ...settings, steps }, scores: scoreNetwork(trainTo(steps), heldOut) };
    }
  },
};

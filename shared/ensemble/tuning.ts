import type { Line } from '../core/line.ts';
import { mean, sum } from '../core/numbers.ts';
import type { Target } from '../core/target.ts';
import { calibrate, calibratedLoss } from './calibrate.ts';

export interface Trial {
  settings: object;
  /** For each real row, the score of fits that saw neither it nor any synthetic child of it. */
  outOfFold: Float64Array;
}

export interface Judged extends Trial {
  /** The negative log-likelihood of its scores, once they are calibrated. */
  loss: number;
}

// Losses move by about this much from one draw of the folds to another.
const TEMPERATURE = 2;
const PATIENCE = 2;
// A step that gains less than this is as good as the one before, and a flat path need not be walked to its end.
const MIN_GAIN = 0.25;

/** Walks a path until its loss stops falling. */
function walk(path: Iterable<Trial>, target: Target): Judged[] {
  const steps: Judged[] = [];
  let line: Line | undefined;
  let [lowest, stalled] = [Number.POSITIVE_INFINITY, 0];
  for (const trial of path) {
    line = calibrate(target, trial.outOfFold, line);
    const loss = calibratedLoss(target, trial.outOfFold, line);
    steps.push({ ...trial, loss });
    stalled = loss < lowest - MIN_GAIN ? 0 : stalled + 1;
    lowest = Math.min(lowest, loss);
    if (stalled >= PATIENCE) break;
  }
  return steps;
}

/** Each setting that differs among the steps, as their geometric mean. */
function settingsBetween(steps: Trial[], shares: number[]): object {
  const all = steps.map(({ settings }) => settings as Record<string, number>);
  const between = Object.entries(all[0]).map(([key, first]) => {
    const values = all.map((settings) => settings[key]);
    return [key, values.every((value) => value === first) ? first : Math.exp(mean(values.map(Math.log), shares))];
  });
  return Object.fromEntries(between);
}

/** A path's steps, averaged by their likelihood. Taking the best alone would let a near tie jump with the seed. */
export function settle(path: Iterable<Trial>, target: Target): Judged {
  const steps = walk(path, target);
  const loss = Math.min(...steps.map((step) => step.loss));
  const likelihoods = steps.map((step) => Math.exp((loss - step.loss) / TEMPERATURE));
  const shares = likelihoods.map((likelihood) => likelihood / sum(likelihoods));
  const outOfFold = new Float64Array(target.outcome.length);
  steps.forEach((step, at) => {
    for (let row = 0; row < outOfFold.length; row++) outOfFold[row] += shares[at] * step.outOfFold[row];
  });
  return { settings: settingsBetween(steps, shares), outOfFold, loss };
}

import type { Line } from '../core/line.ts';
import { mean, range } from '../core/numbers.ts';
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
const TEMPERATURE = { least: 2, share: 0.001 };
const PATIENCE = 2;
// A step that gains less than this is as good as the one before, and a flat path need not be walked to its end.
const MIN_GAIN = { loss: 0.25, share: 0.001 };

function temperatureAt(loss: number): number {
  return Math.max(TEMPERATURE.least, TEMPERATURE.share * loss);
}

/** Walks a path until `patience` steps in a row have gained nothing. */
function walk(path: Iterable<Trial>, target: Target, patience: number): Judged[] {
  const steps: Judged[] = [];
  let line: Line | undefined;
  let [lowest, stalled] = [Number.POSITIVE_INFINITY, 0];
  for (const trial of path) {
    line = calibrate(target, trial.outOfFold, line);
    const loss = calibratedLoss(target, trial.outOfFold, line);
    steps.push({ ...trial, loss });
    stalled = lowest - loss > Math.max(MIN_GAIN.loss, MIN_GAIN.share * loss) ? 0 : stalled + 1;
    lowest = Math.min(lowest, loss);
    if (stalled >= patience || loss > lowest + 2 * temperatureAt(lowest)) break;
  }
  return steps;
}

/** Part of the way from one step to the next, whose settings differ by a factor. */
function between(from: Trial, to: Trial, part: number): Trial {
  const [before, after] = [from.settings, to.settings] as Record<string, number>[];
  const settings = Object.entries(before).map(([key, value]) => [
    key,
    value === after[key] ? value : value * (after[key] / value) ** part,
  ]);
  return {
    settings: Object.fromEntries(settings),
    outOfFold: from.outOfFold.map((score, row) => score + part * (to.outOfFold[row] - score)),
  };
}

/** The mean place on a path, by its steps' likelihood. Taking the best step would let a near tie jump with the seed. */
export function settle(path: Iterable<Trial>, target: Target, patience = PATIENCE): Judged {
  const steps = walk(path, target, patience);
  const loss = Math.min(...steps.map((step) => step.loss));
  const likelihoods = steps.map((step) => Math.exp((loss - step.loss) / temperatureAt(loss)));
  const place = Math.min(mean(range(steps.length), likelihoods), steps.length - 1);
  return { ...between(steps[Math.floor(place)], steps[Math.ceil(place)], place % 1), loss };
}

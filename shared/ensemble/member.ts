import { type Dataset, type DatasetView, viewOf } from '../core/dataset.ts';
import { assignFolds, splitFold } from '../core/folds.ts';
import { fitLine, type Line } from '../core/line.ts';
import { type Matrix, matrixRows } from '../core/matrix.ts';
import { logLoss } from '../core/metrics.ts';
import { logit, mean, standardDeviation } from '../core/numbers.ts';
import { createRandom, type Random } from '../core/random.ts';
import { type Fitted, score } from '../learners/fitted.ts';
import type { Learner, PathStep } from '../learners/learner.ts';
import { calibrated } from './ensemble.ts';

export interface MemberPlan {
  learner: Learner;
  /** Original columns. */
  columns: number[];
  resampled: boolean;
  gridSearch: boolean;
}

export interface TrainedMember {
  fitted: Fitted;
  settings: object;
  /** For each real row, the score of a fit that saw neither it nor any synthetic child of it. */
  outOfFold: Float64Array;
}

const INNER_FOLDS = 5;
// With this many patients, a fit on two thirds is as good a guide as one on four fifths.
const LARGE_TABLE = { rows: 20_000, folds: 3 };
const PATH_PATIENCE = 2;

/** Platt scaling. A score that points the wrong way is noise, and gets the event rate. */
export function calibrate(outcome: Uint8Array, scores: Float64Array): Line {
  const spread = standardDeviation(scores);
  // The prior is faint: it only keeps the slope finite where the score separates the classes.
  const line = spread > 1e-9 && fitLine(outcome, scores, { prior: { slope: 0, precision: 0.05 * spread ** 2 } });
  return line && line.slope > 0 ? line : { intercept: logit(mean(outcome)), slope: 0 };
}

function* gridSteps(
  learner: Learner,
  grid: object[],
  view: DatasetView,
  seed: number,
  heldOut: Matrix,
): Iterator<PathStep<object>> {
  for (const point of grid) {
    const settings = { ...learner.defaults, ...point };
    yield { settings, scores: score(learner.fit(view, settings, createRandom(seed)), heldOut) };
  }
}

/** Chooses a member's settings on inner folds, and fits it. Give every member the same `foldSeed`. */
export function trainMember(data: Dataset, plan: MemberPlan, foldSeed: number, random: Random): TrainedMember {
  const { learner, columns, resampled } = plan;
  const outcome = data.outcome.subarray(0, data.groups.length);
  const count = outcome.length >= LARGE_TABLE.rows ? LARGE_TABLE.folds : INNER_FOLDS;
  const folds = assignFolds(outcome, data.groups, count, createRandom(foldSeed));
  const grid = plan.gridSearch ? learner.grid : undefined;
  const walks = Array.from({ length: count }, (_, fold) => {
    const { train, test } = splitFold(folds, fold);
    const view = viewOf(data, { rows: train, columns, resampled });
    const heldOut = matrixRows(data.expected ?? data.x, test);
    const seed = random.seed();
    const steps =
      learner.path && !grid
        ? learner.path(view, learner.defaults, createRandom(seed), heldOut)
        : gridSteps(learner, grid ?? [{}], view, seed, heldOut);
    return { test, steps };
  });

  let best = {
    loss: Number.POSITIVE_INFINITY,
    settings: learner.defaults,
    outOfFold: new Float64Array(outcome.length),
  };
  for (let stalled = 0; grid || stalled < PATH_PATIENCE; stalled++) {
    const steps = walks.map((walk) => walk.steps.next());
    if (steps[0].done) break;
    const outOfFold = new Float64Array(outcome.length);
    walks.forEach(({ test }, fold) => {
      const { scores } = steps[fold].value as PathStep<object>;
      for (let index = 0; index < test.length; index++) outOfFold[test[index]] = scores[index];
    });
    const line = calibrate(outcome, outOfFold);
    const loss = logLoss(
      outcome,
      outOfFold.map((value) => calibrated(line, value)),
    );
    if (loss < best.loss) [best, stalled] = [{ loss, settings: steps[0].value.settings, outOfFold }, -1];
  }
  const { settings, outOfFold } = best;
  return { fitted: learner.fit(viewOf(data, { columns, resampled }), settings, random), settings, outOfFold };
}

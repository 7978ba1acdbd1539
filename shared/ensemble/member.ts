import { type Dataset, type DatasetView, realTarget, viewOf } from '../core/dataset.ts';
import { fitLine, type Line } from '../core/line.ts';
import { type Matrix, matrixRows } from '../core/matrix.ts';
import { logLoss } from '../core/metrics.ts';
import { logit, standardDeviation } from '../core/numbers.ts';
import { createRandom, type Random } from '../core/random.ts';
import { eventRate, type Target } from '../core/target.ts';
import { type Fitted, score } from '../learners/fitted.ts';
import type { Learner, PathStep } from '../learners/learner.ts';
import { assignFolds, splitFold } from '../splits/folds.ts';
import { calibrated } from './ensemble.ts';

export interface MemberPlan {
  learner: Learner;
  /** Original columns. */
  columns: number[];
  resampled: boolean;
  gridSearch: boolean;
}

export interface TrainedMember extends Pick<Learner, 'priorWeight'> {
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
export function calibrate(target: Target, scores: Float64Array, start?: Line): Line {
  const spread = standardDeviation(scores);
  // The prior is faint: it only keeps the slope finite where the score separates the classes.
  const prior = { slope: 0, precision: 0.05 * spread ** 2 };
  const line = spread > 1e-9 && fitLine(target.outcome, scores, { weights: target.weight, start, prior });
  return line && line.slope > 0 ? line : { intercept: logit(eventRate(target)), slope: 0 };
}

interface InnerFold {
  view: DatasetView;
  test: Int32Array;
  heldOut: Matrix;
  seed: number;
}

interface Trial extends Omit<TrainedMember, 'fitted'> {
  loss: number;
}

/** Each step of the folds' paths, with its out-of-fold scores and their loss once calibrated. */
function* trials(folds: InnerFold[], paths: Iterator<PathStep<object>>[], target: Target): Generator<Trial> {
  const { outcome, weight } = target;
  let previous: Line | undefined;
  for (let steps = paths.map((path) => path.next()); !steps[0].done; steps = paths.map((path) => path.next())) {
    const outOfFold = new Float64Array(outcome.length);
    folds.forEach(({ test }, fold) => {
      const { scores } = steps[fold].value as PathStep<object>;
      for (let index = 0; index < test.length; index++) outOfFold[test[index]] = scores[index];
    });
    const line = calibrate(target, outOfFold, previous);
    previous = line;
    const logOdds = outOfFold.map((value) => calibrated(line, value));
    yield { settings: steps[0].value.settings, outOfFold, loss: logLoss(outcome, logOdds, weight) };
  }
}

function bestBeforeStalling(steps: Iterable<Trial>): Trial {
  let best: Trial | undefined;
  let stalled = 0;
  for (const trial of steps) {
    if (!best || trial.loss < best.loss) [best, stalled] = [trial, 0];
    else if (++stalled >= PATH_PATIENCE) break;
  }
  return best as Trial;
}

function lowestLoss(all: Trial[]): Trial {
  return all.reduce((best, trial) => (trial.loss < best.loss ? trial : best));
}

/** Chooses a member's settings on inner folds, and fits it. Give every member the same `foldSeed`. */
export function trainMember(data: Dataset, plan: MemberPlan, foldSeed: number, random: Random): TrainedMember {
  const { learner, columns, resampled } = plan;
  const target = realTarget(data);
  const { outcome } = target;
  const count = outcome.length >= LARGE_TABLE.rows ? LARGE_TABLE.folds : INNER_FOLDS;
  const foldOfRow = assignFolds(outcome, data.groups, count, createRandom(foldSeed));
  const folds = Array.from({ length: count }, (_, fold): InnerFold => {
    const { train, test } = splitFold(foldOfRow, fold);
    const view = viewOf(data, { rows: train, columns, resampled });
    return { view, test, heldOut: matrixRows(data.expected ?? data.x, test), seed: random.seed() };
  });

  const grid = plan.gridSearch ? learner.grid : undefined;
  const pathOf = (settings: object, { view, heldOut, seed }: InnerFold): Iterator<PathStep<object>> =>
    learner.path && !grid
      ? learner.path(view, settings, createRandom(seed), heldOut)
      : [{ settings, scores: score(learner.fit(view, settings, createRandom(seed)), heldOut) }].values();
  const { settings, outOfFold } = lowestLoss(
    (grid ?? [{}]).map((point) => {
      const paths = folds.map((fold) => pathOf({ ...learner.defaults, ...point }, fold));
      return bestBeforeStalling(trials(folds, paths, target));
    }),
  );
  const fitted = learner.fit(viewOf(data, { columns, resampled }), settings, random);
  return { fitted, settings, outOfFold, priorWeight: learner.priorWeight };
}

import { type Dataset, type DatasetView, realTarget, viewOf } from '../core/dataset.ts';
import { type Matrix, matrixRows } from '../core/matrix.ts';
import { mean, range, sum } from '../core/numbers.ts';
import { createRandom, type Random } from '../core/random.ts';
import { thinView } from '../core/thin.ts';
import { type Fitted, readyToScore, score } from '../learners/fitted.ts';
import type { Learner, PathStep } from '../learners/learner.ts';
import { assignFolds, splitFold } from '../splits/folds.ts';
import { allDraws, eachDraw } from './draws.ts';
import type { Stacked } from './stacker.ts';
import { settle, type Trial } from './tuning.ts';

export interface MemberPlan {
  learner: Learner;
  /** Original columns. */
  columns: number[];
  resampled: boolean;
  gridSearch: boolean;
  /** A short trial has three inner folds, as a large table has, and the learner's lighter settings. */
  isTrial?: boolean;
  /** How often the inner folds are drawn. Default: once. */
  passes?: number;
  /** How many steps without gain end a path. */
  patience?: number;
  /** The most rows that one fit learns from. Default: all. */
  maxRows?: number;
}

export interface TrainedMember extends Trial, Omit<Stacked, 'logOdds'> {
  fitted: Fitted;
}

const INNER_FOLDS = { usual: 5, few: 3 };
// With this many patients, a fit on two thirds is as good a guide as one on four fifths.
const ROWS_FOR_FEW_FOLDS = 10_000;

interface InnerFold {
  view: DatasetView;
  test: Int32Array;
  heldOut: Matrix;
  seed: number;
}

/** What a member learns from, among some real rows or all. It does not see a column whose direction it cannot keep. */
export function memberView(
  data: Dataset,
  plan: Omit<MemberPlan, 'gridSearch'>,
  random: Random,
  rows?: Int32Array,
): DatasetView {
  const columns = plan.columns.filter((column) => plan.learner.keepsDirection || !data.columns[column].direction);
  const view = viewOf(data, {
    rows,
    columns,
    resampled: plan.resampled,
    timed: plan.learner.usesTiming && !plan.resampled,
  });
  return thinView(view, plan.maxRows ?? Number.POSITIVE_INFINITY, random);
}

/** A view without features has nothing to teach, and gives the same score to all. */
export function fitView(learner: Learner, view: DatasetView, settings: object, random: Random): Fitted {
  if (view.features.length > 0) return learner.fit(view, settings, random);
  return { kind: 'additive', intercept: 0, features: view.features, slopes: new Float64Array(), curves: [] };
}

function innerFoldsOf(data: Dataset, plan: MemberPlan, foldSeed: number, random: Random): InnerFold[] {
  const { outcome } = realTarget(data);
  const { passes = 1, isTrial } = plan;
  const innerFolds = isTrial || outcome.length >= ROWS_FOR_FEW_FOLDS ? INNER_FOLDS.few : INNER_FOLDS.usual;
  const folding = createRandom(foldSeed);
  const draws = plan.resampled ? [data] : eachDraw(data);
  return [...range(passes)].flatMap((pass) => {
    const foldOfRow = assignFolds(outcome, data.groups, innerFolds, folding);
    return Array.from(range(innerFolds), (fold): InnerFold => {
      const { train, test } = splitFold(foldOfRow, fold);
      const view = memberView(draws[pass % draws.length], plan, random, train);
      return { view, test, heldOut: matrixRows(data.expected ?? data.x, test), seed: random.seed() };
    });
  });
}

/** The folds' paths, step by step. A row's score is its mean over the passes. */
function* together(
  folds: InnerFold[],
  paths: Iterator<PathStep<object>>[],
  rows: number,
  passes: number,
): Generator<Trial> {
  for (let steps = paths.map((path) => path.next()); !steps[0].done; steps = paths.map((path) => path.next())) {
    const outOfFold = new Float64Array(rows);
    folds.forEach(({ test }, fold) => {
      const { scores } = steps[fold].value as PathStep<object>;
      for (let index = 0; index < test.length; index++) outOfFold[test[index]] += scores[index] / passes;
    });
    yield { settings: steps[0].value.settings, outOfFold };
  }
}

/**
 * The calibration comes from the inner fits. With more weight against the same penalty, the last fit's scores would
 * spread wider than theirs, and the mean risk would run high.
 */
function weighedLike(folds: InnerFold[], view: DatasetView): DatasetView {
  const factor = mean(folds.map((fold) => sum(fold.view.weight))) / sum(view.weight);
  return { ...view, weight: view.weight.map((weight) => weight * factor) };
}

/** Chooses a member's settings on inner folds, and fits it. Give every member the same `foldSeed`. */
export function trainMember(data: Dataset, plan: MemberPlan, foldSeed: number, random: Random): TrainedMember {
  const { learner, passes = 1 } = plan;
  const target = realTarget(data);
  const folds = innerFoldsOf(data, plan, foldSeed, random);
  const defaults = {
    ...learner.defaults,
    ...learner.forRows?.(target.outcome.length),
    ...(plan.isTrial && learner.onTrial),
  };
  const grid = plan.gridSearch ? learner.grid : undefined;
  const pathOf = (settings: object, { view, heldOut, seed }: InnerFold): Iterator<PathStep<object>> =>
    learner.path && !grid && view.features.length > 0
      ? learner.path(view, settings, createRandom(seed), heldOut)
      : [
          { settings, scores: score(readyToScore(fitView(learner, view, settings, createRandom(seed))), heldOut) },
        ].values();
  const { settings, outOfFold } = (grid ?? [{}])
    .map((point) => {
      const paths = folds.map((fold) => pathOf({ ...defaults, ...point }, fold));
      return settle(together(folds, paths, target.outcome.length, passes), target, plan.patience);
    })
    .reduce((best, trial) => (trial.loss < best.loss ? trial : best));
  const whole = memberView(plan.resampled ? data : allDraws(data), plan, random);
  const fitted = fitView(learner, learner.path ? weighedLike(folds, whole) : whole, settings, random);
  return { fitted, settings, outOfFold, priorWeight: learner.priorWeight, isResampled: plan.resampled };
}

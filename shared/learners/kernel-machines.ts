import { cellMeans, patientCells } from '../core/cells.ts';
import { byOutcome, type DatasetView, onePerPatient } from '../core/dataset.ts';
import type { Matrix } from '../core/matrix.ts';
import { range, sum } from '../core/numbers.ts';
import type { Random } from '../core/random.ts';
import { thinView } from '../core/thin.ts';
import type { Learner, PathStep } from './learner.ts';
import { kernelSums, mapFeatures } from './linear/nystrom.ts';
import { type LinearProblem, signsOf, solveLinear } from './linear/solver.ts';
import type { Kernel } from './scoring/kernel.ts';

export interface KernelSettings {
  loss: LinearProblem['loss'];
  /** C in libsvm. */
  cost: number;
  /** The kernel's gamma, as a multiple of scikit-learn's `scale`. */
  sharpness: number;
  /** The most centres that stand in for support vectors. */
  centres: number;
  /** Beyond this many rows, a sample is fitted. */
  maxRows: number;
}

const PATIENTS_PER_CENTRE = 300;
const ROWS_TO_CHOOSE_A_COST = 20_000;
const COSTS = [0.1, 0.3, 1, 3, 10, 30, 100];

/** The features in which no patient has a gap, if there are any. */
function completeFeatures({ data, features }: DatasetView): Int32Array {
  const withGaps = new Set(data.columns.flatMap((column) => (column.hasGaps ? column.features : [])));
  const complete = features.filter((feature) => !withGaps.has(feature));
  return complete.length > 0 ? complete : features;
}

/**
 * Averages of similar real patients with the same outcome, so that the model holds no patient's row. One changed
 * value can redraw every cell, so they are cut without chance, and not along imputed values.
 */
function chooseCentres(view: DatasetView, most: number): Matrix {
  const { data, rows, features } = view;
  const x = data.expected ?? data.x;
  const classes = byOutcome(onePerPatient(rows, data.groups), data.outcome).sort((a, b) => a.length - b.length);
  const axes = completeFeatures(view);
  const cellsOf = (patients: Int32Array, count: number): Int32Array[] => {
    const stride = Math.ceil(patients.length / (count * PATIENTS_PER_CENTRE));
    return patientCells(
      x,
      patients.filter((_, place) => place % stride === 0),
      axes,
      count,
    );
  };
  const rarer = cellsOf(classes[0], most >> 1);
  return cellMeans(x, [...rarer, ...cellsOf(classes[1], most - rarer.length)], features);
}

/** Maps the rows once, and returns a function that fits them at a cost, starting from its last answer. */
function startFitting(whole: DatasetView, settings: KernelSettings, random: Random): (cost: number) => Kernel {
  const view = thinView(whole, settings.maxRows, random);
  const centres = chooseCentres(whole, settings.centres);
  const count = centres.rows;
  const { columns, whitening, gamma } = mapFeatures({ ...view, x: view.data.x }, centres, settings.sharpness);
  const { loss } = settings;
  // A sample weighs as much as the whole, so that a cost means the same at any size of sample.
  const share = sum(view.weight) / sum(whole.weight);
  const signs = signsOf({ ...view, weight: view.weight.map((weight) => weight / share) });
  // Twice a hinge's margin is about the log-odds.
  const scale = loss === 'logistic' ? 1 : 2;
  let solution: Float64Array | undefined;
  return (cost) => {
    const penalties = new Float64Array(count + 1).fill(1 / cost, 0, count);
    solution = solveLinear({ loss, columns, signs, penalties, shifts: view.shifts }, solution);
    const weights = new Float64Array(count);
    for (let row = 0; row < count; row++) {
      for (let centre = 0; centre <= row; centre++)
        weights[centre] += scale * solution[row] * whitening[row * count + centre];
    }
    return { kind: 'kernel', intercept: scale * solution[count], features: view.features, centres, weights, gamma };
  };
}

/** An RBF support vector machine with the squared hinge loss, solved in the span of its centres. */
export const svm: Learner<KernelSettings> = {
  label: 'RBF support vector machine',
  learnsFrom: 'oversampled',
  defaults: { loss: 'squared-hinge', cost: 0.3, sharpness: 0.25, centres: 64, maxRows: 20_000 },
  onTrial: { centres: 24 },
  fit: (view, settings, random) => startFitting(view, settings, random)(settings.cost),
};

/** The same machine with the logistic loss. It adds the smooth interactions that splines and trees lack. */
export const kernelLogistic: Learner<KernelSettings> = {
  ...svm,
  label: 'Kernel logistic regression',
  learnsFrom: 'real',
  priorWeight: 1.5,
  usesTiming: true,
  defaults: { ...svm.defaults, loss: 'logistic', cost: 3, centres: 32, maxRows: 80_000 },
  *path(view, settings, random, heldOut): Iterator<PathStep<KernelSettings>> {
    const fitAt = startFitting(view, { ...settings, maxRows: ROWS_TO_CHOOSE_A_COST }, random);
    let sumsOf: ReturnType<typeof kernelSums> | undefined;
    for (const cost of COSTS) {
      const { intercept, centres, weights, gamma } = fitAt(cost);
      sumsOf ??= kernelSums({ x: heldOut, rows: range(heldOut.rows), features: view.features }, centres, gamma);
      yield {
        settings: { ...settings, cost },
        scores: new Float64Array(sumsOf(weights)).map((total) => intercept + total),
      };
    }
  },
};

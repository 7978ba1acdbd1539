import type { DatasetView } from '../core/dataset.ts';
import type { Matrix } from '../core/matrix.ts';
import { mean } from '../core/numbers.ts';
import type { Learner, PathStep } from './learner.ts';
import { signsOf, solveLinear } from './linear/solver.ts';
import { type Bend, bendAt, combine, splineBasis } from './linear/spline-basis.ts';
import { type Additive, scoreAdditive } from './scoring/additive.ts';

export interface LogisticSettings {
  /** The ridge penalty: 1/C in scikit-learn. */
  penalty: number;
  /** How much harder a spline's first bend is penalised than a straight line. `null` fits no splines. */
  stiffness: number | null;
}

const PENALTIES = [300, 100, 30, 10, 3, 1, 0.3, 0.1, 0.03];

function readFeature({ data, rows }: DatasetView, feature: number, source: Matrix): Float32Array {
  const values = new Float32Array(rows.length);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    values[index] = (row < source.rows ? source : data.x).values[row * source.width + feature];
  }
  return values;
}

/** Builds the design once, and returns a function that fits it with a penalty, starting from its last answer. */
function startFitting(view: DatasetView, stiffness: number | null): (penalty: number) => Additive {
  const { data, rows, features } = view;
  const numbers = new Set(data.columns.filter(({ kind }) => kind === 'number').map((column) => column.features[0]));
  // Random fills would flatten a slope, so lines take the best guesses. Curves could recognise those, so they do not.
  const splines = Array.from(stiffness === null ? [] : features, (feature, place) => ({ feature, place }))
    .filter(({ feature }) => numbers.has(feature))
    .map(({ feature, place }) => {
      const values = readFeature(view, feature, data.x);
      return { feature, place, values, ...splineBasis(values) };
    })
    .filter(({ bends }) => bends.length > 0);
  const bendPenalties = splines.flatMap(({ bends }) => bends.map((_, order) => (stiffness ?? 0) * (order + 1) ** 2));
  const relativePenalties = Float64Array.from([0, ...Array.from(features, () => 1), ...bendPenalties]);

  const signs = signsOf(view);
  const columns = new Float32Array(relativePenalties.length * signs.length).fill(1, 0, rows.length);
  let filled = signs.length;
  const centres = Array.from(features, (feature) => {
    const values = readFeature(view, feature, data.expected ?? data.x);
    const centre = mean(values);
    for (let index = 0; index < values.length; index++) columns[filled + index] = values[index] - centre;
    filled += signs.length;
    return centre;
  });
  for (const { values, knots, bends } of splines) {
    for (const bend of bends) {
      for (let index = 0; index < values.length; index++) columns[filled + index] = bendAt(bend, knots, values[index]);
      filled += signs.length;
    }
  }

  let latest: Float64Array | undefined;
  return (penalty) => {
    const penalties = relativePenalties.map((relative) => relative * penalty);
    const weights = solveLinear({ loss: 'logistic', columns, signs, penalties }, latest);
    latest = weights;
    const slopes = weights.slice(1, 1 + features.length);
    let intercept = slopes.reduce((total, slope, place) => total - slope * centres[place], weights[0]);
    let next = 1 + features.length;
    const curves = splines.map(({ feature, place, knots, bends }) => {
      const flat: Bend = { intercept: 0, slope: 0, weights: knots.map(() => 0) };
      const whole = bends.reduce((total, bend) => combine(total, 1, bend, weights[next++]), flat);
      intercept += whole.intercept;
      slopes[place] += whole.slope;
      return { feature, knots, weights: whole.weights };
    });
    return { kind: 'additive', intercept, features, slopes, curves };
  };
}

/** Plain logistic regression, as scikit-learn fits it by default. Every model is compared with it. */
export const logistic: Learner<LogisticSettings> = {
  label: 'Logistic regression',
  learnsFrom: 'real',
  priorWeight: 2,
  defaults: { penalty: 1, stiffness: null },
  fit: (view, { penalty, stiffness }) => startFitting(view, stiffness)(penalty),
};

export const ridge: Learner<LogisticSettings> = {
  ...logistic,
  label: 'Ridge logistic regression',
  *path(view, settings, _random, heldOut): Iterator<PathStep<LogisticSettings>> {
    const fitWith = startFitting(view, settings.stiffness);
    for (const penalty of PENALTIES)
      yield { settings: { ...settings, penalty }, scores: scoreAdditive(fitWith(penalty), heldOut) };
  },
};

export const splines: Learner<LogisticSettings> = {
  ...ridge,
  label: 'Ridge logistic regression with splines',
  defaults: { penalty: 3, stiffness: 3 },
};

import { type DatasetView, directionsOf } from '../core/dataset.ts';
import { where } from '../core/numbers.ts';
import type { Learner, PathStep } from './learner.ts';
import { type DesignSettings, designOf } from './linear/design.ts';
import { goesAgainst } from './linear/direction.ts';
import { signsOf, solveLinear } from './linear/solver.ts';
import { type Additive, scoreAdditive } from './scoring/additive.ts';

export interface LogisticSettings extends DesignSettings {
  /** The ridge penalty: 1/C in scikit-learn. */
  penalty: number;
}

const EXCLUDED = 1e9;
const PENALTIES = [1000, 300, 100, 30, 10, 3, 1, 0.3, 0.1, 0.03];
// What a column's penalties are multiplied by, each time that it goes against its direction: its curve is stiffened,
// then taken away, and at last so is its line.
const RESTRAINTS = [
  { line: 1, bends: 1 },
  { line: 1, bends: 8 },
  { line: 1, bends: 64 },
  { line: 1, bends: EXCLUDED },
  { line: EXCLUDED, bends: EXCLUDED },
];

/** Builds the design once, and returns a function that fits it with a penalty, starting from its last answer. */
function startFitting(view: DatasetView, settings: LogisticSettings): (penalty: number) => Additive {
  const design = designOf(view, settings);
  const directions = directionsOf(view);
  const signs = signsOf(view);
  let latest: Float64Array | undefined;
  return (penalty) => {
    const strikes = new Int32Array(view.features.length);
    for (;;) {
      const restraints = design.terms.map(({ place, part }) => RESTRAINTS[strikes[place]][part]);
      const penalties = Float64Array.of(0, ...design.terms.map((term, at) => penalty * term.penalty * restraints[at]));
      latest = solveLinear(
        { loss: 'logistic', columns: design.columns, signs, penalties, shifts: view.shifts },
        latest,
      );
      const fitted = design.additiveOf(latest.map((weight, at) => (restraints[at - 1] === EXCLUDED ? 0 : weight)));
      const contrary = where(directions.length, (place) => goesAgainst(fitted, place, directions[place]));
      if (contrary.length === 0) return fitted;
      for (const place of contrary) strikes[place]++;
    }
  };
}

/** Plain logistic regression, as scikit-learn fits it by default. Every model is compared with it. */
export const logistic: Learner<LogisticSettings> = {
  label: 'Logistic regression',
  learnsFrom: 'real',
  priorWeight: 2,
  keepsDirection: true,
  defaults: { penalty: 1, stiffness: null, standardise: false },
  fit: (view, settings) => startFitting(view, settings)(settings.penalty),
};

export const ridge: Learner<LogisticSettings> = {
  ...logistic,
  label: 'Ridge logistic regression',
  usesTiming: true,
  defaults: { ...logistic.defaults, standardise: true },
  *path(view, settings, _random, heldOut): Iterator<PathStep<LogisticSettings>> {
    const fitWith = startFitting(view, settings);
    for (const penalty of PENALTIES)
      yield { settings: { ...settings, penalty }, scores: scoreAdditive(fitWith(penalty), heldOut) };
  },
};

export const splines: Learner<LogisticSettings> = {
  ...ridge,
  label: 'Ridge logistic regression with splines',
  defaults: { penalty: 3, stiffness: 5, standardise: true },
};

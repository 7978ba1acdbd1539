import { byOutcome } from '../core/dataset.ts';
import { matrixRows } from '../core/matrix.ts';
import { logit, mean, standardDeviation } from '../core/numbers.ts';
import type { Learner } from './learner.ts';
import type { Quadratic } from './scoring/quadratic.ts';

export interface NaiveBayesSettings {
  /** This share of the largest variance is added to every variance: `var_smoothing` in scikit-learn. */
  smoothing: number;
}

/** Takes each feature as normal within each class, and independent of the others. */
export const naiveBayes: Learner<NaiveBayesSettings> = {
  label: 'Gaussian naive Bayes',
  learnsFrom: 'oversampled',
  // With scikit-learn's 1e-9, a flag that no event has would outvote every other column a million times over.
  defaults: { smoothing: 0.05 },
  fit({ data, rows, features, eventWeight }, { smoothing }): Quadratic {
    const moments = (of: Int32Array): { centre: number; variance: number }[] =>
      Array.from(features, (feature) => {
        const { values } = matrixRows(data.x, of, [feature]);
        return { centre: mean(values), variance: standardDeviation(values) ** 2 };
      });
    const classes = byOutcome(rows, data.outcome);
    const eventMass = classes[1].length * eventWeight;
    const floor = smoothing * (Math.max(...moments(rows).map(({ variance }) => variance)) || 1);
    const [slopes, squares] = [new Float64Array(features.length), new Float64Array(features.length)];
    let intercept = logit(eventMass / (eventMass + classes[0].length));
    if (classes.some(({ length }) => length === 0)) return { kind: 'quadratic', intercept, features, slopes, squares };

    // The terms of each log density, as a polynomial in the value.
    const [others, events] = classes.map((own) =>
      moments(own).map(({ centre, variance }) => {
        const precision = 1 / (variance + floor);
        return { level: (Math.log(precision) - precision * centre ** 2) / 2, slope: precision * centre, precision };
      }),
    );
    events.forEach((event, place) => {
      intercept += event.level - others[place].level;
      slopes[place] = event.slope - others[place].slope;
      squares[place] = (others[place].precision - event.precision) / 2;
    });
    return { kind: 'quadratic', intercept, features, slopes, squares };
  },
};

import { byOutcome, type DatasetView, narrowView } from '../core/dataset.ts';
import { matrixRows } from '../core/matrix.ts';
import { logit, mean, range, standardDeviation } from '../core/numbers.ts';
import { eventRate } from '../core/target.ts';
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
  fit(view, { smoothing }): Quadratic {
    const { data, features, outcome } = view;
    const moments = ({ rows, weight }: DatasetView): { centre: number; variance: number }[] =>
      Array.from(features, (feature) => {
        const { values } = matrixRows(data.x, rows, [feature]);
        return { centre: mean(values, weight), variance: standardDeviation(values, weight) ** 2 };
      });
    const classes = byOutcome(range(outcome.length), outcome).map((places) => narrowView(view, places));
    const floor = smoothing * (Math.max(...moments(view).map(({ variance }) => variance)) || 1);
    const [slopes, squares] = [new Float64Array(features.length), new Float64Array(features.length)];
    let intercept = logit(eventRate(view));
    if (classes.some(({ rows }) => rows.length === 0))
      return { kind: 'quadratic', intercept, features, slopes, squares };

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

import type { Matrix } from '../core/matrix.ts';
import { logit, sigmoid, sum } from '../core/numbers.ts';
import { logOddsOf } from '../ensemble/ensemble.ts';
import { effectOf, featuresOf, prepareRows } from '../prepare/preparation.ts';
import { type Average, decisiveFields, varianceOfGap } from './gaps/average.ts';
import { type Averaged, type Averager, createAverager } from './gaps/averager.ts';
import { interactingSlope, squaredErrors, type Uncertainty } from './intervals/uncertainty.ts';
import type { Assessment, Scorer, TrainedModel } from './model.ts';
import { adjusted, UNCHANGED } from './recalibration.ts';

export type ScoringParts = Pick<
  TrainedModel,
  'preparation' | 'ensemble' | 'threshold' | 'gaps' | 'uncertainty' | 'recalibration'
>;

/** Standard deviations to each side, for 95%. */
const REACH = 1.96;
const NO_FIELDS: readonly number[] = [];

/** Without `gaps`, as in format 1, a missing value is scored at the imputer's best guess. */
function averagerOf({ preparation, gaps }: ScoringParts, score: (x: Matrix) => Float64Array): Averager {
  if (gaps) return createAverager(preparation, gaps, score);
  const guess: Averager['guess'] = (columns) => ({ x: prepareRows(preparation, columns), guesses: [] });
  return {
    guess,
    average(columns) {
      const guessed = guess(columns);
      return { ...guessed, logOdds: score(guessed.x), averages: [] };
    },
  };
}

/** What a row's gaps leave open: by the ensemble, and by interactions that the regression sees and it may not. */
function varianceOfGaps(uncertainty: Uncertainty, { gaps, variance }: Average, x: Matrix, row: number): number {
  let total = variance;
  for (const { blank, belief } of gaps) {
    if (!uncertainty.interacting.includes(blank.features[0])) continue;
    const slope = blank.loading * interactingSlope(uncertainty, blank.features[0], x.values, row * x.width);
    total += slope * slope * belief.positionVariance;
  }
  return total;
}

export function createScorer(parts: ScoringParts): Scorer {
  const { preparation, ensemble, threshold, uncertainty, recalibration = UNCHANGED } = parts;
  const averager = averagerOf(parts, (x) => logOddsOf(ensemble, x));
  const levelEffects = preparation.encodings.map(effectOf);
  const cut = (logit(threshold) - recalibration.intercept) / recalibration.slope;
  const riskAt = (logOdds: number): number => sigmoid(adjusted(recalibration, logOdds));

  function risksOf({ logOdds, averages }: Averaged): Float64Array {
    const risks = new Float64Array(logOdds.length);
    for (let row = 0; row < risks.length; row++) {
      const average = averages[row];
      risks[row] = riskAt(average ? logit(average.risk) : logOdds[row]);
    }
    return risks;
  }

  function intervalsOf(
    known: Uncertainty,
    columns: ArrayLike<number>[],
    averaged: Averaged,
    risk: Float64Array,
  ): Pick<Assessment, 'low' | 'high'> {
    const { x, logOdds, averages } = averaged;
    const variances = squaredErrors(known, x, logOdds);
    levelEffects.forEach((effect, field) => {
      for (let row = 0; effect && row < x.rows; row++) variances[row] += effect.variances[columns[field][row]] ?? 0;
    });
    const [low, high] = [new Float64Array(x.rows), new Float64Array(x.rows)];
    for (let row = 0; row < x.rows; row++) {
      const average = averages[row];
      const centre = average?.mean ?? logOdds[row];
      const reach = REACH * Math.sqrt(variances[row] + (average ? varianceOfGaps(known, average, x, row) : 0));
      low[row] = Math.min(risk[row], riskAt(centre - reach));
      high[row] = Math.max(risk[row], riskAt(centre + reach));
    }
    return { low, high };
  }

  function assess(columns: ArrayLike<number>[]): Assessment {
    const averaged = averager.average(columns);
    const risk = risksOf(averaged);
    const flagHangsOn = new Array<readonly number[]>(risk.length).fill(NO_FIELDS);
    averaged.averages.forEach((average, row) => {
      if (average) flagHangsOn[row] = decisiveFields(average, cut);
    });
    const interval = uncertainty ? intervalsOf(uncertainty, columns, averaged, risk) : { low: null, high: null };
    return { risk, ...interval, flagHangsOn };
  }

  function prepareOne(values: Float64Array): ReturnType<Scorer['prepareOne']> {
    const averaged = averager.average(Array.from(values, (value) => [value]));
    const added = risksOf(averaged)[0] - riskAt(averaged.logOdds[0]);
    const gaps = averaged.averages[0]?.gaps ?? [];
    const total = sum(gaps.map(varianceOfGap));
    const additions = new Float64Array(values.length);
    if (total > 0) for (const gap of gaps) additions[gap.field] = (added * varianceOfGap(gap)) / total;
    return { features: averaged.x.values, additions };
  }

  return {
    assess,
    prepareOne,
    risks: (columns) => risksOf(averager.average(columns)),
    prepare: (columns) => averager.guess(columns).x,
    risksOfFeatures: (features) => logOddsOf(ensemble, features).map(riskAt),
    featuresOfField: preparation.encodings.map(featuresOf),
  };
}

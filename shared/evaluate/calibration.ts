import { fitLine } from '../core/line.ts';
import { logit, mean, sigmoid, standardDeviation, sum } from '../core/numbers.ts';
import type { Target } from '../core/target.ts';
import { type Draws, measure, measureByInfluence, type Resamples, sumByCell } from './bootstrap.ts';

export function logOddsOf(risk: Float64Array): Float64Array {
  return risk.map((value) => logit(value));
}

/** Whether an event scores below some non-event, and another above. Equal risks fail, and so do those that part the classes. */
function classesOverlap({ outcome, weight }: Target, scores: Float64Array): boolean {
  const lowest = [Infinity, Infinity];
  const highest = [-Infinity, -Infinity];
  for (let row = 0; row < scores.length; row++) {
    if (weight[row] === 0) continue;
    lowest[outcome[row]] = Math.min(lowest[outcome[row]], scores[row]);
    highest[outcome[row]] = Math.max(highest[outcome[row]], scores[row]);
  }
  return lowest[1] < highest[0] && lowest[0] < highest[1];
}

/** The slope of a logistic regression of the outcome on the risk's log-odds. NaN where no slope fits best. */
export function measureSlope(target: Target, risk: Float64Array, resamples: Resamples): Draws {
  const { outcome, weight } = target;
  const logOdds = logOddsOf(risk);
  if (!classesOverlap(target, logOdds)) return { value: Number.NaN, resampled: new Float64Array() };
  const { intercept, slope } = fitLine(outcome, logOdds, { weights: weight, start: { intercept: 0, slope: 1 } });
  const fitted = logOdds.map((value) => sigmoid(intercept + slope * value));
  const information = fitted.map((chance, row) => weight[row] * chance * (1 - chance));
  const centre = mean(logOdds, information);
  const spread = sum(information) * standardDeviation(logOdds, information) ** 2;
  const influence = fitted.map(
    (chance, row) => (weight[row] * (outcome[row] - chance) * (logOdds[row] - centre)) / spread,
  );
  return measureByInfluence(slope, influence, resamples);
}

/** The Brier score, and the events observed over the events that the risks add up to. */
export function measureFit({ outcome, weight }: Target, risk: Float64Array, resamples: Resamples): Draws[] {
  const [squares, risks] = [new Float64Array(risk.length), new Float64Array(risk.length)];
  for (let row = 0; row < risk.length; row++) {
    squares[row] = weight[row] * (outcome[row] - risk[row]) ** 2;
    risks[row] = weight[row] * risk[row];
  }
  const sums = [
    ...sumByCell(resamples, weight, 2, new Int32Array(outcome)),
    ...sumByCell(resamples, squares),
    ...sumByCell(resamples, risks),
  ];
  return measure(sums, ([others, events, squared, expected]) => [squared / (others + events), events / expected]);
}

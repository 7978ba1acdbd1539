import { fitLine } from '../core/line.ts';
import { logit, range } from '../core/numbers.ts';
import type { Target } from '../core/target.ts';
import { centredOn, type Draws, measure, type Resamples, type Sums, sumByCell } from './bootstrap.ts';

const BINS = 48;

/** Rows of one outcome and nearly one risk. A resample refits on these few cells, not on every row. */
export interface RiskCells {
  outcome: Int32Array;
  logOdds: Float64Array;
  risk: Float64Array;
  weights: Sums[];
}

export function logOddsOf(risk: Float64Array): Float64Array {
  return risk.map((value) => logit(value));
}

export function riskCells(target: Target, risk: Float64Array, logOdds: Float64Array, resamples: Resamples): RiskCells {
  const { outcome, weight } = target;
  let [lowest, highest] = [Infinity, -Infinity];
  for (let row = 0; row < risk.length; row++) {
    lowest = Math.min(lowest, logOdds[row]);
    highest = Math.max(highest, logOdds[row]);
  }
  const width = (highest - lowest) / BINS || 1;
  const cellOfRow = new Int32Array(risk.length);
  const [logOddsSums, riskSums] = [new Float64Array(2 * BINS), new Float64Array(2 * BINS)];
  for (let row = 0; row < risk.length; row++) {
    const cell = 2 * Math.min(BINS - 1, Math.floor((logOdds[row] - lowest) / width)) + outcome[row];
    cellOfRow[row] = cell;
    logOddsSums[cell] += weight[row] * logOdds[row];
    riskSums[cell] += weight[row] * risk[row];
  }
  const weights = sumByCell(resamples, weight, 2 * BINS, cellOfRow);
  const means = (sums: Float64Array): Float64Array => sums.map((total, cell) => total / (weights[cell][0] || 1));
  return {
    outcome: range(2 * BINS).map((cell) => cell % 2),
    logOdds: means(logOddsSums),
    risk: means(riskSums),
    weights,
  };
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
  const cells = riskCells(target, risk, logOdds, resamples);
  const near = fitLine(cells.outcome, cells.logOdds, { weights: cells.weights.map(([own]) => own) });
  const { slope } = fitLine(outcome, logOdds, { weights: weight, start: near });
  const [binned] = measure(cells.weights, (weights) => [
    fitLine(cells.outcome, cells.logOdds, { weights, start: near }).slope,
  ]);
  return centredOn(slope, binned);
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

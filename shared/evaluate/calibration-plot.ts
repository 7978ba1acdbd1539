import { clamp, logit, quantile, range, standardDeviation, sum } from '../core/numbers.ts';
import type { Target } from '../core/target.ts';
import { fewer, measure, type Resamples, type Sums, sumByCell } from './bootstrap.ts';
import { logOddsOf } from './calibration.ts';
import { isHidden, MIN_PATIENTS, rounded, roundedCount, shownRate } from './disclosure.ts';
import { type CurvePoint, curve, interval } from './intervals.ts';
import { cellsByRisk } from './ladder.ts';
import type { Scored } from './scored.ts';

const CURVE_POINTS = 25;
const MAX_GROUPS = 10;
const BINS = 48;

/** Rows of one outcome and nearly one risk. A resample is smoothed on these few cells, not on every row. */
interface RiskCells {
  outcome: Int32Array;
  logOdds: Float64Array;
  risk: Float64Array;
  weights: Sums[];
}

function riskCells(target: Target, risk: Float64Array, logOdds: Float64Array, resamples: Resamples): RiskCells {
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

/** Edges that cut the sorted risks into equal parts, less those that would leave a group with a count to hide. */
export function riskGroupEdges(scored: Scored, sorted: Float64Array, parts: number): number[] {
  const cuts = Array.from(range(parts - 1), (cut) => sorted[Math.floor(((cut + 1) * sorted.length) / parts)]);
  const weights = new Float64Array(2 * parts);
  cellsByRisk(scored.outcome, scored.risk, cuts).forEach((cell, row) => {
    weights[cell] += scored.weight[row];
  });
  const canShow = (from: number, to: number): boolean =>
    [0, 1].every(
      (outcome) => !isHidden(sum(weights.slice(2 * from, 2 * to).filter((_, cell) => cell % 2 === outcome))),
    );
  const edges: number[] = [];
  for (let from = 0, to = 1; to < parts; to++) {
    if (!canShow(from, to) || !canShow(to, parts)) continue;
    edges.push(cuts[to - 1]);
    from = to;
  }
  return edges;
}

/** The event rate against the mean risk in tenths of the patients, joined where their counts are small. */
export function calibrationGroups(scored: Scored, sorted: Float64Array, resamples: Resamples): CurvePoint[] {
  const { outcome, weight, risk } = scored;
  const edges = riskGroupEdges(scored, sorted, MAX_GROUPS);
  const cellOfRow = cellsByRisk(outcome, risk, edges);
  const cells = 2 * (edges.length + 1);
  const weights = sumByCell(resamples, weight, cells, cellOfRow);
  const weightedRisks = risk.map((value, row) => weight[row] * value);
  const risks = sumByCell(fewer(resamples, 0), weightedRisks, cells, cellOfRow);
  return [...range(edges.length + 1)].flatMap((group) => {
    const own = weights.slice(2 * group, 2 * group + 2);
    const [[others], [events]] = own;
    if (isHidden(others) || isHidden(events)) return [];
    const [rate] = measure(own, (totals) => [totals[1] / (totals[0] + totals[1])]);
    const shown = shownRate(interval(rate), roundedCount(events) / (roundedCount(others) + roundedCount(events)));
    const meanRisk = (risks[2 * group][0] + risks[2 * group + 1][0]) / (others + events);
    return shown ? [{ x: rounded(meanRisk), ...shown }] : [];
  });
}

/** The event rate against the risk, smoothed by local lines. It stops short of the ten most extreme patients. */
export function calibrationCurve(
  scored: Scored,
  sorted: Float64Array,
  patients: number,
  resamples: Resamples,
): CurvePoint[] {
  const tail = clamp(MIN_PATIENTS / patients, 0.005, 0.5);
  const [from, to] = [quantile(sorted, tail), quantile(sorted, 1 - tail)];
  if (!(from < to)) return [];
  const logOdds = logOddsOf(scored.risk);
  const cells = riskCells(scored, scored.risk, logOdds, resamples);
  // Silverman's rate, widened: a yes/no outcome is noisy, and a local line has no bias on a calibrated model.
  const bandwidth = 2 * standardDeviation(logOdds, scored.weight) * patients ** -0.2;
  const risks = Array.from(range(CURVE_POINTS), (point) => from + ((to - from) * point) / (CURVE_POINTS - 1));
  const kernels = risks.map((at) =>
    cells.logOdds.map((cell) => Math.exp(-(((cell - logit(at)) / bandwidth) ** 2) / 2)),
  );
  const heights = measure(cells.weights, (weights) =>
    risks.map((at, point) => localLine(cells, weights, kernels[point], at)),
  );
  return curve(risks, heights);
}

function localLine({ outcome, risk }: RiskCells, weights: Float64Array, kernel: Float64Array, at: number): number {
  let total = 0;
  let sumX = 0;
  let sumXX = 0;
  let sumY = 0;
  let sumXY = 0;
  for (let cell = 0; cell < weights.length; cell++) {
    const weight = weights[cell] * kernel[cell];
    const x = risk[cell] - at;
    total += weight;
    sumX += weight * x;
    sumXX += weight * x * x;
    sumY += weight * outcome[cell];
    sumXY += weight * x * outcome[cell];
  }
  const spread = total * sumXX - sumX * sumX;
  return clamp(spread > 1e-9 * total * sumXX ? (sumXX * sumY - sumX * sumXY) / spread : sumY / total, 0, 1);
}

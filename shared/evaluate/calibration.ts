import { fitLine } from '../core/line.ts';
import { clamp, logit, mean, quantile, range, standardDeviation, take, where } from '../core/numbers.ts';
import { type Draws, edgesReached, measure, type Resamples, tally, type Weights } from './bootstrap.ts';
import { FEWEST_PATIENTS } from './disclosure.ts';
import { type CurvePoint, curve } from './ranking.ts';

const BINS = 48;
const CURVE_POINTS = 25;
const MOST_GROUPS = 10;

/** Rows of one outcome and nearly one risk. A resample refits on these few cells, not on every row. */
interface Cells {
  outcome: Int32Array;
  logOdds: Float64Array;
  risk: Float64Array;
  count(weights: Weights): Int32Array;
}

function cellsOf(outcome: Uint8Array, risk: Float64Array, logOdds: Float64Array): Cells {
  const lowest = logOdds.reduce((a, b) => Math.min(a, b));
  const width = (logOdds.reduce((a, b) => Math.max(a, b)) - lowest) / BINS || 1;
  const cellOf = (row: number): number =>
    2 * Math.min(BINS - 1, Math.floor((logOdds[row] - lowest) / width)) + outcome[row];
  const [sizes, logOddsSums, riskSums] = [0, 0, 0].map(() => new Float64Array(2 * BINS));
  for (let row = 0; row < outcome.length; row++) {
    const cell = cellOf(row);
    sizes[cell]++;
    logOddsSums[cell] += logOdds[row];
    riskSums[cell] += risk[row];
  }
  const means = (sums: Float64Array): Float64Array => sums.map((total, cell) => total / (sizes[cell] || 1));
  return {
    outcome: range(2 * BINS).map((cell) => cell % 2),
    logOdds: means(logOddsSums),
    risk: means(riskSums),
    count: tally(outcome.length, 2 * BINS, cellOf),
  };
}

/** The slope of a logistic regression of the outcome on the risk's log-odds. Undefined where all risks are equal. */
export function measureSlope(outcome: Uint8Array, risk: Float64Array, resamples: Resamples): Draws {
  if (risk.every((value) => value === risk[0])) return { value: Number.NaN, resampled: new Float64Array() };
  const logOdds = risk.map((value) => logit(value));
  const start = fitLine(outcome, logOdds);
  const cells = cellsOf(outcome, risk, logOdds);
  const [binned] = measure(
    (weights) => [fitLine(cells.outcome, cells.logOdds, { weights: cells.count(weights), start }).slope],
    resamples,
  );
  // The cells give the spread; the centre is the fit on every row.
  return { value: start.slope, resampled: binned.resampled.map((slope) => slope + start.slope - binned.value) };
}

/** The Brier score, and the events observed over the events that the risks add up to. */
export function measureFit(
  outcome: Uint8Array,
  risk: Float64Array,
  resamples: Resamples,
): { brier: Draws; observedToExpected: Draws } {
  const squares = risk.map((value, row) => (outcome[row] - value) ** 2);
  const [brier, observedToExpected] = measure((weights) => errors(outcome, risk, squares, weights), resamples);
  return { brier, observedToExpected };
}

function errors(outcome: Uint8Array, risk: Float64Array, squares: Float64Array, weights: Weights): number[] {
  let rows = 0;
  let observed = 0;
  let expected = 0;
  let squared = 0;
  for (let row = 0; row < outcome.length; row++) {
    const weight = weights[row];
    rows = (rows + weight) | 0;
    observed = (observed + Math.imul(weight, outcome[row])) | 0;
    expected += weight * risk[row];
    squared += weight * squares[row];
  }
  return [squared / rows, observed / expected];
}

/** The event rate against the mean risk in up to ten groups of equal size. Equal risks stay in one group. */
export function calibrationGroups(
  { outcome, risk }: { outcome: Uint8Array; risk: Float64Array },
  patients: number,
  resamples: Resamples,
): CurvePoint[] {
  const sorted = risk.toSorted();
  const wanted = clamp(Math.floor(patients / (3 * FEWEST_PATIENTS)), 1, MOST_GROUPS);
  const fewestRows = (FEWEST_PATIENTS * risk.length) / patients;
  const edges: number[] = [];
  for (let group = 1, taken = 0; group < wanted; group++) {
    const edge = sorted[Math.floor((group * sorted.length) / wanted)];
    const below = sorted.indexOf(edge);
    if (below - taken < fewestRows) continue;
    edges.push(edge);
    taken = below;
  }
  const groupOf = Uint8Array.from(risk, (value) => edgesReached(edges, value));
  const groups = [...range(edges.length + 1)];
  const count = tally(risk.length, 2 * groups.length, (row) => 2 * groupOf[row] + outcome[row]);
  const rates = measure((weights) => {
    const counts = count(weights);
    return groups.map((group) => counts[2 * group + 1] / (counts[2 * group] + counts[2 * group + 1]));
  }, resamples);
  const rowsOf = (group: number): Int32Array => where(risk.length, (row) => groupOf[row] === group);
  return curve(
    groups.map((group) => mean(take(risk, rowsOf(group)))),
    rates,
  );
}

/** The event rate against the risk, smoothed by local lines. It stops short of the ten most extreme patients. */
export function calibrationCurve(
  { outcome, risk }: { outcome: Uint8Array; risk: Float64Array },
  patients: number,
  resamples: Resamples,
): CurvePoint[] {
  const sorted = risk.toSorted();
  const tail = clamp(FEWEST_PATIENTS / patients, 0.005, 0.5);
  const [from, to] = [quantile(sorted, tail), quantile(sorted, 1 - tail)];
  if (!(from < to)) return [];
  const logOdds = risk.map((value) => logit(value));
  const cells = cellsOf(outcome, risk, logOdds);
  // Silverman's rate, widened: a yes/no outcome is noisy, and a local line has no bias on a calibrated model.
  const bandwidth = 2 * standardDeviation(logOdds) * patients ** -0.2;
  const risks = Array.from(range(CURVE_POINTS), (point) => from + ((to - from) * point) / (CURVE_POINTS - 1));
  const kernels = risks.map((at) =>
    cells.logOdds.map((cell) => Math.exp(-(((cell - logit(at)) / bandwidth) ** 2) / 2)),
  );
  const heights = measure((weights) => {
    const counts = cells.count(weights);
    return risks.map((at, point) => localLine(cells, counts, kernels[point], at));
  }, resamples);
  return curve(risks, heights);
}

function localLine({ outcome, risk }: Cells, counts: Int32Array, kernel: Float64Array, at: number): number {
  let total = 0;
  let sumX = 0;
  let sumXX = 0;
  let sumY = 0;
  let sumXY = 0;
  for (let cell = 0; cell < counts.length; cell++) {
    const weight = counts[cell] * kernel[cell];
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

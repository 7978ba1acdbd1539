import { range, take } from '../core/numbers.ts';
import { type Target, targetRows } from '../core/target.ts';
import { centredOn, type Draws, measure, measureByInfluence, type Resamples, sumByCell } from './bootstrap.ts';
import { type CurvePoint, curve, type Point } from './intervals.ts';
import { type Corners, cornersOf, edgesReached, ladderOf, turnsOf } from './ladder.ts';
import { evenRows, groupLimit, rowsByPart } from './scored.ts';

// The curves are steepest at their start, so the grid is finest there. It is fixed, so no point shows a patient's score.
const GRID = [0, 0.005, 0.01, 0.02, 0.03, 0.04, ...Array.from({ length: 39 }, (_, step) => (step + 2) / 40)];
const RECALLS = GRID.filter((share) => share >= 0.05);
const MAX_BAND_TURNS = 64;
// In a larger fold, the few rows between two marks tie, which moves an AUC by about a millionth.
const MAX_RANK_MARKS = 8192;

/** The share of a class that lies above a step, with half of what is on it. */
function shareAbove(running: Float64Array, step: number): number {
  return (running[step] + running[step + 1]) / (2 * running[running.length - 1]);
}

/** Each score as the share of its own model's non-events that it outranks, so that unlike models can be pooled. */
export function ranksWithin(models: Int32Array, target: Target, scores: Float64Array): Float64Array {
  const ranks = new Float64Array(scores.length);
  for (const rows of rowsByPart(models, groupLimit(models))) {
    const [own, ownScores] = [targetRows(target, rows), take(scores, rows)];
    const marks = evenRows(rows.length, MAX_RANK_MARKS);
    const turns = turnsOf(targetRows(own, marks), take(ownScores, marks), 0);
    const { cellOfRow, corners } = ladderOf(own, ownScores, turns);
    const hasOthers = corners.falseAlarms.at(-1) !== 0;
    for (let place = 0; place < rows.length; place++) {
      ranks[rows[place]] = hasOthers ? 1 - shareAbove(corners.falseAlarms, cellOfRow[place] >> 1) : 0.5;
    }
  }
  return ranks;
}

/** `ofCell` is the influence of one unit of weight in each cell. */
function drawsOf(
  value: number,
  ofCell: Float64Array,
  cellOfRow: Int32Array,
  target: Target,
  resamples: Resamples,
): Draws {
  const influence = new Float64Array(cellOfRow.length);
  for (let row = 0; row < influence.length; row++) influence[row] = target.weight[row] * ofCell[cellOfRow[row]];
  return measureByInfluence(value, influence, resamples);
}

function areaUnder({ caught, falseAlarms }: Corners): number {
  const steps = caught.length - 1;
  let area = 0;
  for (let step = 0; step < steps; step++)
    area += (falseAlarms[step + 1] - falseAlarms[step]) * shareAbove(caught, step);
  return area / falseAlarms[steps];
}

export function aucOf(target: Target, scores: Float64Array): number {
  return areaUnder(ladderOf(target, scores).corners);
}

/** The AUC as scikit-learn defines it. A row's influence is that of DeLong and others (Biometrics 1988;44:837). */
export function measureAuc(target: Target, scores: Float64Array, resamples: Resamples): Draws {
  const { cellOfRow, corners } = ladderOf(target, scores);
  const { caught, falseAlarms } = corners;
  const steps = caught.length - 1;
  const auc = areaUnder(corners);
  const influence = new Float64Array(2 * steps);
  for (let step = 0; step < steps; step++) {
    influence[2 * step] = (shareAbove(caught, step) - auc) / falseAlarms[steps];
    influence[2 * step + 1] = (1 - shareAbove(falseAlarms, step) - auc) / caught[steps];
  }
  return drawsOf(auc, influence, cellOfRow, target, resamples);
}

/** The average precision as scikit-learn defines it. A row sways the precision at every event that it outranks. */
export function measureAveragePrecision(target: Target, scores: Float64Array, resamples: Resamples): Draws {
  const { cellOfRow, corners } = ladderOf(target, scores);
  const { caught, falseAlarms } = corners;
  const steps = caught.length - 1;
  const events = caught[steps];
  const influence = new Float64Array(2 * steps);
  let [average, raised, lowered] = [0, 0, 0];
  for (let step = steps - 1; step >= 0; step--) {
    const gained = (caught[step + 1] - caught[step]) / events;
    const flagged = caught[step + 1] + falseAlarms[step + 1];
    if (flagged === 0) break;
    const precision = caught[step + 1] / flagged;
    average += gained * precision;
    raised += (gained * (1 - precision)) / flagged;
    lowered += (gained * precision) / flagged;
    influence[2 * step] = -lowered;
    influence[2 * step + 1] = raised + precision / events;
  }
  for (let step = 0; step < steps; step++) influence[2 * step + 1] -= average / events;
  return drawsOf(average, influence, cellOfRow, target, resamples);
}

function sensitivities({ caught, falseAlarms }: Corners): number[] {
  const last = caught.length - 1;
  return GRID.map((share) => {
    const wanted = share * falseAlarms[last];
    const before = edgesReached(falseAlarms, wanted) - 1;
    if (before === last) return caught[last] / caught[last];
    const along = (wanted - falseAlarms[before]) / (falseAlarms[before + 1] - falseAlarms[before]);
    return (caught[before] + along * (caught[before + 1] - caught[before])) / caught[last];
  });
}

function precisions({ caught, falseAlarms }: Corners): number[] {
  return RECALLS.map((share) => {
    const corner = edgesReached(caught, (share - 1e-12) * caught[caught.length - 1]);
    return caught[corner] / (caught[corner] + falseAlarms[corner]);
  });
}

interface Shape {
  xs: number[];
  heights(corners: Corners): number[];
}

/** Sensitivity against 1 - specificity. */
export const ROC: Shape = { xs: GRID, heights: sensitivities };
/** Precision against recall. */
export const PRECISION_RECALL: Shape = { xs: RECALLS, heights: precisions };

export function lineOf({ xs, heights }: Shape, target: Target, scores: Float64Array): Point[] {
  return heights(ladderOf(target, scores).corners).map((value, point) => ({ x: xs[point], value }));
}

/** The line is exact. Its band comes from a curve with fewer turns, whose resamples cost little. */
export function bandOf(shape: Shape, target: Target, scores: Float64Array, resamples: Resamples): CurvePoint[] {
  const turns = turnsOf(target, scores, 1);
  const kept = Math.min(turns.length, MAX_BAND_TURNS);
  const places = range(kept).map((turn) => Math.round((turn * (turns.length - 1)) / Math.max(1, kept - 1)));
  const { cellOfRow, cells } = ladderOf(target, scores, take(turns, places));
  const sums = sumByCell(resamples, target.weight, cells, cellOfRow);
  const coarse = measure(sums, (totals) => shape.heights(cornersOf(totals)));
  const heights = lineOf(shape, target, scores).map(({ value }, point) => centredOn(value, coarse[point]));
  const points = curve(shape.xs, heights);
  return points.map((point) => ({ ...point, low: Math.max(0, point.low), high: Math.min(1, point.high) }));
}

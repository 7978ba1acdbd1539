import type { Estimate } from '../results/summary.ts';
import { type Draws, edgesReached, interval, measure, type Resamples, tally, type Weights } from './bootstrap.ts';

/** A point of a curve, with the 95% interval of its height. */
export interface CurvePoint extends Estimate {
  x: number;
}

/** The corners of the ROC curve, from the highest score down, as running counts. */
interface Corners {
  caught: Float64Array;
  falseAlarms: Float64Array;
}

// The curves are steepest at their start, so the grid is finest there.
const GRID = [0, 0.005, 0.01, 0.02, 0.03, 0.04, ...Array.from({ length: 39 }, (_, step) => (step + 2) / 40)];

/** The curve turns only at an event's score, so all non-events between two such scores share a cell. */
function corners(outcome: Uint8Array, scores: Float64Array): (weights: Weights) => Corners {
  const turns = Float64Array.from(new Set(scores.filter((_, row) => outcome[row] === 1))).sort();
  const cells = 2 * turns.length + 1;
  const count = tally(outcome.length, 2 * cells, (row) => {
    const reached = edgesReached(turns, scores[row]);
    const onTurn = reached > 0 && turns[reached - 1] === scores[row];
    return 2 * (2 * (turns.length - reached) + Number(onTurn)) + outcome[row];
  });
  const [caught, falseAlarms] = [new Float64Array(cells + 1), new Float64Array(cells + 1)];
  return (weights) => {
    const counts = count(weights);
    for (let cell = 0; cell < cells; cell++) {
      falseAlarms[cell + 1] = falseAlarms[cell] + counts[2 * cell];
      caught[cell + 1] = caught[cell] + counts[2 * cell + 1];
    }
    return { caught, falseAlarms };
  };
}

function areas({ caught, falseAlarms }: Corners): number[] {
  const last = caught.length - 1;
  let underRoc = 0;
  let underPrecision = 0;
  for (let corner = 1; corner <= last; corner++) {
    underRoc += ((falseAlarms[corner] - falseAlarms[corner - 1]) * (caught[corner] + caught[corner - 1])) / 2;
    const gained = caught[corner] - caught[corner - 1];
    if (gained > 0) underPrecision += (gained * caught[corner]) / (caught[corner] + falseAlarms[corner]);
  }
  return [underRoc / (caught[last] * falseAlarms[last]), underPrecision / caught[last]];
}

/** The AUC and the average precision, as scikit-learn defines them. */
export function measureRanking(
  outcome: Uint8Array,
  scores: Float64Array,
  resamples: Resamples,
): { auc: Draws; averagePrecision: Draws } {
  const cornersOf = corners(outcome, scores);
  const [auc, averagePrecision] = measure((weights) => areas(cornersOf(weights)), resamples);
  return { auc, averagePrecision };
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

const RECALLS = GRID.filter((share) => share >= 0.05);

function precisions({ caught, falseAlarms }: Corners): number[] {
  return RECALLS.map((share) => {
    const corner = edgesReached(caught, share * caught[caught.length - 1] - 1e-9);
    return caught[corner] / (caught[corner] + falseAlarms[corner]);
  });
}

export function curve(xs: ArrayLike<number>, heights: Draws[]): CurvePoint[] {
  return heights.map((height, point) => ({ x: xs[point], ...interval(height) }));
}

/** Sensitivity against 1 - specificity. The grid is fixed, so no point shows a patient's score. */
export function rocCurve(outcome: Uint8Array, scores: Float64Array, resamples: Resamples): CurvePoint[] {
  const cornersOf = corners(outcome, scores);
  return curve(
    GRID,
    measure((weights) => sensitivities(cornersOf(weights)), resamples),
  );
}

/** Precision against recall. */
export function precisionCurve(outcome: Uint8Array, scores: Float64Array, resamples: Resamples): CurvePoint[] {
  const cornersOf = corners(outcome, scores);
  return curve(
    RECALLS,
    measure((weights) => precisions(cornersOf(weights)), resamples),
  );
}

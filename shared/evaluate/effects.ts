import type { Field } from '../core/cohort.ts';
import { type Matrix, matrixRows } from '../core/matrix.ts';
import { rankOrder } from '../core/metrics.ts';
import { clamp, mean, quantile, range, sum, take } from '../core/numbers.ts';
import type { Scorer } from '../model/model.ts';
import { sortedValues } from '../table/columns/sorted.ts';
import { levelCounts } from './describe.ts';
import { MIN_PATIENTS, rounded } from './disclosure.ts';
import { edgesReached } from './ladder.ts';
import { evenRows } from './scored.ts';

/** What the model makes of one predictor, with all others held as they are. */
export interface Effect {
  name: string;
  label: string;
  unit: string | null;
  /** How far a patient's risk moves, on average, as the predictor runs over its values in the cohort. */
  importance: number;
  /** The mean risk if every patient had this value (partial dependence). */
  points: { value: number | string; risk: number }[];
}

/** The values at which a predictor is tried, and how many rows are nearest to each. */
interface Grid {
  values: number[];
  rows: number[];
}

const ROWS_TO_SCORE = 12_000;
const MAX_PATIENTS = 100;
// Enough to place a grid, so a larger cohort is not sorted.
const MAX_GRID_ROWS = 20_000;
const [MIN_POINTS, MAX_POINTS] = [5, 13];

function gridOf(field: Field, column: Float64Array, points: number): Grid {
  if (field.kind === 'category') {
    const counts = levelCounts(field, column);
    const commonest = [...range(counts.length)].sort((a, b) => counts[b] - counts[a]).slice(0, MAX_POINTS);
    const values = commonest.filter((level) => counts[level] >= MIN_PATIENTS).sort((a, b) => a - b);
    return { values, rows: values.map((level) => counts[level]) };
  }
  const sorted = sortedValues(take(column, evenRows(column.length, MAX_GRID_ROWS)));
  if (sorted.length < 2 * MIN_PATIENTS) return { values: [], rows: [] };
  // The ends stay clear of the most extreme patients.
  const tail = Math.max(0.01, MIN_PATIENTS / sorted.length);
  const shares = Array.from(range(points), (point) => tail + ((1 - 2 * tail) * point) / (points - 1));
  const values = [...new Set(shares.map((share) => rounded(quantile(sorted, share))))];
  const ends = values.map((value, point) => edgesReached(sorted, (value + (values[point + 1] ?? Infinity)) / 2));
  return { values, rows: ends.map((end, point) => end - (ends[point - 1] ?? 0)) };
}

/** Rows at even steps from the lowest risk to the highest, so that a few stand for the cohort. */
function spreadOverRisk(risk: Float64Array, count: number): Int32Array {
  const rows = evenRows(risk.length, MAX_GRID_ROWS);
  const byRisk = take(rows, rankOrder(take(risk, rows)));
  return take(byRisk, evenRows(rows.length, count));
}

/** Every patient at the first point of the grid, then every patient at the second, and so on. */
function withEachPoint(patients: Matrix, encoded: Matrix, points: number, features: number[]): Matrix {
  const varied = matrixRows(
    patients,
    range(points * patients.rows).map((row) => row % patients.rows),
  );
  for (let row = 0; row < varied.rows; row++) {
    const from = Math.floor(row / patients.rows) * encoded.width;
    for (const feature of features) varied.values[row * varied.width + feature] = encoded.values[from + feature];
  }
  return varied;
}

/** The mean absolute deviation of each patient's risks over the grid, averaged over patients. */
function movement(risksAtPoint: Float64Array[], { rows }: Grid): number {
  if (rows.length < 2) return 0;
  const total = sum(rows);
  const overGrid = (figure: (risks: Float64Array) => number): number =>
    sum(risksAtPoint.map((risks, point) => figure(risks) * rows[point])) / total;
  return mean(
    risksAtPoint[0].map((_, patient) => {
      const usual = overGrid((risks) => risks[patient] - risksAtPoint[0][patient]) + risksAtPoint[0][patient];
      return overGrid((risks) => Math.abs(risks[patient] - usual));
    }),
  );
}

/** Importance and effect curves, most important first. They use no outcome, so training rows do not flatter them. */
export function describeEffects(
  scorer: Scorer,
  fields: Field[],
  columns: Float64Array[],
  risk: Float64Array,
): Effect[] {
  const points = clamp(Math.floor(ROWS_TO_SCORE / (fields.length * 25)), MIN_POINTS, MAX_POINTS);
  const grids = fields.map((field, index) => gridOf(field, columns[index], points));
  const affordable = Math.floor(ROWS_TO_SCORE / sum(grids.map((grid) => grid.values.length)));
  const rows = spreadOverRisk(risk, clamp(affordable, MIN_PATIENTS, MAX_PATIENTS));
  const patients = scorer.prepare(columns.map((column) => take(column, rows)));
  const encoded = scorer.prepare(
    grids.map(({ values }) => Array.from(range(MAX_POINTS), (point) => values[point] ?? values[0] ?? Number.NaN)),
  );
  const effects = fields.map((field, index): Effect => {
    const { values } = grids[index];
    const risks = scorer.risksOfFeatures(
      withEachPoint(patients, encoded, values.length, scorer.featuresOfField[index]),
    );
    const risksAtPoint = values.map((_, point) => risks.subarray(point * rows.length, (point + 1) * rows.length));
    return {
      name: field.name,
      label: field.label ?? field.name,
      unit: field.unit ?? null,
      importance: movement(risksAtPoint, grids[index]),
      points: values.map((value, point) => ({
        value: field.kind === 'category' ? field.levels[value] : value,
        risk: mean(risksAtPoint[point]),
      })),
    };
  });
  return effects.sort((a, b) => b.importance - a.importance);
}

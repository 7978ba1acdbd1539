import { createMatrix, type Matrix, matrixRows } from '../core/matrix.ts';
import { sigmoid, sum } from '../core/numbers.ts';
import { scoreTrees, type Trees } from '../learners/scoring/trees.ts';

/** Guesses one field's features from the features that are most closely related to it. */
export type Imputer = NeighbourImputer | ForestImputer;

export interface NeighbourImputer {
  kind: 'neighbours';
  sources: Int32Array;
  /** How much each source counts in a squared distance. */
  weights: Float64Array;
  /** Averages of similar patients: their sources, then the value to impute. In order of the first source. */
  centres: Matrix;
}

export interface ForestImputer {
  kind: 'forest';
  sources: Int32Array;
  /** One per feature of the category, on the sources alone. */
  forests: Trees[];
  /** Whether some levels set none of the features, so that the chances need not add up to 1. */
  isPartial?: boolean;
}

const NEIGHBOURS = 5;
const nearestDistances = new Float64Array(NEIGHBOURS);
const nearestValues = new Float64Array(NEIGHBOURS);

/** Keeps the nearest in order. The distance is below the farthest one's. */
function keepNearest(count: number, distance: number, value: number): void {
  let rank = count - 1;
  for (; rank > 0 && nearestDistances[rank - 1] > distance; rank--) {
    nearestDistances[rank] = nearestDistances[rank - 1];
    nearestValues[rank] = nearestValues[rank - 1];
  }
  nearestDistances[rank] = distance;
  nearestValues[rank] = value;
}

/** Searches down and up from the point's place among the centres, until the first source alone is too far. */
function guessNumber({ weights, centres }: NeighbourImputer, point: Float32Array): number {
  const { values, width } = centres;
  const count = Math.min(NEIGHBOURS, centres.rows);
  nearestDistances.fill(Number.POSITIVE_INFINITY);
  let above = 0;
  while (above < values.length && values[above] < point[0]) above += width;
  for (let step = -width; step <= width; step += 2 * width) {
    for (let start = above + Math.min(step, 0); start >= 0 && start < values.length; start += step) {
      let distance = weights[0] * (point[0] - values[start]) * (point[0] - values[start]);
      if (distance >= nearestDistances[count - 1]) break;
      for (let source = 1; source < point.length; source++) {
        const gap = point[source] - values[start + source];
        distance += weights[source] * gap * gap;
      }
      if (distance < nearestDistances[count - 1]) keepNearest(count, distance, values[start + width - 1]);
    }
  }
  let total = 0;
  let mass = 0;
  for (let rank = 0; rank < count; rank++) {
    const weight = 1 / (nearestDistances[rank] + 0.01);
    total += weight * nearestValues[rank];
    mass += weight;
  }
  return total / mass;
}

function imputeNumber(imputer: NeighbourImputer, { rows, width, values }: Matrix): Matrix {
  const guesses = createMatrix(rows, 1);
  for (let row = 0; row < rows; row++)
    guesses.values[row] = guessNumber(imputer, values.subarray(row * width, (row + 1) * width));
  return guesses;
}

/** The chance of each level, in place of a 0 or a 1. */
function imputeCategory({ forests, isPartial }: ForestImputer, known: Matrix): Matrix {
  const guesses = createMatrix(known.rows, forests.length);
  const logOdds = forests.map((forest) => scoreTrees(forest, known));
  for (let row = 0; row < known.rows; row++) {
    const chances = logOdds.map((scores) => sigmoid(scores[row]));
    const total = isPartial || chances.length === 1 ? Math.max(1, sum(chances)) : sum(chances);
    for (let slot = 0; slot < chances.length; slot++)
      guesses.values[row * chances.length + slot] = chances[slot] / total;
  }
  return guesses;
}

/** One row of guesses for each of `rows`. */
export function impute(imputer: Imputer, x: Matrix, rows: ArrayLike<number>): Matrix {
  const known = matrixRows(x, rows, imputer.sources);
  return imputer.kind === 'neighbours' ? imputeNumber(imputer, known) : imputeCategory(imputer, known);
}

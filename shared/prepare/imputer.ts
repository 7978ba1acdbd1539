import { createMatrix, type Matrix, matrixRows } from '../core/matrix.ts';
import { sigmoid } from '../core/numbers.ts';
import { scoreTrees, type Trees } from '../learners/scoring/trees.ts';

/** Guesses one field's features from the features that are most closely related to it. */
export type Imputer = NeighbourImputer | ForestImputer;

export interface NeighbourImputer {
  kind: 'neighbours';
  sources: Int32Array;
  /** How much each source counts in a squared distance. */
  weights: Float64Array;
  /** Averages of similar patients: their sources, then the value to impute. */
  centres: Matrix;
}

export interface ForestImputer {
  kind: 'forest';
  sources: Int32Array;
  /** One per feature of the category, on the sources alone. */
  forests: Trees[];
}

const NEIGHBOURS = 5;
const nearestDistances = new Float64Array(NEIGHBOURS);
const nearestValues = new Float64Array(NEIGHBOURS);

function imputeNumber({ weights, centres }: NeighbourImputer, known: Matrix): Matrix {
  const guesses = createMatrix(known.rows, 1);
  const count = Math.min(NEIGHBOURS, centres.rows);
  const { width } = known;
  for (let row = 0; row < known.rows; row++) {
    nearestDistances.fill(Number.POSITIVE_INFINITY);
    for (let centre = 0; centre < centres.rows; centre++) {
      const start = centre * centres.width;
      let distance = 0;
      for (let source = 0; source < width; source++) {
        const gap = known.values[row * width + source] - centres.values[start + source];
        distance += weights[source] * gap * gap;
      }
      let rank = count - 1;
      if (distance >= nearestDistances[rank]) continue;
      for (; rank > 0 && nearestDistances[rank - 1] > distance; rank--) {
        nearestDistances[rank] = nearestDistances[rank - 1];
        nearestValues[rank] = nearestValues[rank - 1];
      }
      nearestDistances[rank] = distance;
      nearestValues[rank] = centres.values[start + width];
    }
    let total = 0;
    let mass = 0;
    for (let rank = 0; rank < count; rank++) {
      const weight = 1 / (nearestDistances[rank] + 0.01);
      total += weight * nearestValues[rank];
      mass += weight;
    }
    guesses.values[row] = total / mass;
  }
  return guesses;
}

/** The chance of each level, in place of a 0 or a 1. */
function imputeCategory({ forests }: ForestImputer, known: Matrix): Matrix {
  const guesses = createMatrix(known.rows, forests.length);
  const logOdds = forests.map((forest) => scoreTrees(forest, known));
  for (let row = 0; row < known.rows; row++) {
    const chances = logOdds.map((scores) => sigmoid(scores[row]));
    const total = chances.length === 1 ? 1 : chances.reduce((a, b) => a + b);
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

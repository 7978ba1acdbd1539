import { createMatrix, type Matrix } from './matrix.ts';

/** A vector that is stored in a model averages at least this many patients. */
export const MIN_PATIENTS_PER_AVERAGE = 10;

const ROWS_TO_JUDGE_SPREAD = 24;

function widestFeature({ values, width }: Matrix, rows: Int32Array, features: Int32Array): number {
  const stride = Math.ceil(rows.length / ROWS_TO_JUDGE_SPREAD);
  const count = Math.ceil(rows.length / stride);
  let [widest, widestSpread] = [features[0], -1];
  for (let index = 0; index < features.length; index++) {
    let total = 0;
    let squares = 0;
    for (let at = 0; at < rows.length; at += stride) {
      const value = values[rows[at] * width + features[index]];
      total += value;
      squares += value * value;
    }
    const spread = squares - (total * total) / count;
    if (spread > widestSpread) [widest, widestSpread] = [features[index], spread];
  }
  return widest;
}

/** Quickselect: reorders the rows so that the first `count` have the lowest values of the feature. */
function moveLowestFirst({ values, width }: Matrix, rows: Int32Array, feature: number, count: number): void {
  let low = 0;
  let high = rows.length - 1;
  while (low < high) {
    const pivot = values[rows[(low + high) >> 1] * width + feature];
    let up = low;
    let down = high;
    while (up <= down) {
      while (values[rows[up] * width + feature] < pivot) up++;
      while (values[rows[down] * width + feature] > pivot) down--;
      if (up > down) break;
      const row = rows[up];
      rows[up++] = rows[down];
      rows[down--] = row;
    }
    if (count <= down) high = down;
    else if (count >= up) low = up;
    else return;
  }
}

/** Cuts the rows into `count` cells of similar rows, as a k-d tree does. None has fewer than `rows / count`, rounded down. */
export function splitIntoCells(x: Matrix, rows: Int32Array, features: Int32Array, count: number): Int32Array[] {
  const split = (part: Int32Array, cells: number): Int32Array[] => {
    if (cells === 1) return [part];
    const lowCells = cells >> 1;
    const lowRows = Math.floor((part.length * lowCells) / cells);
    moveLowestFirst(x, part, widestFeature(x, part, features), lowRows);
    return [...split(part.subarray(0, lowRows), lowCells), ...split(part.subarray(lowRows), cells - lowCells)];
  };
  return count < 1 ? [] : split(rows.slice(), count);
}

/** At most `most` cells, each large enough to be averaged into a model. Give one row per patient. */
export function patientCells(x: Matrix, patients: Int32Array, features: Int32Array, most: number): Int32Array[] {
  return splitIntoCells(x, patients, features, Math.min(most, Math.floor(patients.length / MIN_PATIENTS_PER_AVERAGE)));
}

function meanOf(
  { values, width }: Matrix,
  rows: Int32Array,
  features: Int32Array,
  weights?: Float64Array,
): Float64Array {
  const count = features.length;
  const totals = new Float64Array(count);
  let mass = 0;
  for (let at = 0; at < rows.length; at++) {
    const start = (rows[at] * width) | 0;
    const weight = weights ? weights[rows[at]] : 1;
    mass += weight;
    for (let index = 0; index < count; index++) totals[index] += weight * values[start + features[index]];
  }
  return totals.map((total) => total / mass);
}

/** One row for each cell: the mean of the given features. */
export function cellMeans(x: Matrix, cells: Int32Array[], features: Int32Array, weights?: Float64Array): Matrix {
  const means = createMatrix(cells.length, features.length);
  for (const [cell, rows] of cells.entries())
    means.values.set(meanOf(x, rows, features, weights), cell * features.length);
  return means;
}

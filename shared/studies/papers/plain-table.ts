import type { CategoryField, Cohort } from '../../core/cohort.ts';
import { plainDataset, viewOf } from '../../core/dataset.ts';
import { createMatrix, type Matrix, matrixRows } from '../../core/matrix.ts';
import { mean, take, where } from '../../core/numbers.ts';
import { type Random, sampleRows } from '../../core/random.ts';
import { scoreTrees } from '../../learners/scoring/trees.ts';
import { binView } from '../../learners/trees/bins.ts';
import { growForest } from '../../learners/trees/grow-forest.ts';
import { LIBRARY_FOREST } from './library-defaults.ts';
import { neighbourMeans } from './true-neighbours.ts';

/** A paper's preprocessing: every row of the cohort as features, by what is learned from the rows `learnFrom` alone. */
export type Tabulate = (cohort: Cohort, learnFrom: Int32Array, random: Random) => Matrix;

const IMPUTING_NEIGHBOURS = 5;
// Imputing is not what the study measures, so on a long or gappy table it must not take most of the time.
const MAX_DONORS = 5000;
const IMPUTING_FOREST = { ...LIBRARY_FOREST, trees: 50 };

function measuredAmong(column: Float64Array, rows: Int32Array): Int32Array {
  return rows.filter((row) => !Number.isNaN(column[row]));
}

/** Min-max scaling, with the mean in place of a missing value. */
function scaled(columns: Float64Array[], learnFrom: Int32Array): Matrix {
  const x = createMatrix(columns[0].length, columns.length);
  columns.forEach((column, feature) => {
    const measured = take(column, measuredAmong(column, learnFrom)).sort();
    if (measured.length === 0) return;
    const [low, fill] = [measured[0], mean(measured)];
    const span = measured[measured.length - 1] - low || 1;
    for (let row = 0; row < x.rows; row++)
      x.values[row * x.width + feature] = ((Number.isNaN(column[row]) ? fill : column[row]) - low) / span;
  });
  return x;
}

/** One flag for each level. All are missing where the value is. */
function flagsOf({ levels }: CategoryField, column: Float64Array): Float64Array[] {
  return levels.map((_, level) => column.map((value) => (Number.isNaN(value) ? value : Number(value === level))));
}

/** The first paper's: a category is its level's number, and a missing value is the mean, even of such numbers. */
export const integerCodes: Tabulate = ({ columns }, learnFrom) => scaled(columns, learnFrom);

/** The second paper's: neighbours impute a number, a forest imputes a category, and categories become flags. */
export const imputedOneHot: Tabulate = ({ fields, columns }, learnFrom, random) => {
  const encode = (values: Float64Array[]): Float64Array[][] =>
    fields.map((field, place) => (field.kind === 'number' ? [values[place]] : flagsOf(field, values[place])));
  const encoded = encode(columns);
  const withMeans = scaled(encoded.flat(), learnFrom);
  const fieldOfFeature = encoded.flatMap((features, field) => features.map(() => field));

  const filled = columns.map((column, field) => {
    const gaps = where(column.length, (row) => Number.isNaN(column[row]));
    const donors = sampleRows(measuredAmong(column, learnFrom), MAX_DONORS, random);
    const others = where(withMeans.width, (feature) => fieldOfFeature[feature] !== field);
    if (gaps.length === 0 || donors.length === 0 || others.length === 0) return column;
    const [known, asked] = [donors, gaps].map((rows) => matrixRows(withMeans, rows, others));
    const guess = fields[field].kind === 'number' ? guessNumbers : guessLevels;
    const guesses = guess(known, take(column, donors), asked, random);
    const complete = column.slice();
    for (const [gap, row] of gaps.entries()) complete[row] = guesses[gap];
    return complete;
  });
  return scaled(encode(filled).flat(), learnFrom);
};

function guessNumbers(known: Matrix, values: Float64Array, asked: Matrix): Float64Array {
  return neighbourMeans(known, values, asked, IMPUTING_NEIGHBOURS);
}

/** The level whose own forest, grown against all other levels, is surest. */
function guessLevels(known: Matrix, values: Float64Array, asked: Matrix, random: Random): Float64Array {
  const binned = binView(viewOf(plainDataset(known, new Uint8Array(known.rows))));
  const [guesses, surest] = [new Float64Array(asked.rows), new Float64Array(asked.rows).fill(Number.NEGATIVE_INFINITY)];
  for (const level of new Set(values)) {
    const outcome = Uint8Array.from(values, (value) => Number(value === level));
    const scores = scoreTrees(growForest({ ...binned, outcome }, IMPUTING_FOREST, random), asked);
    scores.forEach((score, row) => {
      if (score > surest[row]) [guesses[row], surest[row]] = [level, score];
    });
  }
  return guesses;
}

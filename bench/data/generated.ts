import { appendFileSync } from 'node:fs';
import type { Cohort, Field } from '../../shared/core/cohort.ts';
import { range, sigmoid } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { cohortCsv, OUTCOME, type Source } from './cohorts.ts';
import { writeScratch } from './held-out.ts';

const LEVELS = ['north', 'east', 'south', 'west'];
const HIDDEN_FACTORS = 4;
const MISSING_SHARE = 0.05;
const ROWS_AT_ONCE = 20_000;

/** Columns take these forms in turn, each made from a standard normal score. */
const FORMS: { levels?: string[]; value(score: number): number }[] = [
  { value: (score) => Math.round(60 + 12 * score) },
  { value: (score) => Math.round(1000 * Math.exp(0.5 * score)) / 100 },
  { levels: ['no', 'yes'], value: (score) => Number(score > 0.6) },
  { value: (score) => Math.round(1300 + 180 * score) / 10 },
  { levels: LEVELS, value: (score) => Number(score > -0.8) + Number(score > 0) + Number(score > 0.8) },
];

/** A slope, a hinge, a U, a wave and two interactions in the first ten columns. About 12% have the event. */
function logOdds(scores: Float64Array): number {
  const [slope, hinge, flag, bowl, level, wave, first, , second] = scores;
  return (
    -3.4 +
    0.7 * slope +
    Math.max(0, hinge - 0.3) +
    0.4 * bowl ** 2 +
    0.7 * Math.sin(2 * wave) +
    0.6 * first * second +
    Number(flag > 0.6 && level < 0)
  );
}

function fieldAt(column: number): Field {
  const { levels } = FORMS[column % FORMS.length];
  const name = `x${column + 1}`;
  if (levels) return { name, kind: 'category', levels };
  return { name, kind: 'number', seen: [-Infinity, Infinity], allowed: [null, null] };
}

/** A synthetic cohort of correlated numbers, flags and categories. Every seventh column has gaps. */
export function generateCohort(rows: number, width: number, seed = 0): Cohort {
  const random = createRandom(seed, 'generated');
  const columns = Array.from({ length: width }, () => new Float64Array(rows));
  const scores = new Float64Array(width);
  const outcome = new Uint8Array(rows).map((_, row) => {
    const factors = Array.from({ length: HIDDEN_FACTORS }, random.normal);
    for (let column = 0; column < width; column++) {
      scores[column] = 0.6 * factors[column % HIDDEN_FACTORS] + 0.8 * random.normal();
      const isMissing = column % 7 === 1 && random.float() < MISSING_SHARE;
      columns[column][row] = isMissing ? Number.NaN : FORMS[column % FORMS.length].value(scores[column]);
    }
    return Number(random.float() < sigmoid(logOdds(scores)));
  });
  return { fields: columns.map((_, column) => fieldAt(column)), columns, outcome, groups: range(rows) };
}

export function generatedName(rows: number, width: number): string {
  return `generated ${rows.toLocaleString('en')} × ${width}`;
}

/** The same kind of cohort as a file, written in parts. */
export function generatedSource(rows: number, width: number): Source {
  const file = writeScratch('generated.csv', '');
  for (let first = 0; first < rows; first += ROWS_AT_ONCE) {
    const csv = cohortCsv(generateCohort(Math.min(ROWS_AT_ONCE, rows - first), width, first));
    appendFileSync(file, first === 0 ? csv : csv.slice(csv.indexOf('\n')));
  }
  return { name: generatedName(rows, width), file, target: OUTCOME, ignore: [], keep: [] };
}

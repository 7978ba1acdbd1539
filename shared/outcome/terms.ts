import type { Cohort } from '../core/cohort.ts';
import { clamp, mean, quantile, standardDeviation } from '../core/numbers.ts';

/** A number for each row, of about unit size, and 0 where the value is missing. */
export type Term = (row: number) => number;

const MIN_LEVEL_ROWS = 20;
const MAX_LEVELS = 100;
const VALUES_TO_SET_A_SCALE = 2048;

function levelTerms(column: ArrayLike<number>, levels: number): Term[] {
  const counts = new Int32Array(levels);
  for (let row = 0; row < column.length; row++) counts[column[row]]++;
  return [...counts.keys()]
    .filter((level) => counts[level] >= MIN_LEVEL_ROWS)
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, MAX_LEVELS)
    .map((level) => (row) => Number(column[row] === level));
}

/** A line, and a step at each quartile. */
function numberTerms(column: Float64Array): Term[] {
  const stride = Math.ceil(column.length / VALUES_TO_SET_A_SCALE);
  const sample = column.filter((value, row) => row % stride === 0 && !Number.isNaN(value)).sort();
  const [centre, spread] = [mean(sample), standardDeviation(sample)];
  if (!(spread > 0)) return [];
  const cuts = new Set([0.25, 0.5, 0.75].map((share) => quantile(sample, share)));
  return [
    (row) => clamp((column[row] - centre) / spread, -3, 3) || 0,
    ...[...cuts].map(
      (cut): Term =>
        (row) =>
          Number(column[row] > cut),
    ),
  ];
}

/** What a hazard may depend on. */
export function termsOf({ fields, columns, sites }: Pick<Cohort, 'fields' | 'columns' | 'sites'>): Term[] {
  return [
    ...fields.flatMap((field, index) =>
      field.kind === 'number' ? numberTerms(columns[index]) : levelTerms(columns[index], field.levels.length),
    ),
    ...(sites ? levelTerms(sites.ofRow, sites.names.length) : []),
  ];
}

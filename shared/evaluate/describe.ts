import type { CategoryField, Cohort, Field } from '../core/cohort.ts';
import { quantile, take, where } from '../core/numbers.ts';
import { sortedValues } from '../table/columns/ranges.ts';
import { countPatients } from './bootstrap.ts';
import { blurSmallCounts, type Count, FEWEST_PATIENTS } from './disclosure.ts';

/** One predictor among the rows with one outcome. */
export interface Distribution {
  /** The quartiles of a number; `null` for a category, or where under ten patients have a value. */
  quartiles: [number, number, number] | null;
  /** One per level of a category. */
  counts: Count[];
  missing: Count;
}

export interface Described {
  name: string;
  unit: string | null;
  /** `null` for a number, unless most rows have one value. */
  levels: string[] | null;
  missing: number;
  withEvent: Distribution;
  withoutEvent: Distribution;
}

/** Three significant digits: enough for a reader, and not a copy of one patient's measurement. */
export function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

export function levelCounts(field: CategoryField, column: Float64Array): number[] {
  const counts = field.levels.map(() => 0);
  for (let row = 0; row < column.length; row++) if (!Number.isNaN(column[row])) counts[column[row]]++;
  return counts;
}

export function countMissing(column: Float64Array): number {
  let missing = 0;
  for (let row = 0; row < column.length; row++) if (Number.isNaN(column[row])) missing++;
  return missing;
}

function distribution(field: Field, column: Float64Array, anyMissing: boolean, rowsPerPatient: number): Distribution {
  const missing = countMissing(column);
  const cells = field.kind === 'category' ? levelCounts(field, column) : [column.length - missing];
  const blurred = blurSmallCounts(anyMissing ? [...cells, missing] : cells);
  const shown = field.kind === 'number' && cells[0] >= FEWEST_PATIENTS * rowsPerPatient;
  const sorted = shown ? sortedValues(column) : [];
  const quartile = (share: number): number => rounded(quantile(sorted, share));
  return {
    quartiles: shown ? [quartile(0.25), quartile(0.5), quartile(0.75)] : null,
    counts: field.kind === 'category' ? blurred.slice(0, cells.length) : [],
    missing: blurred[cells.length] ?? 0,
  };
}

/** Quartiles say nothing of a number that mostly has one value, so that is counted as a category. */
function asDescribed(field: Field, column: Float64Array): { field: Field; column: Float64Array } {
  const sorted = field.kind === 'number' ? sortedValues(column) : [];
  const usual = quantile(sorted, 0.25);
  if (sorted.length < 2 * FEWEST_PATIENTS || usual !== quantile(sorted, 0.75)) return { field, column };
  return {
    field: { name: field.name, kind: 'category', levels: [`${rounded(usual)}`, `not ${rounded(usual)}`] },
    column: column.map((value) => (Number.isNaN(value) ? value : Number(value !== usual))),
  };
}

/** Each predictor by outcome: the first table of a clinical paper. */
export function describeCohort({ fields, columns, outcome, groups }: Cohort): Described[] {
  const sides = [1, 0].map((value) => {
    const rows = where(outcome.length, (row) => outcome[row] === value);
    return { rows, rowsPerPatient: rows.length / countPatients(take(groups, rows)) };
  });
  return fields.map((given, index) => {
    const { field, column } = asDescribed(given, columns[index]);
    const missing = countMissing(column);
    const [withEvent, withoutEvent] = sides.map(({ rows, rowsPerPatient }) =>
      distribution(field, take(column, rows), missing > 0, rowsPerPatient),
    );
    const levels = field.kind === 'category' ? field.levels : null;
    return { name: field.name, unit: given.unit ?? null, levels, missing, withEvent, withoutEvent };
  });
}

/** The cohort's columns in the order of a model's fields, which may be fewer. */
export function columnsFor(fields: Field[], cohort: Cohort): Float64Array[] {
  const byName = new Map(cohort.fields.map((field, index) => [field.name, cohort.columns[index]]));
  return fields.map((field) => byName.get(field.name) as Float64Array);
}

import { createHash } from 'node:crypto';
import type { Cohort } from '../core/cohort.ts';
import { sum } from '../core/numbers.ts';
import type { DataSummary, Notice } from '../results/summary.ts';
import { namedLevels } from './columns/profile.ts';
import { nameKey } from './words.ts';

export interface ReadCohort {
  cohort: Cohort;
  data: DataSummary;
  warnings: Notice[];
  /** SHA-256 of the parsed table, however it was saved. */
  dataHash: string;
}

function hashCohort({ fields, columns, outcome, groups }: Cohort): string {
  const layout = fields.map((field) => [
    nameKey(field.name),
    field.kind === 'category' && namedLevels(field.levels).map(({ key }) => key),
  ]);
  const hash = createHash('sha256').update(JSON.stringify(layout));
  // NaN has many bit patterns, and no value is infinite.
  for (const column of columns) hash.update(column.map((value) => (Number.isNaN(value) ? Infinity : value)));
  return hash.update(outcome).update(groups).digest('hex');
}

function countMissing(values: Float64Array): number {
  let count = 0;
  for (let row = 0; row < values.length; row++) if (Number.isNaN(values[row])) count++;
  return count;
}

export function describeCohort(
  cohort: Cohort,
  { excluded, ...facts }: Omit<DataSummary, 'rows' | 'events' | 'predictors'>,
  warnings: Notice[],
): ReadCohort {
  const { fields, columns, outcome } = cohort;
  const predictors = fields.map(({ name, kind }, index) => ({ name, kind, missing: countMissing(columns[index]) }));
  const data = { rows: outcome.length, events: sum(outcome), ...facts, predictors, excluded };
  return { cohort, data, warnings, dataHash: hashCohort(cohort) };
}

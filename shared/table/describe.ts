import { createHash } from 'node:crypto';
import type { Cohort } from '../core/cohort.ts';
import { countMissing, sum } from '../core/numbers.ts';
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

/** NaN has many bit patterns, and no value is infinite. */
function withOneNaN(values: Float64Array): Float64Array {
  return values.map((value) => (Number.isNaN(value) ? Infinity : value));
}

function hashCohort({ fields, columns, outcome, groups, followUp, sites, dates, baseline }: Cohort): string {
  const layout = fields.map((field) => [
    nameKey(field.name),
    field.kind === 'category' && namedLevels(field.levels).map(({ key }) => key),
  ]);
  const hash = createHash('sha256').update(JSON.stringify(layout));
  for (const column of columns) hash.update(withOneNaN(column));
  hash.update(outcome).update(groups);
  if (followUp) hash.update(followUp.time).update(followUp.ending);
  if (sites) hash.update(JSON.stringify(sites.names)).update(sites.ofRow);
  if (dates) hash.update(withOneNaN(dates));
  if (baseline) hash.update(withOneNaN(baseline.scores));
  return hash.digest('hex');
}

export function summariseReading(
  cohort: Cohort,
  { excluded, ...facts }: Omit<DataSummary, 'rows' | 'events' | 'predictors'>,
  warnings: Notice[],
): ReadCohort {
  const { fields, columns, outcome } = cohort;
  const predictors = fields.map(({ name, kind }, index) => ({ name, kind, missing: countMissing(columns[index]) }));
  const data = { rows: outcome.length, events: sum(outcome), ...facts, predictors, excluded };
  return { cohort, data, warnings, dataHash: hashCohort(cohort) };
}

import { createHash } from 'node:crypto';
import type { Cohort } from '../core/cohort.ts';
import { countMissing, sum } from '../core/numbers.ts';
import type { DataSummary, Notice } from '../results/summary.ts';
import { hashIdentifiers } from './audit/hashed-identifiers.ts';
import { namedLevels } from './columns/profile.ts';
import type { RawColumn } from './columns/raw-column.ts';
import type { RawTable } from './columns/raw-table.ts';
import type { Design, Roles } from './columns/roles.ts';
import { readSites } from './columns/sites.ts';
import { readStrata } from './columns/strata.ts';
import type { ReadingSettings } from './settings.ts';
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

/** All that reading a table has settled. */
export interface Reading extends Pick<Cohort, 'fields' | 'columns' | 'groups'> {
  table: RawTable;
  settings: ReadingSettings;
  roles: Roles;
  design: Design;
  /** The column that groups rows, and the one by which a later table's patients are recognised. */
  group?: RawColumn;
  identifier?: RawColumn;
  excluded: { column: RawColumn; reason: string }[];
}

export function assembleCohort({
  table,
  settings,
  roles,
  design,
  fields,
  columns,
  groups,
  identifier,
}: Reading): Cohort {
  return {
    fields,
    columns,
    groups,
    ...design.cohort,
    ...readSites(roles.site, table.lines, settings, groups),
    ...readStrata(table, settings, fields, groups),
    ...hashIdentifiers(roles.group ?? identifier),
  };
}

type Facts = Omit<DataSummary, 'rows' | 'events' | 'predictors'>;

export function factsOf({ design, group, identifier, excluded }: Reading): Facts {
  return {
    ...design.data,
    group: group?.name ?? null,
    identifier: identifier?.name ?? null,
    excluded: excluded.map(({ column, reason }) => ({ name: column.name, reason })),
  };
}

export function summariseReading(cohort: Cohort, { excluded, ...facts }: Facts, warnings: Notice[]): ReadCohort {
  const { fields, columns, outcome } = cohort;
  const predictors = fields.map(({ name, kind }, index) => ({ name, kind, missing: countMissing(columns[index]) }));
  const data = { rows: outcome.length, events: sum(outcome), ...facts, predictors, excluded };
  return { cohort, data, warnings, dataHash: hashCohort(cohort) };
}

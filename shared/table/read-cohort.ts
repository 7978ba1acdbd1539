import type { Cohort } from '../core/cohort.ts';
import { InputError } from '../core/errors.ts';
import { range } from '../core/numbers.ts';
import { counted, quoted } from '../text/messages.ts';
import { auditCohort } from './audit/audit.ts';
import { findCopies } from './audit/copies.ts';
import { groupNotices, groupsByOutcome, joinGroups } from './audit/groups.ts';
import { outcomeViews } from './audit/sample.ts';
import { chooseColumns, resolveChoices } from './columns/choose.ts';
import { chooseIdentifier } from './columns/names.ts';
import { findOutcomeColumn, takeOutcome } from './columns/outcome.ts';
import { type RawTable, readRawTable } from './columns/raw-table.ts';
import { type Design, readDesign } from './columns/roles.ts';
import { readStrata } from './columns/strata.ts';
import { type ReadCohort, summariseReading } from './describe.ts';
import type { TableSource } from './file/bytes.ts';
import { type Limits, tableLimits } from './limits.ts';
import { type ReadingSettings, settingsOfColumn } from './settings.ts';

export { readCohortAs } from './read-cohort-as.ts';
export type { ReadCohort, TableSource };

const DEFAULT_TARGET = 'stroke';
const MIN_PATIENTS = 10;

function checkEnoughPatients(groups: Int32Array, { cohort, data }: Design): void {
  const [known] = outcomeViews(cohort);
  const [without, withEvent] = groupsByOutcome(groups, known);
  if (Math.min(without, withEvent) >= MIN_PATIENTS) return;
  const [count, side] = withEvent <= without ? [withEvent, 'with'] : [without, 'without'];
  const period = data.followUp ? ` by ${data.followUp.horizon}` : '';
  const joined = without + withEvent < known.rows.length ? ', counting repeated and copied rows once' : '';
  throw new InputError(
    `${quoted([data.target])} has ${counted(count, 'patient')} ${side} the event (${quoted([data.positive])})${period}${joined}; training needs at least ${MIN_PATIENTS}. Add patients or choose another ${data.followUp ? '--horizon' : 'outcome'}.`,
  );
}

/** A training table's cells, before any column has a meaning. */
export function readTable(source: TableSource, settings: ReadingSettings, limits = tableLimits()): Promise<RawTable> {
  return readRawTable(source, {
    wanted: [settings.target ?? DEFAULT_TARGET],
    limits,
    decimal: settings.decimal,
    unitOf: (name, found) => settingsOfColumn(settings, name).unit ?? found,
  });
}

/** Types and audits the cells. The table loses its rows without an outcome. */
export function cohortOf(table: RawTable, settings: ReadingSettings): ReadCohort {
  const target = settings.target ?? DEFAULT_TARGET;
  const targetColumn = findOutcomeColumn(table, target);
  const choices = resolveChoices(table, settings, targetColumn);
  const outcome = takeOutcome(table, targetColumn, {
    positive: settings.positive,
    competing: choices.roles.time && settings.competing,
    settings: settingsOfColumn(settings, target),
  });
  const design = readDesign(table, outcome, choices.roles, settings);
  const rows = table.lines.length;
  checkEnoughPatients(range(rows), design);

  const { predictors, excluded, patients, notices } = chooseColumns(table, design, choices, settings);
  const fields = predictors.map((predictor) => predictor.field);
  const columns = predictors.map((predictor) => predictor.values);
  const copies = findCopies(columns);
  const groups = joinGroups(rows, patients, copies);
  checkEnoughPatients(groups, design);

  const cohort: Cohort = { fields, columns, ...design.cohort, groups, ...readStrata(table, settings, fields) };
  const kept = [...choices.kept].map((column) => column.name);
  const guessed = excluded.filter(({ reason }) => reason === 'identifier').map(({ name }) => name);
  const facts = {
    ...design.data,
    group: patients?.column.name ?? null,
    identifier:
      chooseIdentifier(
        excluded.map(({ name }) => name),
        guessed,
      ) ?? null,
    excluded,
  };
  return summariseReading(cohort, facts, [
    ...table.notices,
    ...design.notices,
    ...notices,
    ...groupNotices(table.lines, patients, copies),
    ...auditCohort(cohort, { target: targetColumn.name, kept, copies }),
  ]);
}

/** Reads and audits a table for training. Whatever the user must fix is an `InputError`. */
export async function readCohort(source: TableSource, settings: ReadingSettings, limits?: Limits): Promise<ReadCohort> {
  return cohortOf(await readTable(source, settings, limits), settings);
}

import type { Cohort } from '../core/cohort.ts';
import { InputError } from '../core/errors.ts';
import { range } from '../core/numbers.ts';
import { counted, quoted } from '../text/messages.ts';
import { auditCohort } from './audit/audit.ts';
import { findCopies } from './audit/copies.ts';
import { groupNotices, groupsByOutcome, joinGroups } from './audit/groups.ts';
import { chooseColumns, resolveChoices, settingsOfColumn } from './columns/choose.ts';
import { chooseIdentifier } from './columns/names.ts';
import { findOutcomeColumn, type Outcome, takeOutcome } from './columns/outcome.ts';
import { readRawTable } from './columns/raw-table.ts';
import { readStrata } from './columns/strata.ts';
import { describeCohort, type ReadCohort } from './describe.ts';
import type { TableSource } from './file/bytes.ts';
import { type Limits, tableLimits } from './limits.ts';
import type { ReadingSettings } from './settings.ts';

export { readCohortAs } from './read-cohort-as.ts';
export type { ReadCohort, TableSource };

const DEFAULT_TARGET = 'stroke';
const LEAST_PATIENTS = 10;

function checkEnoughPatients(groups: Int32Array, outcome: Outcome): void {
  const [without, withEvent] = groupsByOutcome(groups, outcome.values);
  if (Math.min(without, withEvent) >= LEAST_PATIENTS) return;
  const [count, side] = withEvent <= without ? [withEvent, 'with'] : [without, 'without'];
  const joined = without + withEvent < groups.length ? ', counting repeated and copied rows once' : '';
  throw new InputError(
    `${quoted([outcome.column.name])} has ${counted(count, 'patient')} ${side} the event (${quoted([outcome.positive])})${joined}; training needs at least ${LEAST_PATIENTS}. Add patients or choose another outcome.`,
  );
}

/** Reads and audits a table for training. Whatever the user must fix is an `InputError`. */
export async function readCohort(
  source: TableSource,
  settings: ReadingSettings,
  limits: Limits = tableLimits(),
): Promise<ReadCohort> {
  const target = settings.target ?? DEFAULT_TARGET;
  const table = await readRawTable(source, {
    wanted: [target],
    limits,
    decimal: settings.decimal,
    unitOf: (name, found) => settingsOfColumn(settings, name).unit ?? found,
  });
  const targetColumn = findOutcomeColumn(table, target);
  const choices = resolveChoices(table, settings, targetColumn);
  const outcome = takeOutcome(table, targetColumn, {
    positive: settings.positive,
    settings: settingsOfColumn(settings, target),
  });
  const rows = table.lines.length;
  checkEnoughPatients(range(rows), outcome);

  const { predictors, excluded, patients, notices } = chooseColumns(table, outcome, choices, settings);
  const fields = predictors.map((predictor) => predictor.field);
  const columns = predictors.map((predictor) => predictor.values);
  const copies = findCopies(columns);
  const groups = joinGroups(rows, patients, copies);
  checkEnoughPatients(groups, outcome);

  const cohort: Cohort = { fields, columns, outcome: outcome.values, groups, ...readStrata(table, settings, fields) };
  const kept = [...choices.kept].map((column) => column.name);
  const guessed = excluded.filter(({ reason }) => reason === 'identifier').map(({ name }) => name);
  const facts = {
    target: targetColumn.name,
    positive: outcome.positive,
    negative: outcome.negative,
    group: patients?.column.name ?? null,
    identifier:
      chooseIdentifier(
        excluded.map(({ name }) => name),
        guessed,
      ) ?? null,
    excluded,
  };
  return describeCohort(cohort, facts, [
    ...table.notices,
    ...outcome.notices,
    ...notices,
    ...groupNotices(table.lines, patients, copies),
    ...auditCohort(cohort, { target: targetColumn.name, kept, copies }),
  ]);
}

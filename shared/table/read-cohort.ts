import type { Cohort } from '../core/cohort.ts';
import { InputError } from '../core/errors.ts';
import { range } from '../core/numbers.ts';
import { findCopies } from './audit/copies.ts';
import { groupNotices, groupsByOutcome, joinGroups } from './audit/groups.ts';
import { findPatients, findRepeatedPatients } from './audit/patients.ts';
import { chooseColumn, resolveChoices, settingsOfColumn } from './columns/choose.ts';
import type { Exclusion } from './columns/kinds.ts';
import { isPatientName, isSiteName } from './columns/names.ts';
import { findOutcomeColumn, type Outcome, takeOutcome } from './columns/outcome.ts';
import type { Predictor } from './columns/predictor.ts';
import type { RawColumn } from './columns/raw-column.ts';
import { readRawTable } from './columns/raw-table.ts';
import { describeCohort, type ReadCohort } from './describe.ts';
import type { TableSource } from './file/bytes.ts';
import { type Limits, tableLimits } from './limits.ts';
import { counted, listed, quoted } from './messages.ts';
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

  const fates = new Map<RawColumn, Predictor | Exclusion>();
  for (const column of table.columns)
    if (column !== targetColumn) fates.set(column, chooseColumn(column, table, choices, settings));
  const predictors = [...fates.values()].filter((fate) => typeof fate !== 'string');
  const excluded = [...fates].flatMap(([{ name }, reason]) => (typeof reason === 'string' ? [{ name, reason }] : []));
  if (predictors.length === 0) {
    const reasons = listed(excluded.map(({ name, reason }) => `${quoted([name])} (${reason})`));
    throw new InputError(
      `No column is left to predict ${quoted([targetColumn.name])} from${reasons && `: ${reasons}`}. Add predictors, or use --keep.`,
    );
  }
  const columns = predictors.map((predictor) => predictor.values);
  const identifiers = [...fates.keys()].filter(
    (column) => isPatientName(column.name) || fates.get(column) === 'identifier',
  );
  const patients = choices.group ? findPatients(choices.group) : findRepeatedPatients(identifiers, columns);
  const copies = findCopies(columns);
  const groups = joinGroups(rows, patients, copies);
  checkEnoughPatients(groups, outcome);

  const cohort: Cohort = {
    fields: predictors.map((predictor) => predictor.field),
    columns,
    outcome: outcome.values,
    groups,
  };
  const identifier =
    identifiers.find(({ name }) => isPatientName(name)) ?? identifiers.find(({ name }) => !isSiteName(name));
  return describeCohort(
    cohort,
    {
      target: targetColumn.name,
      positive: outcome.positive,
      negative: outcome.negative,
      group: patients?.column.name ?? null,
      identifier: identifier?.name ?? null,
      excluded,
    },
    [
      ...table.notices,
      ...outcome.notices,
      ...predictors.flatMap((predictor) => predictor.notices),
      ...groupNotices(table.lines, patients, copies),
    ],
  );
}

import type { Field } from '../core/cohort.ts';
import { InputError } from '../core/errors.ts';
import { take, where } from '../core/numbers.ts';
import type { Notice } from '../results/summary.ts';
import { grouped } from '../text/figures.ts';
import { counted, onLines, quoted } from '../text/messages.ts';
import { findCopies } from './audit/copies.ts';
import { copyNotices, patientNotices, withCopies } from './audit/groups.ts';
import { outcomeViews } from './audit/sample.ts';
import { identifierAmong, juryOf, screenColumns } from './audit/screen.ts';
import { findFollowUpColumns, unequalFollowUpNotices } from './audit/time.ts';
import { checkOutcomeRows } from './columns/long-form.ts';
import { findOutcomeColumn, takeOutcome } from './columns/outcome.ts';
import { cellAt, type RawColumn } from './columns/raw-column.ts';
import { findColumn, keepRows, type RawTable, readRawTable } from './columns/raw-table.ts';
import { readByField } from './columns/read-by-field.ts';
import { type Design, ROLE_NAMES, readDesign, resolveRoles, roleOf } from './columns/roles.ts';
import { assembleCohort, factsOf, type ReadCohort, summariseReading } from './describe.ts';
import type { TableSource } from './file/bytes.ts';
import { locateFields } from './file/locate.ts';
import { tableLimits } from './limits.ts';
import { OpenQuestion } from './questions.ts';
import { type ReadingSettings, settingsOfColumn } from './settings.ts';
import { createValueReader } from './values.ts';

interface ModelInputs {
  format?: number;
  fields: Field[];
  outcome: {
    target: string;
    positive: string;
    negative: string;
    followUp?: { time: string; horizon: number; competing: string[] };
  };
  identifier?: string | null;
}

const MAX_CAUSES_SHOWN = 5;

/** Reads the fields' columns, and removes from the table the rows that the model would refuse. */
function takeFields(
  table: RawTable,
  fields: Field[],
  sources: RawColumn[],
): { columns: Float64Array[]; rows: Int32Array; notices: Notice[] } {
  const isRefused = new Uint8Array(table.lines.length);
  const reasons: { name: string; text: string }[] = [];
  const columns = fields.map((field, index) => {
    const column = sources[index];
    const { values, refused } = readByField(column, field);
    if (refused.length === 0) return values;
    for (const row of refused) isRefused[row] = 1;
    const why = createValueReader(field, column.style)(cellAt(column, refused[0]));
    reasons.push({ name: field.name, text: `On ${onLines(refused.map((row) => table.lines[row]))}: ${why}` });
    return values;
  });
  const rows = where(isRefused.length, (row) => !isRefused[row]);
  keepRows(table, rows);
  if (reasons.length === 0) return { columns, rows, notices: [] };
  const causes = reasons.slice(0, MAX_CAUSES_SHOWN).map(({ text }) => text);
  const message = `The model would refuse ${counted(isRefused.length - rows.length, 'row')} of ${grouped(isRefused.length)}, and such rows were left out. ${causes.join(' ')}`;
  if (rows.length === 0) throw new InputError(message);
  const notice = { code: 'refused-rows', message, columns: reasons.map(({ name }) => name) };
  return { columns: columns.map((values) => take(values, rows)), rows, notices: [notice] };
}

/** The model's follow-up column and horizon, where the settings give no others. */
function withModelFollowUp(table: RawTable, { outcome }: ModelInputs, settings: ReadingSettings): ReadingSettings {
  if (!outcome.followUp) return settings;
  const { time, horizon } = outcome.followUp;
  if (settings.time === undefined && !findColumn(table.columns, time)) {
    throw new InputError(
      `The model gives the risk within ${horizon} of ${quoted([time])}, and the file has no such column. Name its follow-up time with --time; if that has another unit, give the same period in it with --horizon.`,
    );
  }
  return { ...settings, time: settings.time ?? time, horizon: settings.horizon ?? horizon };
}

function horizonNotices({ outcome }: ModelInputs, { horizon }: ReadingSettings): Notice[] {
  if (!outcome.followUp || outcome.followUp.horizon === horizon) return [];
  const message = `The model gives the risk within ${outcome.followUp.horizon} of ${quoted([outcome.followUp.time])}, and is judged here at ${horizon}. That is right only if this file has the same period in another unit; otherwise leave --horizon out.`;
  return [{ code: 'other-horizon', message }];
}

function checkBothOutcomes({ cohort, data }: Design, refusals: Notice[]): void {
  const [{ outcome }] = outcomeViews(cohort);
  if (outcome.includes(0) && outcome.includes(1)) return;
  const period = data.followUp ? ` by ${data.followUp.horizon}` : '';
  const cause = refusals[0]?.message ?? 'Check the unit of the follow-up time, or add patients.';
  const message = `Only one value of ${quoted([data.target])} is left${period}. ${cause}`;
  throw new OpenQuestion({ code: 'one-outcome', message });
}

/** Reads a labelled table by a model's fields. Rows that the model would refuse are left out and counted. */
export async function readCohortAs(
  source: TableSource,
  model: ModelInputs,
  given: ReadingSettings,
): Promise<ReadCohort> {
  const { fields } = model;
  const target = given.target ?? model.outcome.target;
  const table = await readRawTable(source, { wanted: [target], limits: tableLimits(), settings: given, model });
  const names = table.columns.map((column) => column.name);
  const sources = locateFields(names, fields, table.notices).map((index) => table.columns[index]);
  const targetColumn = findOutcomeColumn(table, target);
  const settings = withModelFollowUp(table, model, given);
  const roles = resolveRoles(table, settings, targetColumn);
  checkOutcomeRows(table, targetColumn);
  const labelled = takeOutcome(table, targetColumn, {
    positive: settings.positive,
    competing: roles.time && settings.competing,
    settings: settingsOfColumn(settings, target),
    known: model.outcome,
  });
  const { columns, rows, notices } = takeFields(table, fields, sources);
  const outcome = { ...labelled, endings: take(labelled.endings, rows) };
  const design = readDesign(table, outcome, roles, settings);
  checkBothOutcomes(design, notices);

  const others = table.columns.filter((column) => column !== targetColumn && !sources.includes(column));
  const spare = others.filter((column) => !roleOf(column, roles));
  const candidates = spare.map((column) => ({ column, standing: 'spare' }) as const);
  const screening = screenColumns(candidates, juryOf(table, outcome, roles), design.cohort.outcome, roles.group);
  const { patients } = screening;
  const excluded = others.map((column) => {
    const role = roleOf(column, roles);
    return { column, reason: role ? ROLE_NAMES[role] : (screening.identities.get(column) ?? 'not in the model') };
  });
  const identifier = findColumn(others, model.identifier ?? '') ?? identifierAmong(excluded, screening);
  const copies = findCopies(columns);
  const groups = withCopies(patients.groups, copies);
  const group = patients.column;
  const reading = { table, settings, roles, design, fields, columns, groups, group, identifier, excluded };
  const cohort = assembleCohort(reading);
  const times = roles.time ? [] : findFollowUpColumns(spare, cohort.outcome, targetColumn.name, settings);
  return summariseReading(cohort, factsOf(reading), [
    ...table.notices,
    ...design.notices,
    ...horizonNotices(model, settings),
    ...notices,
    ...copyNotices(table.lines, copies),
    ...patientNotices(patients),
    ...unequalFollowUpNotices(times),
  ]);
}

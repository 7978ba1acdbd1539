import type { Field } from '../core/cohort.ts';
import { InputError } from '../core/errors.ts';
import { take, where } from '../core/numbers.ts';
import type { Notice } from '../results/summary.ts';
import { counted, onLines, quoted } from '../text/messages.ts';
import { findCopies } from './audit/copies.ts';
import { groupNotices, joinGroups } from './audit/groups.ts';
import { findPatients, findRepeatedPatients } from './audit/patients.ts';
import { outcomeViews } from './audit/sample.ts';
import { chooseIdentifier, isIdentifierName } from './columns/names.ts';
import { findOutcomeColumn, takeOutcome } from './columns/outcome.ts';
import { readByField } from './columns/predictor.ts';
import { cellAt, type RawColumn } from './columns/raw-column.ts';
import { findColumn, keepRows, type RawTable, readRawTable } from './columns/raw-table.ts';
import { type Design, ROLE_NAMES, readDesign, resolveRoles, roleOf } from './columns/roles.ts';
import { readStrata } from './columns/strata.ts';
import { type ReadCohort, summariseReading } from './describe.ts';
import type { TableSource } from './file/bytes.ts';
import { locateFields } from './file/locate.ts';
import { tableLimits } from './limits.ts';
import { OpenQuestion } from './questions.ts';
import { type ReadingSettings, settingsOfColumn } from './settings.ts';
import { createValueReader } from './values.ts';
import { nameKey } from './words.ts';

interface ModelInputs {
  fields: Field[];
  outcome: {
    target: string;
    positive: string;
    negative: string;
    followUp?: { time: string; horizon: number; competing: string[] };
  };
  identifier?: string | null;
}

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
  const message = `The model would refuse ${counted(isRefused.length - rows.length, 'row')} of ${isRefused.length.toLocaleString('en-US')}, and such rows were left out. ${reasons
    .slice(0, 5)
    .map(({ text }) => text)
    .join(' ')}`;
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
  const units = new Map(fields.map((field) => [nameKey(field.name), field.unit]));
  const table = await readRawTable(source, {
    wanted: [target, ...fields.map((field) => field.name)],
    limits: tableLimits(),
    decimal: given.decimal,
    unitOf: (name) => units.get(nameKey(name)),
  });
  const sources = locateFields(
    table.columns.map((column) => column.name),
    fields,
  ).map((index) => table.columns[index]);
  const targetColumn = findOutcomeColumn(table, target);
  const settings = withModelFollowUp(table, model, given);
  const roles = resolveRoles(table, settings, targetColumn);
  const labelled = takeOutcome(table, targetColumn, {
    positive: settings.positive,
    competing: roles.time && settings.competing,
    settings: settingsOfColumn(settings, target),
    known: model.outcome,
  });
  const { columns, rows, notices } = takeFields(table, fields, sources);
  const design = readDesign(table, { ...labelled, endings: take(labelled.endings, rows) }, roles, settings);
  checkBothOutcomes(design, notices);

  const others = table.columns.filter((column) => column !== targetColumn && !sources.includes(column));
  const known = model.identifier ? findColumn(others, model.identifier) : undefined;
  const identifiers = others.filter(
    (column) => !roleOf(column, roles) && (column === known || isIdentifierName(column.name)),
  );
  const patients = roles.group
    ? findPatients(roles.group)
    : findRepeatedPatients(identifiers, new Map(sources.map((source, index) => [source, columns[index]])));
  const copies = findCopies(columns);
  return summariseReading(
    {
      fields,
      columns,
      ...design.cohort,
      groups: joinGroups(rows.length, patients, copies),
      ...readStrata(table, settings, fields),
    },
    {
      ...design.data,
      group: patients?.column.name ?? null,
      identifier: known?.name ?? chooseIdentifier(others.map((column) => column.name)) ?? null,
      excluded: others.map((column) => {
        const role = roleOf(column, roles) ?? (identifiers.includes(column) && 'group');
        return { name: column.name, reason: role ? ROLE_NAMES[role] : 'not in the model' };
      }),
    },
    [
      ...table.notices,
      ...design.notices,
      ...horizonNotices(model, settings),
      ...notices,
      ...groupNotices(table.lines, patients, copies),
    ],
  );
}

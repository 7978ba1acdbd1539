import type { Field } from '../core/cohort.ts';
import { InputError } from '../core/errors.ts';
import { take, where } from '../core/numbers.ts';
import type { Notice } from '../results/summary.ts';
import { counted, onLines, quoted } from '../text/messages.ts';
import { findCopies } from './audit/copies.ts';
import { groupNotices, joinGroups } from './audit/groups.ts';
import { findPatients, findRepeatedPatients } from './audit/patients.ts';
import { settingsOfColumn } from './columns/choose.ts';
import { chooseIdentifier, isIdentifierName } from './columns/names.ts';
import { findOutcomeColumn, takeOutcome } from './columns/outcome.ts';
import { readByField } from './columns/predictor.ts';
import { cellAt, type RawColumn } from './columns/raw-column.ts';
import { findColumn, keepRows, type RawTable, readRawTable, requireColumn } from './columns/raw-table.ts';
import { readStrata } from './columns/strata.ts';
import { describeCohort, type ReadCohort } from './describe.ts';
import type { TableSource } from './file/bytes.ts';
import { locateFields } from './file/locate.ts';
import { tableLimits } from './limits.ts';
import type { ReadingSettings } from './settings.ts';
import { createValueReader } from './values.ts';
import { nameKey } from './words.ts';

interface ModelInputs {
  fields: Field[];
  outcome: { target: string; positive: string; negative: string };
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

/** Reads a labelled table by a model's fields. Rows that the model would refuse are left out and counted. */
export async function readCohortAs(
  source: TableSource,
  model: ModelInputs,
  settings: ReadingSettings,
): Promise<ReadCohort> {
  const { fields } = model;
  const target = settings.target ?? model.outcome.target;
  const units = new Map(fields.map((field) => [nameKey(field.name), field.unit]));
  const table = await readRawTable(source, {
    wanted: [target, ...fields.map((field) => field.name)],
    limits: tableLimits(),
    decimal: settings.decimal,
    unitOf: (name) => units.get(nameKey(name)),
  });
  const sources = locateFields(
    table.columns.map((column) => column.name),
    fields,
  ).map((index) => table.columns[index]);
  const targetColumn = findOutcomeColumn(table, target);
  const group = settings.group === undefined ? undefined : requireColumn(table, settings.group, '--group');
  const labelled = takeOutcome(table, targetColumn, {
    positive: settings.positive,
    settings: settingsOfColumn(settings, target),
    known: model.outcome,
  });
  const { columns, rows, notices } = takeFields(table, fields, sources);
  const outcome = take(labelled.values, rows);
  if (!outcome.includes(0) || !outcome.includes(1)) {
    throw new InputError(`Only one value of ${quoted([targetColumn.name])} is left. ${notices[0].message}`);
  }

  const others = table.columns.filter((column) => column !== targetColumn && !sources.includes(column));
  const known = model.identifier ? findColumn(others, model.identifier) : undefined;
  const identifiers = others.filter((column) => column === known || isIdentifierName(column.name));
  const patients = group
    ? findPatients(group)
    : findRepeatedPatients(identifiers, new Map(sources.map((source, index) => [source, columns[index]])));
  const copies = findCopies(columns);
  return describeCohort(
    {
      fields,
      columns,
      outcome,
      groups: joinGroups(rows.length, patients, copies),
      ...readStrata(table, settings, fields),
    },
    {
      target: targetColumn.name,
      positive: labelled.positive,
      negative: labelled.negative,
      group: patients?.column.name ?? null,
      identifier: known?.name ?? chooseIdentifier(others.map((column) => column.name)) ?? null,
      excluded: others.map((column) => ({
        name: column.name,
        reason: identifiers.includes(column) ? 'identifier' : 'not in the model',
      })),
    },
    [...table.notices, ...labelled.notices, ...notices, ...groupNotices(table.lines, patients, copies)],
  );
}

import type { Field } from '../../core/cohort.ts';
import { InputError } from '../../core/errors.ts';
import { take } from '../../core/numbers.ts';
import type { Notice } from '../../results/summary.ts';
import { counted, onLines, quoted } from '../../text/messages.ts';
import type { TableSource } from '../file/bytes.ts';
import { encodingHint } from '../file/encoding-notice.ts';
import { type OpenTable, openTable } from '../file/open-table.ts';
import type { OpenOptions } from '../file/rows.ts';
import { lateStyle } from '../file/styles.ts';
import { surveySize } from '../file/survey.ts';
import { checkShape, isMany } from '../limits.ts';
import { sourceNames } from '../pairs.ts';
import type { ReadingSettings } from '../settings.ts';
import { nameKey } from '../words.ts';
import { planColumns } from './plan.ts';
import { type ColumnPlan, collectColumn, joined, type RawColumn } from './raw-column.ts';

export interface RawTable {
  columns: RawColumn[];
  /** Each row's line in the file. */
  lines: Int32Array;
  notices: Notice[];
}

export interface RawOptions extends Pick<OpenOptions, 'wanted' | 'limits'> {
  settings: ReadingSettings;
  /** The model that the table is read for, if it is not for training. */
  model?: { fields: Field[]; format?: number };
}

/** Once a file proves this large, its size is surveyed before more of it is held. */
const SURVEY_FROM_CELLS = 1_000_000;
const SURVEY_FROM_BATCHES = 200;

function raggedRowsNotice(lines: number[], firstFault: string, wholeRows: number): Notice {
  const found = `${counted(lines.length, 'row has', 'rows have')} the wrong number of cells (${onLines(lines)}; line ${lines[0]} has ${firstFault}).`;
  const remedy =
    'Put quotes around values that hold the separator, such as a decimal comma, and export the table again.';
  if (wholeRows === 0 || isMany(lines.length, wholeRows + lines.length)) throw new InputError(`${found} ${remedy}`);
  return { code: 'ragged-rows', message: `${found} Such rows were left out. ${remedy}` };
}

async function collect(
  source: TableSource,
  table: OpenTable,
  plans: ColumnPlan[],
  options: OpenOptions,
): Promise<RawTable> {
  const { names, batches, notices } = table;
  const collectors = plans.map(collectColumn);
  const width = names.filter(Boolean).length;
  const lineParts: Int32Array[] = [];
  const ragged: number[] = [];
  let [rowCount, firstLine, firstFault, surveyed] = [0, 0, '', !table.isText];
  for await (const batch of batches) {
    const rows = batch.filter((row) => !row.fault);
    for (const { line, fault } of batch) {
      if (!fault) continue;
      ragged.push(line);
      firstFault ||= fault;
    }
    rowCount += rows.length;
    firstLine ||= batch[0]?.line ?? 0;
    checkShape(rowCount + ragged.length, width, options.limits);
    if (!surveyed && (rowCount * names.length > SURVEY_FROM_CELLS || lineParts.length > SURVEY_FROM_BATCHES)) {
      await surveySize(source, firstLine, width, options);
      surveyed = true;
    }
    for (const collector of collectors) collector.add(rows);
    lineParts.push(Int32Array.from(rows, (row) => row.line));
  }
  if (ragged.length > 0) notices.push(raggedRowsNotice(ragged, firstFault, rowCount));
  if (rowCount === 0) throw new InputError('The file has a header but no rows. Export the table again.');
  const columns = collectors.map((collector) => collector.finish());
  return { columns, lines: joined(lineParts, new Int32Array(rowCount)), notices };
}

/** Reads a whole table into memory, column by column. */
export async function readRawTable(
  source: TableSource,
  { wanted, limits, settings, model }: RawOptions,
): Promise<RawTable> {
  const options: OpenOptions = {
    wanted: [...wanted, ...sourceNames(model?.fields ?? [])],
    limits,
    decimal: settings.decimal,
    encoding: settings.encoding,
    isFormat1: model?.format === 1,
  };
  const opened = await openTable(source, options);
  const { names, styles } = opened;
  const plans = planColumns(names, styles, settings, model?.fields);
  let table = await collect(source, opened, plans, options);

  const late = new Map(plans.map(({ index }, at) => [index, lateStyle(styles[index], table.columns[at].words)]));
  if (!model && [...late.values()].some(Boolean)) {
    const revised = styles.map((style, index) => late.get(index) ?? style);
    table.columns = [];
    table = await collect(source, await openTable(source, options), planColumns(names, revised, settings), options);
  }
  return { ...table, columns: namedColumns(table.columns) };
}

/** What REDCap's export of labels calls the last column of every form. */
export const FORM_STATUS = 'Complete?';
export const UNNAMED = /^\(column \d+\)$/;

/** Drops the nameless columns that saving adds (row names, and empty ones), and exact repeats of a column. */
function namedColumns(columns: RawColumn[]): RawColumn[] {
  const byKey = new Map<string, RawColumn>();
  for (const [index, column] of columns.entries()) {
    const isEmpty = (): boolean => column.codes.every((code) => column.words[code]?.trim() === '');
    if (!column.name && (index === 0 || isEmpty())) continue;
    const isRepeatedStatus = column.name === FORM_STATUS && byKey.has(nameKey(FORM_STATUS));
    const name = isRepeatedStatus || !column.name ? `${column.name} (column ${index + 1})`.trim() : column.name;
    const earlier = byKey.get(nameKey(name));
    if (!earlier) byKey.set(nameKey(name), { ...column, name });
    else if (!sameContent(earlier, column)) {
      throw new InputError(
        `Two different columns are named ${quoted([column.pair?.name ?? name])}, case and spacing aside. Rename or remove one.`,
      );
    }
  }
  return [...byKey.values()];
}

function sameContent(first: RawColumn, second: RawColumn): boolean {
  return first.codes.every(
    (code, row) =>
      first.words[code] === second.words[second.codes[row]] && Object.is(first.numbers[row], second.numbers[row]),
  );
}

export function findColumn<Named extends { name: string }>(columns: Named[], name: string): Named | undefined {
  const key = nameKey(name);
  return columns.find((column) => nameKey(column.name) === key);
}

/** `role` says who asked, as in `--ignore`. */
export function requireColumn(table: RawTable, name: string, role: string): RawColumn {
  const column = findColumn(table.columns, name);
  if (column) return column;
  const names = table.columns.map((other) => other.name);
  const parts = partsOf(table, name).map((part) => part.name);
  const cause =
    parts.length > 0
      ? `which is read as two columns. Name ${quoted(parts)} instead.`
      : `but the file has no such column. Its columns are ${quoted(names, 40)}.`;
  throw new InputError(`${role} names ${quoted([name])}, ${cause}${encodingHint(table.notices)}`);
}

/** The same, where a column of pairs may stand for both its parts. */
export function requireColumns(table: RawTable, name: string, role: string): RawColumn[] {
  const parts = partsOf(table, name);
  return parts.length > 0 ? parts : [requireColumn(table, name, role)];
}

function partsOf(table: RawTable, name: string): RawColumn[] {
  return table.columns.filter(({ pair }) => pair && nameKey(pair.name) === nameKey(name));
}

/** Keeps only the given rows, in place, so that a large table is never held twice. */
export function keepRows(table: RawTable, rows: Int32Array): void {
  if (rows.length === table.lines.length) return;
  table.lines = take(table.lines, rows);
  for (const column of table.columns) {
    const { codes } = column;
    column.codes = new Uint16Array(rows.length).map((_, index) => codes[rows[index]]);
    column.numbers = take(column.numbers, rows);
    column.zeros &&= take(column.zeros, rows);
    column.dateKeys &&= take(column.dateKeys, rows);
  }
}

import { InputError } from '../../core/errors.ts';
import { take } from '../../core/numbers.ts';
import type { Notice } from '../../results/summary.ts';
import { counted, onLines, quoted } from '../../text/messages.ts';
import type { TableSource } from '../file/bytes.ts';
import { type OpenOptions, openTable } from '../file/open-table.ts';
import { surveySize } from '../file/survey.ts';
import { checkShape, isMany } from '../limits.ts';
import { nameKey } from '../words.ts';
import { collectColumn, joined, type RawColumn } from './raw-column.ts';

export interface RawTable {
  columns: RawColumn[];
  /** Each row's line in the file. */
  lines: Int32Array;
  notices: Notice[];
}

export interface RawOptions extends OpenOptions {
  /** The unit that may stand beside a column's numbers, given the one found there. */
  unitOf(name: string, found?: string): string | undefined;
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

/** Reads a whole table into memory, column by column. */
export async function readRawTable(source: TableSource, options: RawOptions): Promise<RawTable> {
  const { names, styles, batches, isText, notices } = await openTable(source, options);
  const collectors = names.map((name, index) =>
    collectColumn(name, index, { ...styles[index], unit: options.unitOf(name, styles[index].unit) }),
  );
  const width = names.filter(Boolean).length;
  const lineParts: Int32Array[] = [];
  const ragged: number[] = [];
  let [rowCount, firstLine, firstFault, surveyed] = [0, 0, '', !isText];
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
      await surveySize(source, firstLine, width, options.limits);
      surveyed = true;
    }
    for (const collector of collectors) collector.add(rows);
    lineParts.push(Int32Array.from(rows, (row) => row.line));
  }
  if (ragged.length > 0) notices.push(raggedRowsNotice(ragged, firstFault, rowCount));
  if (rowCount === 0) throw new InputError('The file has a header but no rows. Export the table again.');
  return {
    columns: namedColumns(collectors.map((collector) => collector.finish())),
    lines: joined(lineParts, new Int32Array(rowCount)),
    notices,
  };
}

export const UNNAMED = /^\(column \d+\)$/;

/** Drops the nameless columns that saving adds (row names, and empty ones), and exact repeats of a column. */
function namedColumns(columns: RawColumn[]): RawColumn[] {
  const byKey = new Map<string, RawColumn>();
  for (const [index, column] of columns.entries()) {
    const isEmpty = (): boolean => column.codes.every((code) => column.words[code]?.trim() === '');
    if (!column.name && (index === 0 || isEmpty())) continue;
    const name = column.name || `(column ${index + 1})`;
    const earlier = byKey.get(nameKey(name));
    if (!earlier) byKey.set(nameKey(name), { ...column, name });
    else if (!sameContent(earlier, column)) {
      throw new InputError(
        `Two different columns are named ${quoted([name])}, case and spacing aside. Rename or remove one.`,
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
  throw new InputError(
    `${role} names ${quoted([name])}, but the file has no such column. Its columns are ${quoted(names, 40)}.`,
  );
}

/** Keeps only the given rows, in place, so that a large table is never held twice. */
export function keepRows(table: RawTable, rows: Int32Array): void {
  if (rows.length === table.lines.length) return;
  table.lines = take(table.lines, rows);
  for (const column of table.columns) {
    const { codes } = column;
    column.codes = new Uint16Array(rows.length).map((_, index) => codes[rows[index]]);
    column.numbers = take(column.numbers, rows);
  }
}

import { InputError } from '../../core/errors.ts';
import type { Notice } from '../../results/summary.ts';
import { quoted } from '../../text/messages.ts';
import { checkShape, type Limits, tableLimits } from '../limits.ts';
import type { DecimalMark, NumberStyle } from '../numerals.ts';
import { cleanText, nameKey } from '../words.ts';
import { decoded, openBytes, peek, type TableSource } from './bytes.ts';
import { parseRows, type Row, splitLines } from './csv.ts';
import { findHeader, findSeparator, TOP_ROWS } from './header.ts';
import { columnNames, createRowFitter, isTotalsRow, isUnitsRow, type TableRow } from './layout.ts';
import { findStyles } from './styles.ts';

export interface OpenTable {
  names: string[];
  styles: NumberStyle[];
  /** The data rows, in batches. Read them to the end, or call `close`. */
  batches: AsyncGenerator<TableRow[]>;
  close(): Promise<unknown>;
  /** Whether the file is text, whose size can be surveyed apart. */
  isText: boolean;
  /** What was passed over; complete once the rows have been read. */
  notices: Notice[];
}

export interface OpenOptions {
  /** Names that the header should have, which tell it from a title and its sheet from others. */
  wanted: string[];
  limits: Limits;
  decimal?: DecimalMark;
}

interface RowStream {
  rows: AsyncGenerator<Row[]>;
  /** The decimal mark to assume where no cell shows it. */
  usualMark?: DecimalMark;
}

/** So many rows, or cells, show how numbers are written. */
const SAMPLE_ROWS = 1000;
const SAMPLE_CELLS = 50_000;
/** A spreadsheet can add thousands of empty columns. */
const MOST_NAMELESS_AT_END = 10;
const SHEET_BATCH_ROWS = 2000;

function countOf(batches: unknown[][]): number {
  return batches.reduce((total, batch) => total + batch.length, 0);
}

async function* nonEmpty(batches: AsyncGenerator<Row[]>): AsyncGenerator<Row[]> {
  for await (const rows of batches) if (rows.length > 0) yield rows;
}

async function textRows(chunks: AsyncGenerator<Buffer>, limits: Limits): Promise<RowStream> {
  const [head, lines] = await peek(
    splitLines(decoded(chunks), limits),
    (some) => countOf(some) >= 4 * TOP_ROWS || some.length > 16,
  );
  const top = head.flat().slice(0, 4 * TOP_ROWS);
  const text = top.join('\n').slice(0, 1 << 14);
  if ((text.match(/[^\P{Cc}\t\n]|\uFFFD/gu)?.length ?? 0) > 3 + text.length / 20) {
    throw new InputError('The file is not a table that strokecast reads. Save it as CSV or .xlsx.');
  }
  const separator = /^sep=([,;\t|])/i.exec(text)?.[1] ?? findSeparator(top);
  return { rows: nonEmpty(parseRows(lines, separator)), usualMark: separator === ',' ? '.' : undefined };
}

async function sheetRows(chunks: AsyncGenerator<Buffer>, options: OpenOptions, notices: Notice[]): Promise<RowStream> {
  const wanted = new Set(options.wanted.map(nameKey));
  const { readSheets } = await import('./workbook.ts');
  const sheets = (await readSheets(chunks, { ...options.limits, cells: tableLimits().cells })).map((sheet) => {
    const header = sheet.rows[findHeader(sheet.rows, wanted)]?.cells ?? [];
    return { ...sheet, matches: header.filter((name) => wanted.has(nameKey(name))).length };
  });
  const most = Math.max(...sheets.map((sheet) => sheet.matches));
  const [first, ...others] = sheets.filter((sheet) => sheet.matches === most && sheet.rows.length > 0);
  if (most > 0 && others.length > 0) {
    const [read, skipped] = [[first], others].map((some) => quoted(some.map((sheet) => cleanText(sheet.name))));
    notices.push({
      code: 'other-sheets',
      message: `Only the sheet ${read} was read, although ${skipped} may hold patients too. Put all of them on one sheet.`,
    });
  }
  async function* batches(rows: Row[]): AsyncGenerator<Row[]> {
    for (let at = 0; at < rows.length; at += SHEET_BATCH_ROWS) yield rows.slice(at, at + SHEET_BATCH_ROWS);
  }
  const longest = [first, ...others].toSorted((a, b) => b.rows.length - a.rows.length)[0];
  return { rows: batches((most > 0 ? first : longest)?.rows ?? []), usualMark: '.' };
}

/** The rows from a line on, without a last row of totals. */
async function* dataRows(
  batches: AsyncGenerator<Row[]>,
  fromLine: number,
  sample: Row[],
  notices: Notice[],
): AsyncGenerator<Row[]> {
  let held: Row[] = [];
  for await (const rows of batches) {
    if (held.length > 0) yield held;
    held = rows[0].line < fromLine ? rows.filter((row) => row.line >= fromLine) : rows;
  }
  const last = held.at(-1);
  if (last && isTotalsRow(last, sample)) {
    notices.push({ code: 'totals-row', message: `Line ${last.line} holds totals, and was left out.` });
    yield held.slice(0, -1);
  } else yield held;
}

async function layOut(
  { rows, usualMark }: RowStream,
  options: OpenOptions,
  notices: Notice[],
): Promise<Omit<OpenTable, 'isText'>> {
  const sampleSize = (some: Row[][]): number =>
    Math.min(SAMPLE_ROWS, TOP_ROWS + SAMPLE_CELLS / (some.at(-1)?.at(-1)?.cells.length ?? 1));
  const [head, all] = await peek(rows, (some) => countOf(some) >= sampleSize(some));
  const top = head.flat().slice(0, sampleSize(head));
  if (top.length === 0) throw new InputError('The file is empty. Export the table again.');
  const widths = top.map((row) => row.cells.findLastIndex(Boolean) + 1).sort((a, b) => a - b);
  checkShape(0, widths[widths.length >> 1] - 1, options.limits);

  const headerAt = findHeader(top, new Set(options.wanted.map(nameKey)));
  if (headerAt < 0) {
    throw new InputError(
      "The file has no header: its first row holds values. Add a first row with the columns' names.",
    );
  }
  const header = top[headerAt];
  const hasUnits = top.length > headerAt + 2 && isUnitsRow(top[headerAt + 1], top.slice(headerAt + 2));
  const sample = top.slice(headerAt + (hasUnits ? 2 : 1));
  const names = columnNames(header, sample);
  const named = names.findLastIndex(Boolean) + 1;
  checkShape(0, names[0] ? named : named - 1, options.limits);

  const matchRows = createRowFitter(names, header);
  const whole = matchRows(sample).filter((row) => !row.fault);
  const width = Math.min(names.length, named + MOST_NAMELESS_AT_END);
  const styles = findStyles(whole, width, usualMark);
  async function* batches(): AsyncGenerator<TableRow[]> {
    for await (const some of dataRows(all, sample[0]?.line ?? header.line + 1, sample, notices)) yield matchRows(some);
  }
  return {
    names: names.slice(0, width),
    styles: styles.map((style) => ({ ...style, decimal: options.decimal ?? style.decimal })),
    batches: batches(),
    close: () => rows.return(undefined),
    notices,
  };
}

/** Opens a table, however it was saved, as far as its names and number styles. The rows follow as a stream. */
export async function openTable(source: TableSource, options: OpenOptions): Promise<OpenTable> {
  const { chunks, zipped } = await openBytes(source, options.limits.bytes);
  const notices: Notice[] = [];
  try {
    const stream = zipped ? await sheetRows(chunks, options, notices) : await textRows(chunks, options.limits);
    return { ...(await layOut(stream, options, notices)), isText: !zipped };
  } catch (error) {
    await chunks.return(undefined);
    throw error;
  }
}

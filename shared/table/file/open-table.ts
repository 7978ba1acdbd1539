import { InputError } from '../../core/errors.ts';
import type { Notice } from '../../results/summary.ts';
import { checkShape } from '../limits.ts';
import { peek, type TableSource } from './bytes.ts';
import type { Row } from './csv.ts';
import { TOP_ROWS } from './header.ts';
import { createRowFitter, type Heading, readHeading, type TableRow } from './layout.ts';
import { labelRowNotices, MAX_ROWS_AT_FOOT, rowsOfTotals, totalsNotice } from './non-patients.ts';
import { countOf, type OpenOptions, openRows, type RowStream } from './rows.ts';
import { type ColumnStyle, findStyles } from './styles.ts';

export interface OpenTable {
  names: string[];
  styles: ColumnStyle[];
  /** The data rows, in batches. Read them to the end, or call `close`. */
  batches: AsyncGenerator<TableRow[]>;
  close(): Promise<unknown>;
  /** Whether the file is text, whose size can be surveyed apart. */
  isText: boolean;
  /** What was passed over or assumed; complete once the rows have been read. */
  notices: Notice[];
}

/** So many rows, or cells, show how columns are written. */
const SAMPLE_ROWS = 1000;
const SAMPLE_CELLS = 50_000;
/** A spreadsheet can add thousands of empty columns. */
const MAX_NAMELESS_AT_END = 10;

/** The rows from a line on, without rows of totals at the foot. */
async function* dataRows(
  batches: AsyncGenerator<Row[]>,
  fromLine: number,
  sample: Row[],
  notices: Notice[],
): AsyncGenerator<Row[]> {
  let held: Row[] = [];
  for await (const batch of batches) {
    const rows = batch[0].line < fromLine ? batch.filter((row) => row.line >= fromLine) : batch;
    if (rows.length < MAX_ROWS_AT_FOOT && held.length < SAMPLE_ROWS + SAMPLE_CELLS) held = held.concat(rows);
    else {
      if (held.length > 0) yield held;
      held = rows;
    }
  }
  const totals = rowsOfTotals(held.slice(-MAX_ROWS_AT_FOOT), sample);
  if (totals.length > 0) notices.push(totalsNotice(totals));
  yield held.slice(0, held.length - totals.length);
}

function sampleSize(batches: Row[][]): number {
  const width = batches.at(-1)?.at(-1)?.cells.length ?? 1;
  return Math.min(SAMPLE_ROWS, TOP_ROWS + SAMPLE_CELLS / width);
}

function findHeading(top: Row[], { names }: RowStream, options: OpenOptions, notices: Notice[]): Heading {
  if (names) return { names, header: { line: 1, cells: names }, labelRows: [], firstLine: 2 };
  if (top.length === 0) throw new InputError('The file is empty. Export the table again.');
  const widths = top.map((row) => row.cells.findLastIndex(Boolean) + 1).sort((a, b) => a - b);
  checkShape(0, widths[widths.length >> 1] - 1, options.limits);
  return readHeading(top, options.wanted, notices);
}

async function layOut(stream: RowStream, options: OpenOptions, notices: Notice[]): Promise<OpenTable> {
  const [head, all] = await peek(stream.rows, (some) => countOf(some) >= sampleSize(some));
  const top = head.flat().slice(0, sampleSize(head));
  const { names, header, labelRows, firstLine } = findHeading(top, stream, options, notices);
  notices.push(...labelRowNotices(labelRows));
  const named = names.findLastIndex(Boolean) + 1;
  checkShape(0, names[0] ? named : named - 1, options.limits);

  const sample = top.filter((row) => row.line >= firstLine);
  const matchRows = createRowFitter(names, header);
  const whole = matchRows(sample).filter((row) => !row.fault);
  const width = Math.min(names.length, named + MAX_NAMELESS_AT_END);
  const { decimal, isFormat1 } = options;
  const styles = findStyles(whole, width, stream.usualMark, isFormat1);
  async function* batches(): AsyncGenerator<TableRow[]> {
    for await (const some of dataRows(all, firstLine, sample, notices)) yield matchRows(some);
  }
  return {
    names: names.slice(0, width),
    styles: styles.map((style) => ({ ...style, decimal: decimal ?? style.decimal, isFormat1 })),
    batches: batches(),
    close: stream.close,
    isText: stream.format === 'text',
    notices,
  };
}

/** Opens a table, however it was saved, as far as its names and how its columns are written. The rows follow as a stream. */
export async function openTable(source: TableSource, options: OpenOptions): Promise<OpenTable> {
  const notices: Notice[] = [];
  const stream = await openRows(source, options, notices);
  try {
    return await layOut(stream, options, notices);
  } catch (error) {
    await stream.close();
    throw error;
  }
}

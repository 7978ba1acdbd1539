/** Every format yields the same rows of text. */

import { InputError } from '../../core/errors.ts';
import type { Notice } from '../../results/summary.ts';
import { quoted } from '../../text/messages.ts';
import { type Limits, tableLimits } from '../limits.ts';
import type { DecimalMark } from '../numerals.ts';
import { cleanText, nameKey } from '../words.ts';
import { type Chunks, decoded, openBytes, peek, type TableSource } from './bytes.ts';
import { parseRows, type Row, splitLines } from './csv.ts';
import { ASSUMED_ENCODING } from './encoding-notice.ts';
import { findHeader, findSeparator, TOP_ROWS } from './header.ts';
import type { FileFormat } from './signatures.ts';

export interface OpenOptions {
  /** Names that the header should have, which tell it from a title and its sheet from others. */
  wanted: string[];
  limits: Limits;
  decimal?: DecimalMark;
  encoding?: string;
  /** Whether the table is for a model of format 1, which must get the cells that release 0.1.0 read. */
  isFormat1?: boolean;
}

export interface RowStream {
  format: FileFormat;
  /** Batches that are never empty. */
  rows: AsyncGenerator<Row[]>;
  /** The columns' names, where the format keeps them apart from the rows. */
  names?: string[];
  /** The decimal mark to assume where no cell shows it. */
  usualMark?: DecimalMark;
  close(): Promise<unknown>;
}

type Rows = Pick<RowStream, 'rows' | 'names' | 'usualMark'>;

const SHEET_BATCH_ROWS = 2000;

export function countOf(batches: unknown[][]): number {
  return batches.reduce((total, batch) => total + batch.length, 0);
}

async function* nonEmpty(batches: AsyncGenerator<Row[]>): AsyncGenerator<Row[]> {
  for await (const rows of batches) if (rows.length > 0) yield rows;
}

async function textRows(chunks: Chunks, { limits, encoding }: OpenOptions, notices: Notice[]): Promise<Rows> {
  const texts = decoded(chunks, encoding, () => notices.push(ASSUMED_ENCODING));
  const [head, lines] = await peek(
    splitLines(texts, limits),
    (some) => countOf(some) >= 4 * TOP_ROWS || some.length > 16,
  );
  const top = head.flat().slice(0, 4 * TOP_ROWS);
  const text = top.join('\n').slice(0, 1 << 14);
  if ((text.match(/[^\P{Cc}\t\n]|\uFFFD/gu)?.length ?? 0) > 3 + text.length / 20) {
    const check = encoding === undefined ? '' : ' If it is text, check its --encoding.';
    throw new InputError(`The file is not a table that strokecast reads. Save it as CSV, .xlsx or Parquet.${check}`);
  }
  const separator = /^sep=([,;\t|])/i.exec(text)?.[1] ?? findSeparator(top);
  return { rows: parseRows(lines, separator), usualMark: separator === ',' ? '.' : undefined };
}

async function sheetRows(chunks: Chunks, options: OpenOptions, notices: Notice[]): Promise<Rows> {
  const wanted = new Set(options.wanted.map(nameKey));
  const { readSheets } = await import('./workbook/workbook.ts');
  const limits = { ...options.limits, cells: tableLimits().cells };
  const sheets = (await readSheets(chunks, { limits, isFormat1: options.isFormat1 })).map((sheet) => {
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

async function parquetRows(chunks: Chunks, source: TableSource, { limits }: OpenOptions): Promise<Rows> {
  const { openParquet } = await import('./parquet.ts');
  const reopen = async (): Promise<Chunks> => (await openBytes(source, limits.bytes)).chunks;
  const { names, rows } = await openParquet(chunks, reopen, limits);
  return { names: names.map(cleanText), rows, usualMark: '.' };
}

export async function openRows(source: TableSource, options: OpenOptions, notices: Notice[]): Promise<RowStream> {
  const { chunks, format } = await openBytes(source, options.limits.bytes);
  const open = {
    text: () => textRows(chunks, options, notices),
    workbook: () => sheetRows(chunks, options, notices),
    parquet: () => parquetRows(chunks, source, options),
  };
  try {
    const opened = await open[format]();
    const rows = nonEmpty(opened.rows);
    return { ...opened, format, rows, close: () => Promise.all([rows.return(undefined), chunks.return(undefined)]) };
  } catch (error) {
    await chunks.return(undefined);
    throw error;
  }
}

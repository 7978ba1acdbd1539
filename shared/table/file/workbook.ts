import { unzipSync } from 'fflate';
import readWorkbook, { type Sheet } from 'read-excel-file/node';
import { InputError, isInputError } from '../../core/errors.ts';
import { checkBytes, checkShape, type Limits } from '../limits.ts';
import { AMBIGUOUS_NUMERAL } from '../numerals.ts';
import { isFilled, type Row } from './csv.ts';

function cellText(value: unknown): string {
  if (value instanceof Date) return value.toJSON()?.replace('T00:00:00.000Z', '') ?? '#VALUE!';
  const text = String(value ?? '');
  // A stored number is never ambiguous, and a fourth decimal says so.
  return typeof value === 'number' && AMBIGUOUS_NUMERAL.test(text) ? `${text}0` : text;
}

/** A workbook is read whole, at several times its unpacked size, so its limit is lower than that of text. */
const MOST_UNPACKED_BYTES = 200 * 2 ** 20;

function columnNumber(letters: string): number {
  return [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
}

/** The reader fills the whole rectangle of a sheet, so one cell in a far corner costs as much as a full sheet. */
function checkSize(bytes: Buffer, limits: Limits): void {
  let unpacked = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      unpacked += originalSize;
      checkBytes(unpacked, MOST_UNPACKED_BYTES);
      return /worksheets\/[^/]+\.xml$/.test(name);
    },
  });
  for (const part of Object.values(parts)) {
    const xml = Buffer.from(part.buffer, part.byteOffset, part.length).toString('latin1');
    let [lastRow, lastColumn] = [0, ''];
    for (const [, column, row] of xml.matchAll(/ r="([A-Z]+)(\d+)"[^<>/]*>/g)) {
      lastRow = Math.max(lastRow, Number(row));
      if (column.length > lastColumn.length || (column.length === lastColumn.length && column > lastColumn))
        lastColumn = column;
    }
    checkShape(lastRow, columnNumber(lastColumn), limits);
  }
}

async function readChecked(bytes: Buffer, limits: Limits): Promise<Sheet[]> {
  try {
    checkSize(bytes, limits);
    return await readWorkbook(bytes);
  } catch (error) {
    if (isInputError(error)) throw error;
    throw new InputError(
      'The file is a zip archive, but not a readable .xlsx workbook. Unpack it, or save the table as CSV.',
    );
  }
}

/** The rows of each sheet, as text. */
export async function readSheets(
  chunks: AsyncIterable<Buffer>,
  limits: Limits,
): Promise<{ name: string; rows: Row[] }[]> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    checkBytes(size, MOST_UNPACKED_BYTES);
    parts.push(chunk);
  }
  const sheets = await readChecked(Buffer.concat(parts), limits);
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    rows: data
      .map((row, index) => ({ line: index + 1, cells: row.map(cellText) }))
      .filter((row) => row.cells.some(isFilled)),
  }));
}

import { buffer } from 'node:stream/consumers';
import readWorkbook from 'read-excel-file/node';
import { InputError } from '../../core/errors.ts';
import { AMBIGUOUS_NUMERAL } from '../numerals.ts';
import { isFilled, type Row } from './csv.ts';

function cellText(value: unknown): string {
  if (value instanceof Date) return value.toJSON()?.replace('T00:00:00.000Z', '') ?? '#VALUE!';
  const text = String(value ?? '');
  // A stored number is never ambiguous, and a fourth decimal says so.
  return typeof value === 'number' && AMBIGUOUS_NUMERAL.test(text) ? `${text}0` : text;
}

/** The rows of each sheet, as text. */
export async function readSheets(chunks: AsyncIterable<Buffer>): Promise<{ name: string; rows: Row[] }[]> {
  const bytes = await buffer(chunks);
  const sheets = await readWorkbook(bytes).catch(() => {
    throw new InputError(
      'The file is a zip archive, but not a readable .xlsx workbook. Unpack it, or save the table as CSV.',
    );
  });
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    rows: data
      .map((row, index) => ({ line: index + 1, cells: row.map(cellText) }))
      .filter((row) => row.cells.some(isFilled)),
  }));
}

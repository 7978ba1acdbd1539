import { checkShape, type Limits } from '../limits.ts';
import { decoded, openBytes, type TableSource } from './bytes.ts';
import { splitLines } from './csv.ts';
import { TOP_ROWS } from './header.ts';

/** Empty lines cost time too, so so many of them count as a row. */
const EMPTY_LINES_PER_ROW = 8;

function hasOddQuotes(line: string): boolean {
  let odd = false;
  for (let at = line.indexOf('"'); at >= 0; at = line.indexOf('"', at + 1)) odd = !odd;
  return odd;
}

/**
 * Refuses a text file that is past a limit, before any of it is held. It splits no cells, so it is many times
 * quicker than reading, and it errs on the side of too few rows; reading counts them exactly.
 */
export async function surveySize(source: TableSource, width: number, limits: Limits): Promise<void> {
  const { chunks } = await openBytes(source, limits.bytes);
  let rows = -TOP_ROWS;
  let lineCount = 0;
  let inQuotes = false;
  for await (const lines of splitLines(decoded(chunks))) {
    for (const line of lines) {
      if (!inQuotes && line.length >= width) rows++;
      if (hasOddQuotes(line)) inQuotes = !inQuotes;
    }
    lineCount += lines.length;
    checkShape(rows, width, limits);
    checkShape(lineCount / EMPTY_LINES_PER_ROW, 0, limits);
  }
}

import { checkShape } from '../limits.ts';
import { decoded, openBytes, type TableSource } from './bytes.ts';
import { splitLines } from './csv.ts';
import type { OpenOptions } from './rows.ts';

const HAS_VALUE = /[^\s,;|"]/;

function hasOddQuotes(line: string): boolean {
  let odd = false;
  for (let at = line.indexOf('"'); at >= 0; at = line.indexOf('"', at + 1)) odd = !odd;
  return odd;
}

/**
 * Refuses a text file that is past a limit, before the bulk of it is held. It splits no cells, so it is many times
 * quicker than reading. A stray quote makes it count too few rows; reading counts them exactly.
 */
export async function surveySize(
  source: TableSource,
  firstLine: number,
  width: number,
  { limits, encoding }: OpenOptions,
): Promise<void> {
  const { chunks } = await openBytes(source, limits.bytes);
  let [rows, lineNumber, inQuotes] = [0, 0, false];
  for await (const lines of splitLines(decoded(chunks, encoding), limits)) {
    for (const line of lines) {
      if (++lineNumber < firstLine) continue;
      if (!inQuotes && line.length >= width && HAS_VALUE.test(line)) rows++;
      if (hasOddQuotes(line)) inQuotes = !inQuotes;
    }
    checkShape(rows, width, limits);
  }
}

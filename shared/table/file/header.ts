import { quantile } from '../../core/numbers.ts';
import { looksLikeDate } from '../dates.ts';
import { isNumeral } from '../numerals.ts';
import { isMissingWord, nameKey, wordKey } from '../words.ts';
import { createRowParser, isFilled, type Row } from './csv.ts';

const SEPARATORS = [',', ';', '\t', '|'];
/** The header must be among this many rows; they are also the sample that shows the layout. */
export const TOP_ROWS = 60;

function filledCount(row: Row): number {
  return row.cells.filter(isFilled).length;
}

export function sameCells(cells: string[], others: string[]): boolean {
  return cells.every((cell, column) => cell === others[column] || nameKey(cell) === nameKey(others[column] ?? ''));
}

/** The share of a row's cells that are numbers or dates, or come again further down their column, as no name does. */
export function shareOfValues({ cells }: Row, below: Row[], wanted: Set<string>): number {
  // Files that were joined end to end repeat their header.
  const others = below.filter((row) => !sameCells(cells, row.cells));
  const recurs = (cell: string, column: number): boolean => others.some((row) => row.cells[column] === cell);
  if (cells.some((cell, column) => wanted.has(nameKey(cell)) && !recurs(cell, column))) return 0;
  const isValue = (cell: string): boolean =>
    isNumeral(cell) || isMissingWord(wordKey(cell)) || looksLikeDate(wordKey(cell));
  // An outcome named "stroke" may have that as a value too.
  const values = cells.filter(
    (cell, column) => isFilled(cell) && (isValue(cell) || (recurs(cell, column) && !wanted.has(nameKey(cell)))),
  );
  return values.length / cells.filter(isFilled).length;
}

/**
 * The index of the header, or -1. Titles and export notes above it are short rows. Of the full rows above the data,
 * it is the one with the most `wanted` names (as keys), and then the first.
 */
export function findHeader(rows: Row[], wanted: Set<string>): number {
  const top = rows.slice(0, TOP_ROWS);
  const counts = top.map(filledCount);
  const usual = quantile(Int32Array.from(counts).sort(), 0.9);
  let [best, mostWanted, widestData] = [-1, -1, 0];
  for (const [index, row] of top.entries()) {
    if (counts[index] <= Math.max(usual / 2, widestData)) continue;
    if (shareOfValues(row, top.slice(index + 1), wanted) >= 0.5) {
      // A note such as "Rows, 600" holds a value too, but is shorter than the header that follows.
      widestData = Math.max(widestData, counts[index]);
      continue;
    }
    const matches = row.cells.filter((cell) => wanted.has(nameKey(cell))).length;
    if (matches > mostWanted && (matches > 0 || widestData === 0)) [best, mostWanted] = [index, matches];
    if (mostWanted === wanted.size) break;
  }
  return best;
}

/** The separator that gives the most names over the most rows of their length. Decimal commas give rows, but no names. */
export function findSeparator(lines: string[]): string {
  const scores = SEPARATORS.map((separator) => {
    const rows = createRowParser(separator)(lines, true).slice(0, TOP_ROWS);
    const isName = (cell: string): boolean => /\p{L}/u.test(cell) && !/[;\t|]/.test(cell);
    let best = 0;
    for (const { cells } of rows.filter((row) => row.cells.length > 1)) {
      const alike = rows.filter((row) => Math.abs(row.cells.length - cells.length) <= 1).length;
      if (alike * (cells.length + 0.01) > best) best = Math.max(best, alike * (cells.filter(isName).length + 0.01));
    }
    return best;
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))];
}

import { isNumeral } from '../numerals.ts';
import { cleanText, nameKey } from '../words.ts';
import type { Row } from './csv.ts';

/** A name may be one of its column's values, as "Hispanic" is. */
const MAX_SHARE_OF_VALUES = 0.2;

function hasRepeats(names: string[]): boolean {
  const keys = names.filter(Boolean).map(nameKey);
  return new Set(keys).size < keys.length;
}

/**
 * The names in a header whose upper row groups the lower one's, as "Admission" over "SBP" and "CRP", if the lower row
 * does not name the columns by itself. A `wanted` name, given as its key, is kept as it is.
 */
export function joinHeaderRows(upperRow: Row, lowerRow: Row, below: Row[], wanted: Set<string>): string[] | undefined {
  const width = Math.max(upperRow.cells.length, lowerRow.cells.length);
  const [upper, lower] = [upperRow, lowerRow].map(({ cells }) =>
    Array.from({ length: width }, (_, column) => cleanText(cells[column] ?? '')),
  );
  const isValue = (name: string, column: number): boolean =>
    isNumeral(name) || (name !== '' && below.some((row) => row.cells[column] === name));
  const isPatient = lower.filter(isValue).length > MAX_SHARE_OF_VALUES * lower.filter(Boolean).length;
  if (lowerRow.line !== upperRow.line + 1 || upper.filter(Boolean).length < 2 || isPatient) return undefined;

  // A group reaches rightwards over the columns that have only a lower name.
  const groups = [...upper];
  for (let column = 1; column < width; column++) {
    if (!upper[column] && lower[column] && lower[column - 1]) groups[column] = groups[column - 1];
  }
  const hasGroup =
    groups.some((group, column) => group !== upper[column]) || (hasRepeats(upper) && lower.some(Boolean));
  const isNamedAbove = (name: string, column: number): boolean =>
    name !== '' && !lower[column] && (column > 0 || upperRow.cells.length >= lowerRow.cells.length);
  if (!hasGroup || !(hasRepeats(lower) || upper.some(isNamedAbove))) return undefined;

  const isWanted = (name: string, row: string[]): boolean =>
    wanted.has(nameKey(name)) && row.indexOf(name) === row.lastIndexOf(name);
  const names = groups.map((group, column) => {
    if (isWanted(lower[column], lower) || group === lower[column]) return lower[column];
    return isWanted(upper[column], upper) ? upper[column] : `${group} ${lower[column]}`.trim();
  });
  return hasRepeats(names) ? undefined : names;
}

import { counted } from '../../text/messages.ts';
import { isPatientName } from '../columns/names.ts';
import { isNumeral } from '../numerals.ts';
import { cleanText, isMissingWord, wordKey } from '../words.ts';
import { isFilled, type Row } from './csv.ts';
import { sameCells } from './header.ts';

export interface TableRow extends Row {
  /** Why the row's cells cannot be matched to the columns. */
  fault?: string;
}

/** R's `write.table` gives its row names no header cell, so every row is one cell longer than the header. */
function hasBareRowNames(header: string[], rows: Row[]): boolean {
  const long = rows.filter((row) => row.cells.length === header.length + 1);
  const differ = (column: number): boolean => new Set(long.map((row) => row.cells[column])).size === long.length;
  return (
    long.length >= 0.98 * rows.length &&
    long.some((row) => isFilled(row.cells[header.length])) &&
    differ(0) &&
    // An unquoted comma in every row does the same, but leaves an identifier under its own name.
    (differ(1) || !isPatientName(header[0]))
  );
}

/** The columns' names. A column without one gets an empty name. */
export function columnNames(header: Row, rows: Row[]): string[] {
  const names = header.cells.map(cleanText);
  return hasBareRowNames(names, rows) ? ['', ...names] : names;
}

/** A row under the header with a unit over each of the number columns, and nothing else. */
export function isUnitsRow({ cells }: Row, below: Row[]): boolean {
  const filled = [...cells.keys()].filter((column) => isFilled(cells[column]));
  const isUnit = (cell: string): boolean => cell.trim() === '-' || !(isNumeral(cell) || isMissingWord(wordKey(cell)));
  const overNumbers = (column: number): boolean => {
    const values = below.map((row) => row.cells[column] ?? '').filter((cell) => !isMissingWord(wordKey(cell)));
    return values.length > 0 && values.every(isNumeral);
  };
  return (
    filled.length > 1 &&
    filled.length < cells.length &&
    filled.every((column) => isUnit(cells[column]) && overNumbers(column))
  );
}

/** A last row with "Total", which no other row starts with, and then only numbers. */
export function isTotalsRow(last: Row, others: Row[]): boolean {
  const [label, ...rest] = last.cells.filter(isFilled);
  return (
    /^(grand )?totals?:?$/.test(wordKey(label)) &&
    rest.every(isNumeral) &&
    !others.some((row) => row !== last && row.cells.includes(label))
  );
}

/** Marks rows of the wrong length, trailing separators aside, and drops repeats of the header. */
export function createRowFitter(names: string[], header: Row): (rows: Row[]) => TableRow[] {
  const named = names.findLastIndex(Boolean) + 1;
  const probe = header.cells.findLastIndex(isFilled);
  const isHeader = ({ cells }: Row): boolean => cells[probe] === header.cells[probe] && sameCells(cells, header.cells);
  const fit = (row: Row): TableRow => {
    const { cells } = row;
    if (cells.length === names.length) return row;
    if (cells.length >= named && !cells.slice(named).some(isFilled)) return row;
    return { ...row, fault: `${counted(cells.length, 'cell')} where the header has ${names.length}` };
  };
  return (rows) => rows.filter((row) => !isHeader(row)).map(fit);
}

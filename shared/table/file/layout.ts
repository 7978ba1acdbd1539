import { InputError } from '../../core/errors.ts';
import type { Notice } from '../../results/summary.ts';
import { counted, quoted } from '../../text/messages.ts';
import { isPatientName } from '../columns/names.ts';
import { cleanText, nameKey } from '../words.ts';
import { isFilled, type Row } from './csv.ts';
import { encodingHint } from './encoding-notice.ts';
import { findHeader, sameCells, shareOfValues, TOP_ROWS } from './header.ts';
import { rowsAbovePatients } from './non-patients.ts';
import { joinHeaderRows } from './two-row-header.ts';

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

/** The header, and the rows under it that are no patients. */
export interface Heading {
  /** A column without a name gets an empty one. */
  names: string[];
  header: Row;
  labelRows: Row[];
  /** The line from which rows are patients. */
  firstLine: number;
}

/** In a row with none of the wanted names, so many values make it a patient, whose cells no message may repeat. */
const MAX_SHARE_OF_VALUES = 0.1;

/** The names in the header at an index, with the row below or above where it has two, and its last row's index. */
function namesAt(top: Row[], at: number, wanted: Set<string>): [names: string[], last: number] {
  for (const upper of [at, at - 1].filter((index) => index >= 0 && index + 2 < top.length)) {
    const names = joinHeaderRows(top[upper], top[upper + 1], top.slice(upper + 2, TOP_ROWS), wanted);
    if (names) return [names, upper + 1];
  }
  return [top[at].cells.map(cleanText), at];
}

export function readHeading(top: Row[], wantedNames: string[], notices: Notice[]): Heading {
  const wanted = new Set(wantedNames.map(nameKey));
  const at = findHeader(top, wanted);
  if (at < 0 || shareOfValues(top[at], top.slice(at + 1, TOP_ROWS), wanted) > MAX_SHARE_OF_VALUES) {
    throw new InputError(
      `The file has no header: its first row holds values, and no name such as ${quoted(wantedNames.slice(0, 1))}. Add a first row with the columns' names, or check their spelling.${encodingHint(notices)}`,
    );
  }
  const [names, last] = namesAt(top, at, wanted);
  const below = top.slice(last + 1);
  const labelRows = rowsAbovePatients(below);
  return {
    names: hasBareRowNames(names, below.slice(labelRows.length)) ? ['', ...names] : names,
    header: top[at],
    labelRows,
    firstLine: (labelRows.at(-1) ?? top[last]).line + 1,
  };
}

/** Marks rows of the wrong length, trailing separators aside, and drops repeats of the header. */
export function createRowFitter(names: string[], header: Row): (rows: Row[]) => TableRow[] {
  const named = names.findLastIndex(Boolean) + 1;
  const probe = header.cells.findLastIndex(isFilled);
  const isHeader = ({ cells }: Row): boolean => cells[probe] === header.cells[probe] && sameCells(cells, header.cells);
  const fit = (row: Row): TableRow => {
    const { cells, line, filledDown } = row;
    if (filledDown) return { line, cells: filledDown };
    if (cells.length === names.length) return row;
    if (cells.length >= named && !cells.slice(named).some(isFilled)) return row;
    return { ...row, fault: `${counted(cells.length, 'cell')} where the header has ${names.length}` };
  };
  return (rows) => rows.filter((row) => !isHeader(row)).map(fit);
}

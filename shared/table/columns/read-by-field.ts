import type { Field } from '../../core/cohort.ts';
import { InputError } from '../../core/errors.ts';
import type { Notice } from '../../results/summary.ts';
import { counted, onLines, quoted, typed } from '../../text/messages.ts';
import { isMany } from '../limits.ts';
import type { ColumnSettings } from '../settings.ts';
import { createValueReader } from '../values.ts';
import { isSpreadsheetError, wordKey } from '../words.ts';
import { cellAt, mapCells, type RawColumn } from './raw-column.ts';

/** A column of a table that is read for training, with what the user said of it. */
export interface TrainingColumn {
  column: RawColumn;
  lines: Int32Array;
  settings: ColumnSettings;
}

/** No cell reads as this, so it can mark the refused ones. */
const REFUSED = Infinity;

/** A column's values by a field, and the rows that the field refuses, whose values are NaN. */
export function readByField(column: RawColumn, field: Field): { values: Float64Array; refused: number[] } {
  const read = createValueReader(field, column.style);
  const values = mapCells(column, (cell) => {
    const value = read(cell);
    return typeof value === 'string' ? REFUSED : value;
  });
  const refused: number[] = [];
  for (let row = values.indexOf(REFUSED); row >= 0; row = values.indexOf(REFUSED, row + 1)) {
    refused.push(row);
    values[row] = Number.NaN;
  }
  return { values, refused };
}

/**
 * Reads a column for training: a few cells that the field refuses count as missing, and many are an error.
 * `alternative` is a further remedy, where there is one that would work.
 */
export function readLeniently(
  { column, lines }: TrainingColumn,
  field: Field,
  { expected, alternative }: { expected: string; alternative?: string },
): { values: Float64Array; notices: Notice[] } {
  const { values, refused } = readByField(column, field);
  if (refused.length === 0) return { values, notices: [] };
  const error = String(cellAt(column, refused[0])).trim();
  const cause = isSpreadsheetError(wordKey(error)) ? ` The first is a formula's error, ${quoted([error])}.` : '';
  const found = `${quoted([field.name])} has ${counted(refused.length, 'cell that is', 'cells that are')} not ${expected} (${onLines(refused.map((row) => lines[row]))}).${cause}`;
  const remedy = `Correct them, or list codes for "not known" in the column's "missing" setting${alternative ? `; or ${alternative}` : ''}`;
  if (isMany(refused.length, lines.length)) {
    throw new InputError(`${found} ${remedy}; or leave it out with --ignore ${typed(field.name)}.`);
  }
  const message = `${found} Such cells count as missing. ${remedy}.`;
  return { values, notices: [{ code: 'unreadable-cells', message, columns: [field.name] }] };
}

/** What every kind of field takes from its column and its settings. */
export function fieldBase({ column, settings }: TrainingColumn): Omit<Field, 'kind'> {
  const { label, direction, missing } = settings;
  return {
    name: column.name,
    ...(label && { label }),
    ...(direction && { direction }),
    ...(column.style.unit && { unit: column.style.unit }),
    ...(missing?.length && { missingCodes: missing.map(String) }),
  };
}

/** A notice that reads on from: "NAME" has. */
export function noticeOn({ column }: TrainingColumn, code: string, finding: string): Notice {
  return { code, message: `${quoted([column.name])} has ${finding}`, columns: [column.name] };
}

import { InputError } from '../../core/errors.ts';
import { counted, onLines, quoted } from '../../text/messages.ts';
import { DATE_REMEDY, dateKey, NO_DATE, resolveDates } from '../dates.ts';
import { isMany } from '../limits.ts';
import { mapCells, type RawColumn } from './raw-column.ts';

/** A column's dates as days from 1970-01-01. A missing one is NaN, and so are a few cells that hold no date. */
export function readDates(column: RawColumn, lines: Int32Array): Float64Array {
  const keys = column.dateKeys ?? mapCells(column, (cell) => dateKey(String(cell)));
  const days = keys.map(resolveDates(column.name, keys));
  const unread = lines.filter((_, row) => days[row] === NO_DATE);
  if (isMany(unread.length, lines.length)) {
    throw new InputError(
      `${quoted([column.name])} has ${counted(unread.length, 'cell')} with no date that can be read in just one way (${onLines(unread)}). ${DATE_REMEDY}`,
    );
  }
  return days.map((day) => (day === NO_DATE ? Number.NaN : day));
}

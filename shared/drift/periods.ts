import { InputError } from '../core/errors.ts';
import { DATE_REMEDY, NO_DATE, resolveDates } from '../table/dates.ts';
import { isMany } from '../table/limits.ts';
import { counted, quoted } from '../text/messages.ts';
import { type Totals, totalOf, type Watcher } from './watcher.ts';

const MAX_MONTHS = 24;
/** With fewer patients in a usual month, a chart of months shows mostly noise. */
const MIN_ROWS_PER_MONTH = 50;
const DAY_MS = 86_400_000;

export interface Period extends Totals {
  /** Months from the start of the year 0 to the period's first. */
  start: number;
  /** "2031-04" or "2031 Q2". */
  label: string;
}

export interface Calendar {
  unit: 'month' | 'quarter';
  /** Those that have a patient, earliest first. */
  periods: Period[];
  /** The `start` for a day from 1970-01-01, and for a watcher's key. NaN stays NaN. */
  startOfDay(day: number): number;
  startOfKey(key: number): number;
}

function monthOf(day: number): number {
  const date = new Date(day * DAY_MS);
  return 12 * date.getUTCFullYear() + date.getUTCMonth();
}

export function periodLabel(start: number, unit: Calendar['unit']): string {
  const [year, month] = [Math.floor(start / 12), start % 12];
  return unit === 'month' ? `${year}-${String(month + 1).padStart(2, '0')}` : `${year} Q${Math.floor(month / 3) + 1}`;
}

function rowsOf(parts: Totals[]): number {
  const { scored, refused } = totalOf(parts);
  return scored + refused;
}

/** A watcher's days as months, or as quarters where the months are many or small. */
export function calendarOf(column: string, { days }: Watcher): Calendar {
  const dayOf = resolveDates(column, days.keys());
  const entries = [...days].map(([key, totals]) => ({ day: dayOf(key), totals }));
  const unread = rowsOf(entries.filter(({ day }) => day === NO_DATE).map(({ totals }) => totals));
  if (isMany(unread, rowsOf([...days.values()]))) {
    throw new InputError(`${quoted([column])} is no date in ${counted(unread, 'row')}. ${DATE_REMEDY}`);
  }
  const dated = entries.filter(({ day }) => Number.isFinite(day)).sort((a, b) => a.day - b.day);
  if (dated.length === 0) throw new InputError(`${quoted([column])} is empty. Name a column of dates with --date.`);

  const months = monthOf(dated[dated.length - 1].day) - monthOf(dated[0].day) + 1;
  const isFull = rowsOf(dated.map(({ totals }) => totals)) >= MIN_ROWS_PER_MONTH * months;
  const unit = months <= 6 || (months <= MAX_MONTHS && isFull) ? 'month' : 'quarter';
  const length = unit === 'month' ? 1 : 3;
  const startOfDay = (day: number): number => length * Math.floor(monthOf(day) / length);

  const byStart = new Map<number, Totals>();
  for (const { day, totals } of dated) {
    const start = startOfDay(day);
    byStart.set(start, totalOf([byStart.get(start) ?? totalOf([]), totals]));
  }
  const periods = [...byStart].map(([start, totals]) => ({ start, label: periodLabel(start, unit), ...totals }));
  return { unit, periods, startOfDay, startOfKey: (key) => startOfDay(dayOf(key)) };
}

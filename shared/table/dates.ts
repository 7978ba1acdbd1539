/** Dates are read in two steps, since only a whole column can say whether `03/04/2021` is in March or in April. */

import { InputError } from '../core/errors.ts';
import { quoted } from '../text/messages.ts';
import { isMissingWord, wordKey } from './words.ts';

/** The key of a cell that holds something other than a date. */
export const NO_DATE = Infinity;
/** A key from here up is this plus yyyyaabb, where either of aa and bb may be the month. */
const UNORDERED = 1e8;
const DAY_MILLISECONDS = 86_400_000;
/** As in POSIX, a two-digit year from here up is in the 1900s. */
const FIRST_OLD_YEAR = 69;
/** Excel's numbers for 1970-01-01, and for the years 1982 to 2064. Lower ones may count from SAS's and Stata's 1960. */
const SERIAL = { epoch: 25_569, low: 30_000, high: 60_000 };

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const MONTH = `(${MONTHS.map((month) => `${month.slice(0, 3)}(?:${month.slice(3)})?`).join('|')}|sept)`;
const TIME_OF_DAY = /(?:t|,? |:)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[-+]\d\d:?\d*)?$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /;

function fullYear(digits: string): number {
  const year = Number(digits);
  if (digits.length > 2) return year;
  return year + (year >= FIRST_OLD_YEAR ? 1900 : 2000);
}

function dayOf(year: number, month: number, day = 1): number {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists && year >= 1800 ? date.getTime() / DAY_MILLISECONDS : NO_DATE;
}

function monthNumber(name: string): number {
  return MONTHS.findIndex((month) => month.startsWith(name)) + 1;
}

const yearFirst = ([year, month = '1', day = '1']: string[]): number => dayOf(+year, +month, +day);

const FORMS: [RegExp, (parts: string[]) => number][] = [
  [/^(\d{4})[-/.m年](\d\d?)(?:[-/.月](\d\d?)日?|月)?$/, yearFirst],
  [/^((?:19|20)\d\d)(?:(\d\d)(\d\d)?)?$/, yearFirst],
  [/^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d\d|\d{4})$/, ([a, b, year]) => UNORDERED + fullYear(year) * 1e4 + +a * 100 + +b],
  [/^(\d\d?)[-/.](\d{4})$/, ([month, year]) => dayOf(+year, +month)],
  [/^(\d{4})[- ]?q([1-4])$/, ([year, quarter]) => dayOf(+year, 3 * +quarter - 2)],
  [
    new RegExp(`^(\\d\\d?)(?:st|nd|rd|th)?[-/. ]*${MONTH}[-/., ]*(\\d\\d|\\d{4})$`),
    ([day, month, year]) => dayOf(fullYear(year), monthNumber(month), +day),
  ],
  [
    new RegExp(`^${MONTH}[-/. ]+(?:(\\d\\d?)(?:st|nd|rd|th)?[-/., ]+)?(\\d\\d|\\d{4})$`),
    ([month, day = '1', year]) => dayOf(fullYear(year), monthNumber(month), +day),
  ],
  [
    new RegExp(`^(\\d{4})[-/. ]*${MONTH}(?:[-/. ]*(\\d\\d?))?$`),
    ([year, month, day = '1']) => dayOf(+year, monthNumber(month), +day),
  ],
  [
    /^(\d{5})(?:[.,]\d+)?$/,
    ([serial]) => (+serial >= SERIAL.low && +serial <= SERIAL.high ? +serial - SERIAL.epoch : NO_DATE),
  ],
];

/** A number that stands for the cell's day until `resolveDates`: NaN where it is missing, or `NO_DATE`. */
export function dateKey(text: string): number {
  const key = wordKey(text);
  if (isMissingWord(key)) return Number.NaN;
  const date = key.replace(TIME_OF_DAY, '').replace(WEEKDAY, '');
  for (const [form, read] of FORMS) {
    const parts = form.exec(date);
    if (parts) return read(parts.slice(1));
  }
  return NO_DATE;
}

/** A date from a workbook or a Parquet file as text. */
export function storedDate(date: Date): string {
  return date.toJSON()?.replace('T00:00:00.000Z', '') ?? '#VALUE!';
}

/** `21-Apr` may be a day or a year, and `08:30` has no day, so they are dates that `dateKey` cannot place. */
const PART_OF_A_DATE = new RegExp(
  `^(?:\\d\\d?[-/. ]?${MONTH}$|(?:[a-z]+,? )?${MONTH}[-/. ]+\\d|(?:0[1-9]|1[0-2])/\\d\\d$|\\d\\d?:\\d\\d(?::\\d\\d|$| ?[ap]m))`,
);
const STARTS_WITH_A_DATE = /^(?:\d{1,4}([-/.])\d\d?\1\d{1,4}|\d\d?[-/. ]+\p{L}{3,9}[-/., ]+(?:19|20)\d\d)/u;

/** Whether a text, given as its key, is a date, a month or a time of day. */
export function looksLikeDate(key: string): boolean {
  return STARTS_WITH_A_DATE.test(key) || PART_OF_A_DATE.test(key) || Number.isFinite(dateKey(key));
}

export const DATE_REMEDY = 'Write the dates year first, as 2021-04-03, or months as 2021-04.';

function unpack(key: number): [year: number, first: number, second: number] {
  const digits = key - UNORDERED;
  return [Math.floor(digits / 1e4), Math.floor(digits / 100) % 100, digits % 100];
}

function isUnordered(key: number): boolean {
  return key >= UNORDERED && key !== NO_DATE;
}

function isDayFirst(name: string, keys: Iterable<number>): boolean {
  let [dayFirst, monthFirst, matters] = [false, false, false];
  for (const key of keys) {
    if (!isUnordered(key)) continue;
    const [, first, second] = unpack(key);
    dayFirst ||= first > 12 && second <= 12;
    monthFirst ||= second > 12 && first <= 12;
    matters ||= first !== second;
  }
  if (dayFirst !== monthFirst || !matters) return dayFirst;
  const cause = dayFirst
    ? 'has some dates with the day first and some with the month first'
    : 'has dates that can be read two ways, with the day or the month first';
  throw new InputError(`${quoted([name])} ${cause}. ${DATE_REMEDY}`);
}

/**
 * Gives the days from 1970-01-01 for any of a column's keys, which need be given only once each. NaN and `NO_DATE`
 * stay as they are. Where the keys leave open whether the day or the month comes first, the column is refused.
 */
export function resolveDates(name: string, keys: Iterable<number>): (key: number) => number {
  const dayFirst = isDayFirst(name, keys);
  return (key) => {
    if (!isUnordered(key)) return key;
    const [year, first, second] = unpack(key);
    return dayFirst ? dayOf(year, second, first) : dayOf(year, first, second);
  };
}

import { isMany } from '../limits.ts';
import { AMBIGUOUS_NUMERAL } from '../numerals.ts';
import { isNoneWord, isSpreadsheetError } from '../words.ts';
import { isDateName, isIdentifierName, isPersonalName, isRowNumberName } from './names.ts';
import { type Level, levelsOf, MOST_LEVELS, type Profile, totalCount } from './profile.ts';
import { NUMBER, type RawColumn } from './raw-column.ts';
import { UNNAMED } from './raw-table.ts';

export type Exclusion =
  | 'ignored'
  | 'not listed in predictors'
  | 'no name'
  | 'empty'
  | 'constant'
  | 'row number'
  | 'identifier'
  | 'name or contact details'
  | 'date'
  | 'free text'
  | 'too many levels'
  | 'gives the outcome away';

/** With more distinct numbers than this, a column is a measurement, whatever text is among them. */
const MOST_NUMBERED_LEVELS = 12;
const LEAST_ROWS_FOR_A_PATTERN = 20;
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const DATE = new RegExp(
  `^(?:\\d{1,4}([-/.])\\d{1,2}\\1\\d{1,4}|(?:19|20)\\d\\d[-/][01]\\d$|\\d{1,2}[-/. ]*${MONTH}[-/., ]*\\d{2,4}|(?:[a-z]+,? )?${MONTH}[-/. ]+\\d{1,4}|\\d{1,2}:\\d\\d(?::\\d\\d|$| ?[ap]m))`,
);
const COMPACT_DATE = /^(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])$/;

function shareOf(levels: Level[], test: (key: string) => boolean): number {
  return totalCount(levels.filter(({ key }) => test(key))) / totalCount(levels);
}

/** Every level of the column, were it a category. */
export function allLevels({ numbers, texts }: Profile): Level[] {
  return levelsOf([...numbers, ...texts.filter(({ key }) => !isSpreadsheetError(key))]);
}

/** Whether the column is one of numbers, perhaps with stray text, and not one of codes such as 1, 2, 3 and "4a". */
export function holdsNumbers(profile: Profile, rows: number): boolean {
  const { numberCount, numbers, texts } = profile;
  const strays = profile.textCount - totalCount(texts.filter(({ key }) => isNoneWord(key)));
  if (numbers.length > MOST_NUMBERED_LEVELS) return numberCount >= strays / 10;
  return numberCount > strays && !isMany(strays, rows);
}

/** The first row with a `1,234` or `1.234` that nothing in the file decides, or -1. */
export function firstAmbiguousRow({ codes, words }: RawColumn): number {
  const ambiguous = words.map((word) => AMBIGUOUS_NUMERAL.test(word));
  return ambiguous.includes(true) ? codes.findIndex((code) => ambiguous[code]) : -1;
}

/** Whole numbers that never repeat, and that count the rows or are too long for a measurement. */
function isSerial({ codes, numbers }: RawColumn): boolean {
  if (numbers.some((value, row) => codes[row] === NUMBER && !Number.isInteger(value))) return false;
  const values = numbers.filter((_, row) => codes[row] === NUMBER);
  if (values.length < Math.max(LEAST_ROWS_FOR_A_PATTERN, 0.9 * codes.length)) return false;
  const rising = values.every((value, at) => at === 0 || value > values[at - 1]);
  if (new Set(values.subarray(0, 200)).size < Math.min(200, values.length)) return false;
  values.sort();
  if (values.some((value, at) => value === values[at - 1])) return false;
  const [low, high] = [values[0], values[values.length - 1]];
  // Measurements that crowded would repeat.
  const tooCrowded = high - low < 3 * values.length;
  return rising || tooCrowded || (low >= 1e7 && high < 10 * low);
}

function textExclusion({ texts, textCount, overflows }: Profile): Exclusion | undefined {
  if (shareOf(texts, (key) => DATE.test(key)) >= 0.8) return 'date';
  const rarelyRepeats = texts.length >= 5 && texts.length > totalCount(texts) / 2;
  if (!rarelyRepeats && !overflows) return undefined;
  const isCode = (key: string): boolean => /\d/.test(key) && !/[\s/]/.test(key);
  if (shareOf(texts, isCode) < 0.9) return 'free text';
  return overflows || texts.length >= 0.9 * textCount ? 'identifier' : 'too many levels';
}

/** Why a column looks like no predictor. It is a guess, which `keep` overrides. */
export function guessExclusion(column: RawColumn, profile: Profile): Exclusion | undefined {
  const { name } = column;
  const levelCount = profile.numbers.length + profile.texts.length;
  if (UNNAMED.test(name)) return 'no name';
  if (isIdentifierName(name) && levelCount > 2) return 'identifier';
  if (isPersonalName(name) && levelCount > 2) return 'name or contact details';
  if (isRowNumberName(name) && (/^unnamed/i.test(name) || isSerial(column))) return 'row number';
  if (profile.numberCount < profile.textCount / 10 || !holdsNumbers(profile, column.codes.length))
    return textExclusion(profile);
  if (isDateName(name) && levelCount > 2) return 'date';
  if (profile.numbers.every(({ key }) => COMPACT_DATE.test(key))) return 'date';
  if (isSerial(column)) return /^(?:x|v1)$/i.test(name) ? 'row number' : 'identifier';
  return undefined;
}

/** Why these levels can make no predictor, whatever the user asks. */
export function levelsExclusion(levels: Level[], profile: Profile): Exclusion | undefined {
  if (levels.length < 2) return levels.length === 0 ? 'empty' : 'constant';
  return profile.overflows || levels.length > MOST_LEVELS ? 'too many levels' : undefined;
}

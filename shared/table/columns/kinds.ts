import { quantile } from '../../core/numbers.ts';
import { looksLikeDate } from '../dates.ts';
import { isMany } from '../limits.ts';
import { AMBIGUOUS_NUMERAL } from '../numerals.ts';
import { isMeasurement } from '../qualifiers.ts';
import { isNoAnswer, isSpreadsheetError } from '../words.ts';
import { isDateName } from './names.ts';
import { type Level, levelsOf, MAX_LEVELS, type Profile, totalCount } from './profile.ts';
import { NUMBER, type RawColumn } from './raw-column.ts';
import { FORM_STATUS, UNNAMED } from './raw-table.ts';
import { distinctValues, MIN_MEASURED_VALUES, sortedValues } from './sorted.ts';

export type Exclusion =
  'no name' | 'empty' | 'constant' | 'identifier' | 'date' | 'form status' | 'free text' | 'too many levels';

/** With more distinct numbers than this, a column is a measurement, whatever text is among them. */
const MAX_NUMBERED_LEVELS = MIN_MEASURED_VALUES - 1;
const MIN_ROWS_WITH_ZEROS = 3;
const FORM_STATES = ['complete', 'incomplete', 'unverified'];
const COMPACT_DATE = /^(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])$/;

function shareOf(levels: Level[], test: (key: string) => boolean): number {
  return totalCount(levels.filter(({ key }) => test(key))) / totalCount(levels);
}

/** Every level of the column, were it a category. */
export function allLevels({ numbers, texts }: Profile): Level[] {
  return levelsOf([...numbers, ...texts.filter(({ key }) => !isSpreadsheetError(key))]);
}

/** Whether the column is one of numbers, perhaps with stray text, and not one of codes such as 1, 2, 3 and "4a". */
export function holdsNumbers(profile: Profile, { codes, style }: RawColumn): boolean {
  const { numberCount, numbers, texts } = profile;
  if (style.holdsLists || numberCount === 0) return false;
  const countOf = (test: (level: Level) => boolean): number => totalCount(texts.filter(test));
  const others = profile.textCount - countOf(({ key }) => isNoAnswer(key));
  const hasFew = numbers.length <= MAX_NUMBERED_LEVELS;
  // Beside a few whole numbers, "3+" is a grade.
  const areGrades = hasFew && numbers.every(({ key }) => Number.isInteger(Number(key)));
  const qualified = areGrades ? 0 : countOf(({ label }) => isMeasurement(label, style.unit));
  const strays = others - qualified;
  if (hasFew) return numberCount > strays && !isMany(strays, codes.length);
  // Diagnoses such as V58 and E849 among 4019 and 25000.
  const lettered = countOf(({ key }) => /^\p{L}\d[\d.]+$/u.test(key));
  return numberCount + qualified >= strays / 10 && !(isMany(lettered, codes.length) && lettered >= 0.9 * strays);
}

/** Whether leading zeros mark a column's numbers as codes. A padded measurement fills its range, or rarely repeats. */
export function holdsCodes({ zeros, numbers, codes }: RawColumn): boolean {
  const padded = zeros?.filter((count, row) => count > 0 && codes[row] === NUMBER) ?? [];
  if (padded.length < MIN_ROWS_WITH_ZEROS) return false;
  const sorted = sortedValues(numbers.filter((_, row) => codes[row] === NUMBER));
  const distinct = distinctValues(sorted, MAX_LEVELS + 1).length;
  if (distinct <= MAX_NUMBERED_LEVELS) return true;
  const span = quantile(sorted, 0.95) - quantile(sorted, 0.05);
  const isWhole = sorted.every(Number.isInteger);
  return distinct < span / (isWhole ? 4 : 2) && distinct <= Math.min(MAX_LEVELS, sorted.length / 2);
}

/** REDCap ends each form with its status, which says how far the typing got and nothing of the patient. */
function isFormStatus({ name }: RawColumn, { numbers, texts }: Profile): boolean {
  if (name.startsWith(FORM_STATUS)) return texts.length > 0 && texts.every(({ key }) => FORM_STATES.includes(key));
  const keys = numbers.map(({ key }) => key);
  return name.endsWith('_complete') && keys.includes('2') && keys.every((key) => ['0', '1', '2'].includes(key));
}

/** The first row with a `1,234` or `1.234` that nothing in the file decides, or -1. */
export function firstAmbiguousRow({ codes, words }: RawColumn): number {
  const ambiguous = words.map((word) => AMBIGUOUS_NUMERAL.test(word));
  return ambiguous.includes(true) ? codes.findIndex((code) => ambiguous[code]) : -1;
}

function textExclusion({ texts, textCount, numberCount, overflows }: Profile): Exclusion | undefined {
  if (shareOf(texts, looksLikeDate) >= 0.8) return 'date';
  const rarelyRepeats = texts.length >= 5 && texts.length > (totalCount(texts) + numberCount) / 2;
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
  if (isFormStatus(column, profile)) return 'form status';
  if (column.style.holdsLists) return undefined;
  if (!holdsNumbers(profile, column)) return textExclusion(profile);
  if (isDateName(name) && levelCount > 2) return 'date';
  if (profile.numbers.every(({ key }) => COMPACT_DATE.test(key))) return 'date';
  return undefined;
}

/** Why these levels can make no predictor, whatever the user asks. */
export function levelsExclusion(levels: Level[], profile: Profile): Exclusion | undefined {
  if (levels.length < 2) return levels.length === 0 ? 'empty' : 'constant';
  return profile.overflows || levels.length > MAX_LEVELS ? 'too many levels' : undefined;
}

import type { ColumnSettings } from '../settings.ts';
import { type Cell, codeKey, levelKey, missingKeys } from '../values.ts';
import { cleanText, flagValue, isFlag, isMissingWord, isNoAnswer } from '../words.ts';
import { cellAt, isSmallNumber, NUMBER, type RawColumn, SMALL_NUMBERS, UNLISTED } from './raw-column.ts';

export interface Level {
  key: string;
  /** Its commonest spelling. */
  label: string;
  count: number;
}

/** What a column holds, missing values aside. */
export interface Profile {
  numberCount: number;
  textCount: number;
  /** The empty cells, unless the settings say that those are missing. */
  blankCount: number;
  /** Distinct numbers, up to one more than `MAX_LISTED_NUMBERS`, or than `MAX_LEVELS` in a category. */
  numbers: Level[];
  texts: Level[];
  /** Whether there were more texts than could be listed. */
  overflows: boolean;
}

export const MAX_LEVELS = 2000;
export const MAX_LISTED_NUMBERS = 100;

/** Merges levels with one key, under the spelling of the commonest. */
function merged(levels: Level[]): Level[] {
  const ofKey = new Map<string, Level>();
  for (const level of levels.toSorted((a, b) => b.count - a.count || (a.label < b.label ? -1 : 1))) {
    const known = ofKey.get(level.key);
    if (known) known.count += level.count;
    else ofKey.set(level.key, { ...level });
  }
  return [...ofKey.values()];
}

export function totalCount(levels: Level[]): number {
  return levels.reduce((total, level) => total + level.count, 0);
}

export function profileColumn(column: RawColumn, settings: ColumnSettings = {}): Profile {
  const { codes, numbers, words } = column;
  const isCategory = settings.kind === 'category';
  const maxNumbers = isCategory ? MAX_LEVELS : MAX_LISTED_NUMBERS;
  const missing = missingKeys(settings.missing);
  const missingNumbers = [...missing].filter(Boolean).map(Number);
  const wordCounts = new Int32Array(words.length);
  const numberCounts = new Map<Cell, number>();
  const smallCounts = new Int32Array(SMALL_NUMBERS);
  let [numberCount, unlisted] = [0, 0];
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] === UNLISTED) unlisted++;
    else if (codes[row] !== NUMBER) wordCounts[codes[row]]++;
    else if (missingNumbers.length === 0 || !missingNumbers.includes(numbers[row])) {
      numberCount++;
      const number = isCategory ? cellAt(column, row) : numbers[row];
      if (typeof number === 'number' && isSmallNumber(number)) smallCounts[number]++;
      else if (numberCounts.size <= maxNumbers) numberCounts.set(number, (numberCounts.get(number) ?? 0) + 1);
    }
  }
  for (const [number, count] of smallCounts.entries()) {
    if (count > 0 && numberCounts.size <= maxNumbers) numberCounts.set(number, count);
  }
  const spellings = words
    .map((word, code) => ({ key: levelKey(word), label: cleanText(word), count: wordCounts[code] }))
    .filter((level) => level.count > 0);
  const pinned = missingKeys(settings.levels);
  // Beside "+", a "-" is a result.
  if (spellings.some(({ key }) => /^\++$/.test(key))) pinned.add('-');
  const texts = merged(spellings.filter(({ key }) => !missing.has(key) && (pinned.has(key) || !isMissingWord(key))));
  return {
    numberCount,
    textCount: totalCount(texts) + unlisted,
    blankCount: missing.has('') ? 0 : totalCount(spellings.filter(({ key }) => key === '')),
    numbers: [...numberCounts].map(([value, count]) => ({ key: String(value), label: String(value), count })),
    texts,
    overflows: unlisted > 0,
  };
}

/** Numbers by size, then words by their keys, which no spelling, locale or row order changes. */
function byKey(first: { key: string }, second: { key: string }): number {
  const [a, b] = [first, second].map(({ key }) => (Number.isFinite(Number(key)) ? Number(key) : Infinity));
  return a === b ? (first.key < second.key ? -1 : 1) : a - b;
}

/** The column's levels, in order. The spellings of a flag become two, "no" first. */
export function levelsOf(all: Level[]): Level[] {
  const answers = all.filter(({ key }) => !isNoAnswer(key));
  const flag = isFlag(answers.map(({ key }) => key));
  return merged(flag ? answers.map((level) => ({ ...level, key: String(flagValue(level.key)) })) : all).sort(byKey);
}

/** The same, for levels that are given by name. */
export function namedLevels(labels: Cell[]): Level[] {
  return levelsOf(labels.map((label) => ({ key: codeKey(label), label: String(label), count: 1 })));
}

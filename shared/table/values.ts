import type { CategoryField, Field, NumberField } from '../core/cohort.ts';
import { quoted } from '../text/messages.ts';
import { hashText } from './hashing.ts';
import { LONG_CODE, leadingZeros, type NumberStyle, readNumeral, withTrueZero } from './numerals.ts';
import { readLimit, readMeasurement } from './qualifiers.ts';
import { flagValue, flagWord, isDoubtfulCode, isFlag, isMissingWord, isNoAnswer, wordKey } from './words.ts';

/** A cell's text, or the number in it. */
export type Cell = string | number;

/** Gives the value in a cohort's layout (NaN where it is missing), or a sentence on why the cell is refused. */
export type ValueReader = (cell: Cell) => number | string;

const POINT_STYLE: NumberStyle = { decimal: '.' };
const MAX_REMEMBERED_SPELLINGS = 4000;
const MAX_REMEMBERED_LENGTH = 200;
/** Enough to tell a typing error from a rare level, and too few to confirm a guess at a name or a note. */
const LEVEL_HASHES = 2 ** 24;
/** Some databases hide an age over 89 by moving the birth 300 years before the first visit. */
export const HIDDEN_AGES = { low: 299, high: 315 };

/** Cells with one key are one level, however they are spelled: `1`, `1.0`, `Yes` and `TRUE` all give "1". */
export function levelKey(cell: Cell, style: NumberStyle = POINT_STYLE): string {
  const number = typeof cell === 'number' ? withTrueZero(cell, style) : readNumeral(cell, style);
  if (!Number.isNaN(number) && !LONG_CODE.test(String(cell))) return String(number);
  const key = wordKey(String(cell));
  return String(flagWord(key) ?? key);
}

/** The same, but a code keeps its leading zeros, so that `042` and `0042` differ. */
export function codeKey(cell: Cell, style?: NumberStyle): string {
  const key = levelKey(cell, style);
  const isNumber = String(Number(key)) === key;
  return isNumber ? '0'.repeat(leadingZeros(String(cell))) + key : key;
}

/** What a model stores in place of a rare level's text. */
export function levelHash(cell: Cell): number {
  return hashText(codeKey(cell)) % LEVEL_HASHES;
}

/** Gives the index among `levels` of a key: the level that has it, or else the only one that means the same. */
export function createLevelFinder(levels: string[], style?: NumberStyle): (key: string) => number | undefined {
  const keys = levels.map((level) => levelKey(level, style));
  const meaningOf: (key: string) => unknown = isFlag(keys) ? flagValue : (key: string) => key;
  const byKey = new Map(levels.map((level, index) => [codeKey(level, style), index]));
  const byMeaning = new Map<unknown, number | undefined>();
  for (const [index, meaning] of keys.map(meaningOf).entries()) {
    byMeaning.set(meaning, byMeaning.has(meaning) ? undefined : index);
  }
  return (key) => byKey.get(key) ?? byMeaning.get(meaningOf(levelKey(key, style)));
}

export function missingKeys(codes: Cell[] = [], style?: NumberStyle): Set<string> {
  return new Set(codes.map((code) => levelKey(code, style)));
}

/** The values of the spellings that have a meaning of their own in a field, by key. */
function ownMeanings({ missingCodes, readAs = [] }: Field, style: NumberStyle): Map<string, number> {
  return new Map([
    ...readAs.map(([spelling, value]) => [levelKey(spelling, style), value] as const),
    ...[...missingKeys(missingCodes, style)].map((key) => [key, Number.NaN] as const),
  ]);
}

/** A 0.03 or a 0.9 in a flag is what someone's imputation left in a gap. */
function isImputedFlag(value: number): boolean {
  return Math.min(Math.abs(value), Math.abs(value - 1)) < 0.25;
}

function categoryReader(field: CategoryField, style: NumberStyle): ValueReader {
  const storedStyle = { ...POINT_STYLE, isFormat1: style.isFormat1 };
  const findLevel = createLevelFinder(field.levels, storedStyle);
  const meanings = ownMeanings(field, storedStyle);
  const hashes = new Set(field.unnamed?.hashes);
  const flag = isFlag(field.levels.map((level) => levelKey(level, storedStyle)));
  const refusal = `"${field.name}" has a value that the model does not know. It takes ${quoted(field.levels, 30)}.`;

  function read(cell: Cell): number | string {
    const [key, code] = [levelKey(cell, style), codeKey(cell, style)];
    const unnamed = hashes.has(levelHash(code)) ? field.unnamed?.level : undefined;
    const level = meanings.get(key) ?? findLevel(code) ?? unnamed;
    if (level !== undefined) return level;
    const isMissing = isMissingWord(key) || (flag && (isNoAnswer(key) || isImputedFlag(Number(key))));
    if (isMissing || isDoubtfulCode(key)) return Number.NaN;
    return field.unnamed && !field.unnamed.hashes ? field.unnamed.level : refusal;
  }

  const known = new Map<Cell, number | string>();
  return (cell) => {
    const remembered = known.get(cell);
    if (remembered !== undefined) return remembered;
    const value = read(cell);
    if (known.size < MAX_REMEMBERED_SPELLINGS && String(cell).length < MAX_REMEMBERED_LENGTH) known.set(cell, value);
    return value;
  };
}

/** "55.12 to 271.74 mg/dL". */
export function describeRange([low, high]: [number | null, number | null], unit?: string): string {
  const [from, to] = [low, high].map((end) => (end === null ? null : Number(end.toPrecision(6))));
  const range = from === null ? `at most ${to}` : to === null ? `at least ${from}` : `${from} to ${to}`;
  return unit ? `${range} ${unit}` : range;
}

function numberReader(field: NumberField, { decimal, isFormat1 }: NumberStyle, onLimit?: () => void): ValueReader {
  const { name, unit, seen, allowed, oldestAge } = field;
  // A model that saw values from 0 to 100 can take "95%", and one that saw fractions cannot.
  const isPercentage = seen[1] > 10 && seen[1] <= 110;
  const style = { decimal, isFormat1, unit: unit ?? (isPercentage ? '%' : undefined) };
  const meanings = ownMeanings(field, { ...POINT_STYLE, isFormat1 });
  const codes = [...missingKeys(field.missingCodes, { ...POINT_STYLE, isFormat1 })].filter(Boolean).map(Number);
  const [low, high] = [allowed[0] ?? -Infinity, allowed[1] ?? Infinity];
  const isAllowed = (value: number): boolean => value >= low && value <= high && Number.isFinite(value);
  const trained = `The model was trained on ${describeRange(seen, unit)}.`;
  const outOfRange = `"${name}" is outside what the model takes (${describeRange(allowed, unit)}). ${trained} Is it in a different unit?`;
  const expected = field.pair ? `a number, or a part of a pair such as 120/80 in "${field.pair.name}"` : 'a number';

  function readText(text: string): number | string {
    const key = levelKey(text);
    const meaning = meanings.get(key);
    if (meaning !== undefined) return meaning;
    if (isMissingWord(key) || isNoAnswer(key)) return Number.NaN;
    const marks = decimal ? [decimal] : (['.', ','] as const);
    const readings = new Set(marks.map((mark) => readMeasurement(text, { ...style, decimal: mark })));
    if (readings.has(Number.NaN)) return `"${name}" must be ${expected}, or empty where it is not known. ${trained}`;
    if (onLimit && !Number.isNaN(readLimit(text, style))) onLimit();
    // Where nothing in the file says what `1,234` means, the two readings are a thousandfold apart.
    const possible = [...readings].filter(isAllowed);
    if (possible.length < 2) return possible[0] ?? outOfRange;
    return `"${name}" has a mark that could be a decimal or a thousands separator. Write it without thousands separators, or add a 0 after its decimals.`;
  }

  return (cell) => {
    const value = typeof cell === 'number' ? withTrueZero(cell, style) : readNumeral(cell, style);
    if (Number.isNaN(value)) return readText(String(cell));
    if (codes.length > 0 && codes.includes(value)) return Number.NaN;
    if (oldestAge !== undefined && value >= HIDDEN_AGES.low && value <= HIDDEN_AGES.high) return oldestAge;
    return isAllowed(value) ? value : outOfRange;
  };
}

/**
 * Reads cells by a field. Training, `predict`, `validate` and the API all get their values from here.
 * `onLimit` is called for a number that is written as a limit.
 */
export function createValueReader(field: Field, style: NumberStyle = POINT_STYLE, onLimit?: () => void): ValueReader {
  return field.kind === 'number' ? numberReader(field, style, onLimit) : categoryReader(field, style);
}

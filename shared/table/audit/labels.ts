import { take, where } from '../../core/numbers.ts';
import { NUMBER, type RawColumn, UNLISTED } from '../columns/raw-column.ts';
import { hashText, type Tally, tally } from '../hashing.ts';
import { isMissingWord, isNoneWord, isSpreadsheetError, wordKey } from '../words.ts';

/** A column seen as labels: which of some rows have the same value. The tally is of `rows`. */
export interface Labels extends Tally {
  column: RawColumn;
  /** Those that have a value which is no placeholder. */
  rows: Int32Array;
  /** The distinct numbers, in order of first appearance. Empty for a column that is mostly text. */
  numbers: Float64Array;
}

/** What people type where an identifier is not known. */
const PLACEHOLDER = /^(?:0|-1|-?9{3,})$/;
/** A placeholder has this many times the rows of the usual label. */
const PLACEHOLDER_TIMES = 10;
/** No one patient has this share of a table's rows, beside many who have few. */
const PLACEHOLDER_SHARE = 0.1;

/** Gives a row's number, the hash of its text, or NaN where it is blank. */
export type KeyReader = (row: number) => number;

// Several checks read each column, and folding thousands of words is the dear part.
const hashedWords = new WeakMap<string[], Float64Array>();

function hashWord(word: string): number {
  const key = wordKey(word);
  return isMissingWord(key) || isNoneWord(key) || isSpreadsheetError(key) ? Number.NaN : hashText(key);
}

export function createKeyReader({ codes, numbers, words }: RawColumn): KeyReader {
  const ofWord = hashedWords.get(words) ?? Float64Array.from(words, hashWord);
  hashedWords.set(words, ofWord);
  return (row) => (codes[row] >= UNLISTED ? numbers[row] : ofWord[codes[row]]);
}

function holdsMostlyNumbers({ codes }: RawColumn, rows: Int32Array): boolean {
  let count = 0;
  for (let at = 0; at < rows.length; at++) if (codes[rows[at]] === NUMBER) count++;
  return 2 * count > rows.length;
}

/** The labels of some rows, by their keys. */
export function labelsOf(column: RawColumn, among: Int32Array, keyOf = createKeyReader(column)): Labels {
  const { codes, numbers } = column;
  const all = new Float64Array(among.length);
  for (let at = 0; at < among.length; at++) all[at] = keyOf(among[at]);
  const whole = tally(all);
  const usual = among.length / whole.counts.length;
  const isBlank = new Uint8Array(whole.counts.length);
  for (let id = 0; id < isBlank.length; id++) {
    const [first, count] = [whole.firsts[id], whole.counts[id]];
    const isCommon = count > PLACEHOLDER_TIMES * usual;
    const isStock = isCommon && (codes[among[first]] === UNLISTED || PLACEHOLDER.test(String(all[first])));
    isBlank[id] = Number(Number.isNaN(all[first]) || isStock || (isCommon && count > PLACEHOLDER_SHARE * among.length));
  }
  const filled = isBlank.includes(1) ? where(among.length, (at) => !isBlank[whole.ids[at]]) : undefined;
  const rows = filled ? take(among, filled) : among;
  const groups = filled ? tally(take(all, filled)) : whole;
  const numbered = holdsMostlyNumbers(column, rows)
    ? take(rows, groups.firsts).filter((row) => codes[row] === NUMBER)
    : [];
  return { column, rows, ...groups, numbers: take(numbers, numbered) };
}

/** The rows of the average label. */
export function meanSize({ rows, counts }: Labels): number {
  return rows.length / counts.length;
}

import type { NumberField } from '../../core/cohort.ts';
import { dateKey } from '../dates.ts';
import type { Row } from '../file/csv.ts';
import type { ColumnStyle } from '../file/styles.ts';
import { hashText } from '../hashing.ts';
import { LONG_CODE, leadingZeros, readNumeral, readPlainNumeral } from '../numerals.ts';
import { partOfPair } from '../pairs.ts';
import { readFlagged } from '../qualifiers.ts';
import type { Cell } from '../values.ts';
import { wordKey } from '../words.ts';

/** A column before its kind is known, at ten bytes a cell. */
export interface RawColumn {
  name: string;
  style: ColumnStyle;
  /** Where it is one part of the file's column of pairs. */
  pair?: NumberField['pair'];
  /** For each row: `NUMBER`, `UNLISTED`, or the index of its text in `words`. */
  codes: Uint16Array;
  /** For each row: its number, or the hash of its unlisted text. */
  numbers: Float64Array;
  words: string[];
  /** For each row, the zeros before its number, where the column has any. */
  zeros?: Uint8Array;
  /** For each row, its `dateKey`, where the column was asked for as dates. */
  dateKeys?: Float64Array;
}

/** A column to collect: where its cells are in a row, and how they are written. */
export interface ColumnPlan extends Pick<RawColumn, 'name' | 'style' | 'pair'> {
  index: number;
  holdsDates?: boolean;
}

export const NUMBER = 0xffff;
/** Text beyond the first `MAX_WORDS` spellings. Such a column is no category, so only equality matters. */
export const UNLISTED = 0xfffe;
const MAX_WORDS = 4000;
const MAX_WORD_LENGTH = 200;

export function cellAt({ codes, numbers, words, zeros }: RawColumn, row: number): Cell {
  if (codes[row] === NUMBER) return zeros?.[row] ? '0'.repeat(zeros[row]) + numbers[row] : numbers[row];
  return codes[row] === UNLISTED ? '(other text)' : words[codes[row]];
}

/** Flags, scores and ages are whole numbers below this, and are worth a table of their own. */
export const SMALL_NUMBERS = 256;

export function isSmallNumber(value: number): boolean {
  return (value & (SMALL_NUMBERS - 1)) === value;
}

/** Reads every cell, calling `read` only once for each spelling and each small number. */
export function mapCells(column: RawColumn, read: (cell: Cell) => number): Float64Array {
  const { codes, numbers, words, zeros } = column;
  const ofWord = words.map(read);
  const ofSmall = new Float64Array(SMALL_NUMBERS);
  const isKnown = new Uint8Array(SMALL_NUMBERS);
  const values = new Float64Array(codes.length);
  for (let row = 0; row < codes.length; row++) {
    const number = numbers[row];
    if (codes[row] < UNLISTED) values[row] = ofWord[codes[row]];
    else if (codes[row] === UNLISTED || zeros?.[row] || !isSmallNumber(number)) values[row] = read(cellAt(column, row));
    else {
      if (!isKnown[number]) ofSmall[number] = read(number);
      isKnown[number] = 1;
      values[row] = ofSmall[number];
    }
  }
  return values;
}

export interface ColumnCollector {
  add(rows: Row[]): void;
  finish(): RawColumn;
}

type Values = Float64Array | Uint16Array | Int32Array | Uint8Array;

export function joined<Whole extends Values>(parts: Whole[], whole: Whole): Whole {
  let at = 0;
  for (const part of parts.splice(0)) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

const [DIGIT_ZERO, SPACE] = [...'0 '].map((character) => character.charCodeAt(0));

/** The quick test, which rules out nearly every cell. */
function mayHaveLeadingZero(text: string): boolean {
  if (text.length < 2) return false;
  const first = text.charCodeAt(0);
  return first === DIGIT_ZERO ? text.charCodeAt(1) >= DIGIT_ZERO : first <= SPACE;
}

/** Gathers one column from batches of rows. */
export function collectColumn({ name, index, style, pair, holdsDates }: ColumnPlan): ColumnCollector {
  const { decimal, holdsLists } = style;
  const codeParts: Uint16Array[] = [];
  const numberParts: Float64Array[] = [];
  const dateParts: Float64Array[] = [];
  const zeroParts: { start: number; zeros: Uint8Array }[] = [];
  // The empty cell is always listed, so that it is never taken for a value.
  const codeOfWord = new Map([['', 0]]);
  let length = 0;

  function add(rows: Row[]): void {
    const [codes, numbers] = [new Uint16Array(rows.length).fill(NUMBER), new Float64Array(rows.length)];
    let zeros: Uint8Array | undefined;
    for (let row = 0; row < rows.length; row++) {
      const cell = rows[row].cells[index] ?? '';
      const text = pair ? partOfPair(cell, pair.part) : cell;
      const padding = mayHaveLeadingZero(text) ? leadingZeros(text) : 0;
      if (padding > 0) {
        zeros ??= new Uint8Array(rows.length);
        zeros[row] = padding;
      }
      numbers[row] = holdsLists ? Number.NaN : readPlainNumeral(text, decimal);
      if (!Number.isNaN(numbers[row])) continue;
      const code = codeOfWord.get(text);
      if (code !== undefined) {
        codes[row] = code;
        continue;
      }
      numbers[row] = readUnusualNumber(text);
      if (Number.isNaN(numbers[row])) [codes[row], numbers[row]] = addWord(text);
    }
    codeParts.push(codes);
    numberParts.push(numbers);
    if (zeros) zeroParts.push({ start: length, zeros });
    if (holdsDates) dateParts.push(Float64Array.from(rows, ({ cells }) => dateKey(cells[index] ?? '')));
    length += rows.length;
  }

  function readUnusualNumber(text: string): number {
    if (holdsLists || LONG_CODE.test(text)) return Number.NaN;
    const number = readNumeral(text, style);
    return Number.isNaN(number) && style.isMeasured ? readFlagged(text, style) : number;
  }

  function addWord(text: string): [code: number, hash: number] {
    if (codeOfWord.size >= MAX_WORDS) return [UNLISTED, hashText(wordKey(text.slice(0, MAX_WORD_LENGTH)))];
    // A slice of a string keeps the whole chunk of the file alive; a copy does not.
    const word = structuredClone(text.length > MAX_WORD_LENGTH ? text.trim().slice(0, MAX_WORD_LENGTH) : text);
    if (!codeOfWord.has(word)) codeOfWord.set(word, codeOfWord.size);
    return [codeOfWord.get(word) as number, Number.NaN];
  }

  function finish(): RawColumn {
    const zeros = zeroParts.length > 0 ? new Uint8Array(length) : undefined;
    for (const part of zeroParts) zeros?.set(part.zeros, part.start);
    return {
      name,
      style,
      pair,
      codes: joined(codeParts, new Uint16Array(length)),
      numbers: joined(numberParts, new Float64Array(length)),
      words: [...codeOfWord.keys()],
      zeros,
      dateKeys: holdsDates ? joined(dateParts, new Float64Array(length)) : undefined,
    };
  }
  return { add, finish };
}

import type { Row } from '../file/csv.ts';
import { hashText } from '../hashing.ts';
import { LONG_CODE, type NumberStyle, readNumeral, readPlainNumeral } from '../numerals.ts';
import type { Cell } from '../values.ts';
import { wordKey } from '../words.ts';

/** A column before its kind is known, at ten bytes a cell. */
export interface RawColumn {
  name: string;
  style: NumberStyle;
  /** For each row: `NUMBER`, `UNLISTED`, or the index of its text in `words`. */
  codes: Uint16Array;
  /** For each row: its number, or the hash of its unlisted text. */
  numbers: Float64Array;
  words: string[];
}

export const NUMBER = 0xffff;
/** Text beyond the first `MOST_WORDS` spellings. Such a column is no category, so only equality matters. */
export const UNLISTED = 0xfffe;
const MOST_WORDS = 2000;
const LONGEST_WORD = 200;

export function cellAt({ codes, numbers, words }: RawColumn, row: number): Cell {
  if (codes[row] === NUMBER) return numbers[row];
  return codes[row] === UNLISTED ? '(other text)' : words[codes[row]];
}

/** Calls `read` for each number, and once for each spelling. */
export function mapCells(column: RawColumn, read: (cell: Cell) => number): Float64Array {
  const { codes, words } = column;
  const ofWord = words.map(read);
  const values = new Float64Array(codes.length);
  for (let row = 0; row < codes.length; row++) {
    values[row] = codes[row] < UNLISTED ? ofWord[codes[row]] : read(cellAt(column, row));
  }
  return values;
}

export interface ColumnCollector {
  add(rows: Row[]): void;
  finish(): RawColumn;
}

export function joined<Values extends Float64Array | Uint16Array | Int32Array>(parts: Values[], whole: Values): Values {
  let at = 0;
  for (const part of parts.splice(0)) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Gathers one column from batches of rows. */
export function collectColumn(name: string, index: number, style: NumberStyle): ColumnCollector {
  const codeParts: Uint16Array[] = [];
  const numberParts: Float64Array[] = [];
  // The empty cell is always listed, so that it is never taken for a value.
  const codeOfWord = new Map([['', 0]]);
  let length = 0;

  function add(rows: Row[]): void {
    const [codes, numbers] = [new Uint16Array(rows.length).fill(NUMBER), new Float64Array(rows.length)];
    for (let row = 0; row < rows.length; row++) {
      const text = rows[row].cells[index] ?? '';
      numbers[row] = readPlainNumeral(text, style.decimal);
      if (!Number.isNaN(numbers[row])) continue;
      const code = codeOfWord.get(text);
      if (code !== undefined) {
        codes[row] = code;
        continue;
      }
      if (!LONG_CODE.test(text)) numbers[row] = readNumeral(text, style);
      if (Number.isNaN(numbers[row])) [codes[row], numbers[row]] = addWord(text);
    }
    codeParts.push(codes);
    numberParts.push(numbers);
    length += rows.length;
  }

  function addWord(text: string): [code: number, hash: number] {
    if (codeOfWord.size >= MOST_WORDS) return [UNLISTED, hashText(wordKey(text.slice(0, LONGEST_WORD)))];
    // A slice of a string keeps the whole chunk of the file alive; a copy does not.
    const word = structuredClone(text.length > LONGEST_WORD ? text.trim().slice(0, LONGEST_WORD) : text);
    if (!codeOfWord.has(word)) codeOfWord.set(word, codeOfWord.size);
    return [codeOfWord.get(word) as number, Number.NaN];
  }

  const finish = (): RawColumn => ({
    name,
    style,
    codes: joined(codeParts, new Uint16Array(length)),
    numbers: joined(numberParts, new Float64Array(length)),
    words: [...codeOfWord.keys()],
  });
  return { add, finish };
}

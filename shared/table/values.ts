import type { CategoryField, Field, NumberField } from '../core/cohort.ts';
import { quoted } from '../text/messages.ts';
import { LONG_CODE, type NumberStyle, readNumeral } from './numerals.ts';
import { flagValue, flagWord, isFlag, isMissingWord, isNoneWord, wordKey } from './words.ts';

/** A cell's text, or the number in it. */
export type Cell = string | number;

/** Gives the value in a cohort's layout (NaN where it is missing), or a sentence on why the cell is refused. */
export type ValueReader = (cell: Cell) => number | string;

const POINT_STYLE: NumberStyle = { decimal: '.' };
const REMEMBERED_SPELLINGS = 1000;

/** Cells with one key are one level, however they are spelled: `1`, `1.0`, `Yes` and `TRUE` all give "1". */
export function levelKey(cell: Cell, style: NumberStyle = POINT_STYLE): string {
  const number = typeof cell === 'number' ? cell : readNumeral(cell, style);
  if (!Number.isNaN(number) && !LONG_CODE.test(String(cell))) return String(number);
  const key = wordKey(String(cell));
  return String(flagWord(key) ?? key);
}

/** Gives the index among `levels` of a level key, if it is one of them. */
export function createLevelFinder(levels: string[]): (key: string) => number | undefined {
  const keys = levels.map((level) => levelKey(level));
  const fold = isFlag(keys) ? flagValue : (key: string) => key;
  const indices = new Map(keys.map((key, index) => [fold(key), index]));
  return (key) => indices.get(fold(key));
}

export function missingKeys(codes: Cell[] = []): Set<string> {
  return new Set(codes.map((code) => levelKey(code)));
}

/** A 0.03 or a 0.9 in a flag is what someone's imputation left in a gap. */
function isImputedFlag(value: number): boolean {
  return Math.min(Math.abs(value), Math.abs(value - 1)) < 0.25;
}

function categoryReader(field: CategoryField, style: NumberStyle): ValueReader {
  const findLevel = createLevelFinder(field.levels);
  const codes = missingKeys(field.missingCodes);
  const flag = isFlag(field.levels.map((level) => levelKey(level)));
  const refusal = `"${field.name}" has a value that the model does not know. It takes ${quoted(field.levels, 30)}.`;
  const known = new Map<Cell, number | string>();
  return (cell) => {
    let value = known.get(cell);
    if (value !== undefined) return value;
    const key = levelKey(cell, style);
    const missing = isMissingWord(key) || (flag && (isNoneWord(key) || isImputedFlag(Number(key))));
    value = codes.has(key) ? Number.NaN : (findLevel(key) ?? (missing ? Number.NaN : refusal));
    if (known.size < REMEMBERED_SPELLINGS && String(cell).length < 200) known.set(cell, value);
    return value;
  };
}

/** "55.12 to 271.74 mg/dL". */
export function describeRange([low, high]: [number | null, number | null], unit?: string): string {
  const [from, to] = [low, high].map((end) => (end === null ? null : Number(end.toPrecision(6))));
  const range = from === null ? `at most ${to}` : to === null ? `at least ${from}` : `${from} to ${to}`;
  return unit ? `${range} ${unit}` : range;
}

function numberReader(field: NumberField, { decimal }: NumberStyle): ValueReader {
  const { name, unit, seen, allowed } = field;
  const style = { decimal, unit };
  const codes = missingKeys(field.missingCodes);
  const [low, high] = [allowed[0] ?? -Infinity, allowed[1] ?? Infinity];
  const isAllowed = (value: number): boolean => value >= low && value <= high && Number.isFinite(value);
  const trained = `The model was trained on ${describeRange(seen, unit)}.`;
  const outOfRange = `"${name}" is outside what the model takes (${describeRange(allowed, unit)}). ${trained} Is it in a different unit?`;

  function readText(text: string): number | string {
    const key = levelKey(text);
    if (isMissingWord(key) || isNoneWord(key) || codes.has(key)) return Number.NaN;
    const readings = (['.', ','] as const).map((mark) => readNumeral(text, { decimal: mark, unit }));
    if (Number.isNaN(readings[0])) return `"${name}" must be a number, or empty where it is not known. ${trained}`;
    // Nothing in the file says what `1,234` means, but the two readings are a thousandfold apart.
    const possible = readings.filter(isAllowed);
    if (possible.length < 2) return possible[0] ?? outOfRange;
    return `"${name}" has a mark that could be a decimal or a thousands separator. Write it without thousands separators, or add a 0 after its decimals.`;
  }

  return (cell) => {
    const value = typeof cell === 'number' ? cell : readNumeral(cell, style);
    if (Number.isNaN(value)) return readText(String(cell));
    if (codes.size > 0 && codes.has(String(value))) return Number.NaN;
    return isAllowed(value) ? value : outOfRange;
  };
}

/** Reads cells by a field. Training, `predict`, `validate` and the API all get their values from here. */
export function createValueReader(field: Field, style: NumberStyle = POINT_STYLE): ValueReader {
  return field.kind === 'number' ? numberReader(field, style) : categoryReader(field, style);
}

import { MIN_MEASURED_VALUES } from '../columns/sorted.ts';
import { type DecimalMark, isNumeral, type NumberStyle, provenDecimal, unitBeside } from '../numerals.ts';
import { isPressure, splitPair } from '../pairs.ts';
import { isMeasurement, unqualified } from '../qualifiers.ts';
import { isDoubtfulCode, isMissingWord, isNoAnswer, wordKey } from '../words.ts';
import type { Row } from './csv.ts';

/** How one column is written, as the first rows show. */
export interface ColumnStyle extends NumberStyle {
  /** Whether it has so many different numbers that one with a letter beside it is no level. */
  isMeasured?: boolean;
  /** Whether its cells list the boxes that were ticked, as `1,3` does. */
  holdsLists?: boolean;
  /** Its cells in the first rows, if they are pairs such as `120/80`. */
  pairs?: string[];
  /** Whether the file uses REDCap's codes for missing. */
  hasStockCodes?: boolean;
}

const MIN_SHARE_ALIKE = 0.9;
/** So many of a column's texts are tried before all of them are. */
const TEXTS_TO_TRY = 20;
/** Pressures and percentages are numbers, however few of them differ. */
const MIN_EVIDENT_VALUES = 3;
const MAX_LIST_ITEMS = 20;
const LIST = /^\s*\d\d?(?:\s*[,;|]\s*\d\d?)+\s*$/;

/** A column's different cells, as numerals and as other texts. Words for missing are in neither. */
interface Spellings {
  numerals: string[];
  texts: string[];
  hasStockCodes: boolean;
}

function spellingsOf(cells: string[]): Spellings {
  const spellings: Spellings = { numerals: [], texts: [], hasStockCodes: false };
  const keys: string[] = [];
  for (const cell of new Set(cells)) {
    if (isNumeral(cell)) {
      spellings.numerals.push(cell);
      continue;
    }
    const key = wordKey(cell);
    keys.push(key);
    if (!isMissingWord(key) && !isNoAnswer(key)) spellings.texts.push(cell);
  }
  const isAmongNumbers = spellings.numerals.length > spellings.texts.length;
  spellings.hasStockCodes = keys.some(
    (key) => /^(?:unk|nask|asku)$/.test(key) || (isAmongNumbers && isDoubtfulCode(key)),
  );
  return spellings;
}

/** Whether nearly all the texts pass, and are so varied that `5 mg` and `10 mg` would not serve as levels. */
function areVariedAndAlike(texts: string[], test: (text: string) => unknown, minVaried = MIN_MEASURED_VALUES): boolean {
  if (!texts.slice(0, TEXTS_TO_TRY).some(test)) return false;
  return texts.filter(test).length >= Math.max(minVaried, MIN_SHARE_ALIKE * texts.length);
}

/** The one unit that is typed beside a column's numbers, or beside many of them. */
function commonUnit({ numerals, texts }: Spellings): string | undefined {
  // Among bare numbers, "L" is a laboratory's flag.
  const others = numerals.length >= MIN_MEASURED_VALUES ? texts.filter((text) => !isMeasurement(text)) : texts;
  const unit = others.slice(0, TEXTS_TO_TRY).map(unitBeside).find(Boolean);
  if (!unit || unit === 'H') return undefined;
  const minVaried = unit === '%' ? MIN_EVIDENT_VALUES : MIN_MEASURED_VALUES;
  return areVariedAndAlike(others, (text) => isMeasurement(text, unit), minVaried) ? unit : undefined;
}

/** Unlike decimals, lists never repeat an item, mostly run upwards, and are made of items that also come alone. */
function holdsLists({ numerals, texts }: Spellings): boolean {
  const cells = [...numerals, ...texts];
  if (numerals.some((cell) => cell.includes('.')) || !cells.some((cell) => LIST.test(cell))) return false;
  const lists = cells.filter((cell) => LIST.test(cell)).map((cell) => cell.split(/[,;|]/).map(Number));
  const alone = new Set(cells.filter((cell) => /^\s*\d\d?\s*$/.test(cell)).map(Number));
  if (lists.length + alone.size < MIN_SHARE_ALIKE * cells.length) return false;
  if (lists.some((items) => new Set(items).size < items.length)) return false;
  if (texts.some((text) => LIST.test(text))) return true;
  const areHalves = lists.every(([, second]) => second % 25 === 0 || second === 5);
  const runUpwards = lists.every(([first, second]) => first < second);
  const items = [...new Set(lists.flat())];
  const shareAlone = items.filter((item) => alone.has(item)).length / items.length;
  // One odd cell in a long scale is a decimal.
  const isScale = alone.size > (lists.length > 1 ? MAX_LIST_ITEMS : MAX_LIST_ITEMS / 4);
  return !areHalves && !isScale && shareAlone >= (runUpwards ? 0.75 : 1);
}

function commonerMark(marks: (DecimalMark | undefined)[]): DecimalMark | undefined {
  const lead = marks.reduce((total, mark) => total + (mark === '.' ? 1 : mark === ',' ? -1 : 0), 0);
  return lead > 0 ? '.' : lead < 0 ? ',' : undefined;
}

function styleOf(spellings: Spellings, isFormat1 = false): ColumnStyle {
  const { numerals, texts } = spellings;
  if (!isFormat1 && holdsLists(spellings)) return { holdsLists: true };
  const arePairs = areVariedAndAlike(texts, splitPair) || areVariedAndAlike(texts, isPressure, MIN_EVIDENT_VALUES);
  if (arePairs && numerals.length < texts.length) return { pairs: texts };
  const unit = commonUnit(spellings);
  const marks = [
    ...numerals.map((cell) => provenDecimal(cell)),
    ...texts.map((cell) => provenDecimal(unqualified(cell), unit)),
  ];
  const measurements =
    numerals.length + texts.slice(0, 5 * TEXTS_TO_TRY).filter((text) => isMeasurement(text, unit)).length;
  return {
    unit,
    decimal: commonerMark(marks),
    isMeasured: numerals.length > 0 && measurements >= MIN_MEASURED_VALUES,
  };
}

/** How each column is written. Its own cells decide the decimal mark, then the other columns, then `usual`. */
export function findStyles(rows: Row[], width: number, usual?: DecimalMark, isFormat1?: boolean): ColumnStyle[] {
  const columns = Array.from({ length: width }, (_, column) => rows.map((row) => row.cells[column] ?? ''));
  const spellings = columns.map(spellingsOf);
  const styles = spellings.map((some) => styleOf(some, isFormat1));
  const fileMark = commonerMark(styles.map((style) => style.decimal)) ?? usual;
  const hasStockCodes = spellings.some((some) => some.hasStockCodes);
  return styles.map((style) => ({ ...style, decimal: style.decimal ?? fileMark, hasStockCodes }));
}

/** A column that was nearly empty in the first rows may show its unit, or its pairs, only in its later `texts`. */
export function lateStyle(style: ColumnStyle, texts: string[]): ColumnStyle | undefined {
  if (style.unit || style.pairs || style.holdsLists || texts.length < MIN_MEASURED_VALUES) return undefined;
  const sample = texts.slice(0, 10 * TEXTS_TO_TRY);
  const { unit, pairs, decimal = style.decimal } = styleOf(spellingsOf(sample));
  const isFlagged = unit !== undefined && sample.every((text) => !unitBeside(text) || isMeasurement(text));
  return (unit && !isFlagged) || pairs ? { ...style, unit, pairs, decimal } : undefined;
}

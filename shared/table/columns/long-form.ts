import { InputError } from '../../core/errors.ts';
import { sum } from '../../core/numbers.ts';
import { quoted } from '../../text/messages.ts';
import { isMissingWord, wordKey } from '../words.ts';
import { NUMBER, type RawColumn, UNLISTED } from './raw-column.ts';
import type { RawTable } from './raw-table.ts';

const MIN_ROWS = 10;
/** The share of a column's values that may stand beside an outcome by accident. */
const MAX_SHARE_BESIDE_OUTCOME = 0.02;
/** A record's identifier is among so many first columns. */
const MAX_COLUMNS_TO_IDENTIFIER = 3;

/** For each row, 1 where the column has a value. */
function filledRows({ codes, words }: RawColumn): Uint8Array {
  const isGap = words.map((word) => isMissingWord(wordKey(word)));
  const filled = new Uint8Array(codes.length);
  for (let row = 0; row < codes.length; row++) filled[row] = codes[row] < UNLISTED && isGap[codes[row]] ? 0 : 1;
  return filled;
}

/** Whether the column names records that have a row without the outcome before their row with it. */
function linksEarlierRows({ codes, numbers, words }: RawColumn, labelled: Uint8Array): boolean {
  const [earlier, linked] = [new Set<string | number>(), new Set<string | number>()];
  let linkedRows = 0;
  for (const [row, code] of codes.entries()) {
    const record = code === NUMBER || code === UNLISTED ? numbers[row] : words[code];
    if (!labelled[row]) earlier.add(record);
    else if (earlier.has(record)) {
      linked.add(record);
      linkedRows++;
    }
  }
  return linkedRows >= 0.8 * sum(labelled) && linked.size >= linkedRows / 4;
}

/** Whether a column is filled in on many rows, and next to never beside the outcome. */
function isApart(column: RawColumn, labelled: Uint8Array): boolean {
  const filled = filledRows(column);
  const beside = sum(filled.filter((_, row) => labelled[row]));
  return sum(filled) >= Math.max(MIN_ROWS, sum(labelled) / 4) && beside <= MAX_SHARE_BESIDE_OUTCOME * sum(filled);
}

/** Refuses a table with a row for each visit or form, in which the rows that hold the outcome lack the predictors. */
export function checkOutcomeRows(table: RawTable, target: RawColumn): void {
  const labelled = filledRows(target);
  const labelledCount = sum(labelled);
  if (labelledCount === 0 || labelled.length - labelledCount < Math.max(MIN_ROWS, labelledCount / 4)) return;
  const others = table.columns.filter((column) => column !== target);
  if (!others.slice(0, MAX_COLUMNS_TO_IDENTIFIER).some((column) => linksEarlierRows(column, labelled))) return;
  const apart = others.filter((column) => isApart(column, labelled)).map((column) => column.name);
  // One such column may say why the outcome is missing.
  if (apart.length < 2) return;
  throw new InputError(
    `The predictors (${quoted(apart, 5)}) and the outcome ${quoted([target.name])} are on different rows of each record, as in a longitudinal REDCap export with a row for each event or repeated form. Merge each record's rows into one, with its baseline values and its outcome.`,
  );
}

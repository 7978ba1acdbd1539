import { InputError } from '../../core/errors.ts';
import { quoted } from '../../text/messages.ts';
import { isMissingWord, wordKey } from '../words.ts';
import type { RawColumn } from './raw-column.ts';
import type { RawTable } from './raw-table.ts';

const MIN_ROWS = 10;
/** The share of a column's values that may stand beside an outcome by accident. */
const MAX_SHARE_BESIDE_OUTCOME = 0.02;

function filledTest({ codes, words }: RawColumn): (row: number) => boolean {
  const isGap = words.map((word) => isMissingWord(wordKey(word)));
  return (row) => !isGap[codes[row]];
}

/** Refuses a table with a row for each visit or form, in which the rows that hold the outcome lack the predictors. */
export function checkOutcomeRows(table: RawTable, target: RawColumn): void {
  const hasOutcome = filledTest(target);
  const labelled = Uint8Array.from(target.codes, (_, row) => Number(hasOutcome(row)));
  const labelledCount = labelled.reduce((count, one) => count + one, 0);
  if (labelledCount === 0 || labelled.length - labelledCount < Math.max(MIN_ROWS, labelledCount / 4)) return;

  const isApart = (column: RawColumn): boolean => {
    const isFilled = filledTest(column);
    const filled = [0, 0];
    for (let row = 0; row < labelled.length; row++) if (isFilled(row)) filled[labelled[row]]++;
    return filled[0] >= Math.max(MIN_ROWS, labelledCount / 4) && filled[1] <= MAX_SHARE_BESIDE_OUTCOME * filled[0];
  };
  const others = table.columns.filter((column) => column !== target);
  const apart = others.filter(isApart).map((column) => column.name);
  // One such column may say why the outcome is missing.
  if (apart.length < Math.max(2, others.length / 5)) return;
  throw new InputError(
    `The predictors (${quoted(apart, 5)}) and the outcome ${quoted([target.name])} are on different rows of each record, as in a longitudinal REDCap export with a row for each event or repeated form. Merge each record's rows into one, with its baseline values and its outcome.`,
  );
}

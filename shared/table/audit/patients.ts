import { isPatientName, isSiteName } from '../columns/names.ts';
import { NUMBER, type RawColumn, UNLISTED } from '../columns/raw-column.ts';
import { hashText, type Tally, tally } from '../hashing.ts';
import { isMissingWord, isNoneWord, isSpreadsheetError, wordKey } from '../words.ts';

/** The rows that share an identifier. */
export interface Patients extends Tally {
  column: RawColumn;
}

const MOST_PAIRS = 2000;
const LEAST_PAIRS = 10;
/** What people type where the identifier is not known. */
const PLACEHOLDER = /^(?:0|-1|-?9{3,})$/;
const MOST_ROWS_OF_PLACEHOLDER = 10;

/** Numbers the people in an identifier column. Each row with a blank identifier is a person apart. */
export function findPatients(column: RawColumn): Patients {
  const { codes, numbers, words } = column;
  const ofWord = words.map((word) => {
    const key = wordKey(word);
    return isMissingWord(key) || isNoneWord(key) || isSpreadsheetError(key) ? Number.NaN : hashText(key);
  });
  const keys = numbers.map((number, row) => (codes[row] >= UNLISTED ? number : ofWord[codes[row]]));
  const { ids, counts } = tally(keys);
  const usual = keys.length / counts.length;
  const isPlaceholder = (row: number): boolean =>
    counts[ids[row]] > MOST_ROWS_OF_PLACEHOLDER * usual &&
    (codes[row] === NUMBER ? PLACEHOLDER.test(String(keys[row])) : codes[row] === UNLISTED);
  // No identifier is a negative fraction.
  return { column, ...tally(keys.map((key, row) => (Number.isNaN(key) || isPlaceholder(row) ? -row - 0.123 : key))) };
}

/** The share of columns in which rows with one identifier nearly always agree, where other rows often differ. */
function shareOfStableColumns({ ids, firsts }: Patients, columns: Float64Array[]): number {
  const repeats: number[] = [];
  const step = Math.ceil((ids.length - firsts.length) / MOST_PAIRS);
  for (let row = 0, seen = 0; row < ids.length; row++)
    if (firsts[ids[row]] !== row && seen++ % step === 0) repeats.push(row);
  if (repeats.length < LEAST_PAIRS) return 0;
  const agreement = (column: Float64Array, partner: (row: number) => number): number =>
    repeats.filter((row) => Object.is(column[row], column[partner(row)])).length / repeats.length;
  const varied = columns.filter((column) => agreement(column, (row) => (row * 7919 + 1) % ids.length) < 0.75);
  return (
    varied.filter((column) => agreement(column, (row) => firsts[ids[row]]) >= 0.95).length / Math.max(1, varied.length)
  );
}

/**
 * The column that repeats because patients do. A name such as `patient_id` is enough. Any other identifier must have
 * small groups whose rows agree in what does not change, such as sex; a hospital's patients do not.
 */
export function findRepeatedPatients(candidates: RawColumn[], predictors: Float64Array[]): Patients | undefined {
  const repeating = candidates
    .filter((column) => !isSiteName(column.name))
    .map(findPatients)
    .filter(({ ids, counts }) => counts.length < ids.length);
  const named = repeating.filter(({ column }) => isPatientName(column.name));
  const likely =
    named.length > 0
      ? named
      : repeating.filter(
          (patients) =>
            patients.counts.length >= patients.ids.length / 50 && shareOfStableColumns(patients, predictors) >= 0.2,
        );
  return likely.toSorted((a, b) => a.counts.length - b.counts.length)[0];
}

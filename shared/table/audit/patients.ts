import { where } from '../../core/numbers.ts';
import { isPatientName, isRecordName, isSiteName } from '../columns/names.ts';
import { NUMBER, type RawColumn, UNLISTED } from '../columns/raw-column.ts';
import { hashPair, hashText, type Tally, tally } from '../hashing.ts';
import { isMissingWord, isNoneWord, isSpreadsheetError, wordKey } from '../words.ts';
import { MOST_ROWS_OF_A_PATIENT } from './sample.ts';

/** The rows that share an identifier. */
export interface Patients extends Tally {
  column: RawColumn;
}

/** Enough evidence, and little enough to try on each of 2,000 columns. */
const MOST_PAIRS = 300;
const MOST_COLUMNS_COMPARED = 40;
const HEAD_ROWS = 2000;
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

/**
 * Whether rows with one identifier nearly always agree in several columns in which other rows often differ, as one
 * person's sex and history do. Exact copies agree in everything, and so are no evidence.
 */
function describesPeople({ ids, firsts }: Patients, columns: Float64Array[]): boolean {
  const step = Math.ceil((ids.length - firsts.length) / MOST_PAIRS);
  const first = (row: number): number => firsts[ids[row]];
  const stranger = (row: number): number => hashPair(row, 0) % ids.length;
  const repeats = where(ids.length, (row) => first(row) !== row).filter(
    (row, at) => at % step === 0 && columns.some((column) => !Object.is(column[row], column[first(row)])),
  );
  if (repeats.length < LEAST_PAIRS) return false;
  const agreement = (column: Float64Array, partner: (row: number) => number): number =>
    repeats.filter((row) => Object.is(column[row], column[partner(row)])).length / repeats.length;
  const varied = columns.slice(0, MOST_COLUMNS_COMPARED).filter((column) => agreement(column, stranger) < 0.75);
  const stable = varied.filter((column) => agreement(column, first) >= 0.95);
  return stable.length >= Math.max(2, 0.3 * varied.length);
}

/** Whole numbers with many different values, which may be an identifier under an unknown name. */
export function couldIdentify(values: Float64Array): boolean {
  const head = values.subarray(0, HEAD_ROWS).filter((value) => !Number.isNaN(value));
  return head.every(Number.isInteger) && tally(head).counts.length >= Math.max(30, head.length / 12);
}

/**
 * The column that repeats because patients do. A name such as `patient_id` is enough. Any other identifier must have
 * small groups that look like one person each; a hospital's patients do not.
 */
export function findRepeatedPatients(
  candidates: RawColumn[],
  predictors: Map<RawColumn, Float64Array>,
): Patients | undefined {
  const columns = [...predictors.values()];
  let best: { patients: Patients; isNamed: boolean } | undefined;
  for (const column of candidates.filter(({ name }) => !isSiteName(name))) {
    const patients = findPatients(column);
    const [rows, people] = [patients.ids.length, patients.counts.length];
    if (people === rows || people === 1) continue;
    const hasSmallGroups = rows <= MOST_ROWS_OF_A_PATIENT * people;
    const isNamed = isPatientName(column.name) && (hasSmallGroups || !isRecordName(column.name));
    const own = predictors.get(column);
    const others = columns.filter((values) => values !== own);
    if (!isNamed && !(hasSmallGroups && describesPeople(patients, others))) continue;
    const isBetter = !best || (isNamed === best.isNamed ? people < best.patients.counts.length : isNamed);
    if (isBetter) best = { patients, isNamed };
  }
  return best?.patients;
}

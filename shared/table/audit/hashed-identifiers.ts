import type { Cohort } from '../../core/cohort.ts';
import { range } from '../../core/numbers.ts';
import type { RawColumn } from '../columns/raw-column.ts';
import { hashNumber } from '../hashing.ts';
import { createKeyReader, type Labels, labelsOf } from './labels.ts';

/** Identifiers that use more of their range than one in this many are shared by unrelated tables. */
const MAX_SPAN_OF_SERIAL = 1000;

/** Whether the identifiers are counted off, with or without letters, as 1, 2, 3 and P001, P002 are. */
function areSerial({ column, counts, numbers }: Labels): boolean {
  const counters =
    numbers.length > 0
      ? numbers
      : Float64Array.from(column.words.flatMap((word) => (/\d/.test(word) ? Number(word.replace(/\D/g, '')) : [])));
  const sorted = counters.toSorted();
  const middleHalf = sorted[(3 * sorted.length) >> 2] - sorted[sorted.length >> 2];
  return middleHalf < (MAX_SPAN_OF_SERIAL * counts.length) / 2;
}

/** Each row's identifier as a hash, by which a later table's patients are recognised. */
export function hashIdentifiers(column: RawColumn | undefined): Pick<Cohort, 'identifiers' | 'serialIdentifiers'> {
  if (!column) return {};
  const keyOf = createKeyReader(column);
  const labels = labelsOf(column, range(column.codes.length), keyOf);
  const identifiers = new Float64Array(column.codes.length).fill(Number.NaN);
  for (const row of labels.rows) identifiers[row] = hashNumber(keyOf(row));
  return areSerial(labels) ? { identifiers, serialIdentifiers: true } : { identifiers };
}

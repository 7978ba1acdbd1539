import { randomBytes } from 'node:crypto';
import { fromBytes } from '../core/bytes.ts';
import type { Cohort } from '../core/cohort.ts';
import { range } from '../core/numbers.ts';
import { mix32 } from '../core/random.ts';
import { encipher, WORDS_PER_BLOCK } from './cipher.ts';
import { type IdentifierPrints, printIdentifiers } from './identifiers.ts';

/** Keyed hashes of a training table's rows, by which `validate` recognises its patients. They stay in the store. */
export interface Fingerprints {
  format: 1;
  key: Uint8Array;
  /**
   * The first view hashes every input. The others leave some out, so that a patient is still recognised after a
   * value was imputed or corrected. Each is sorted by itself, so the views of one patient cannot be linked.
   */
  views: { omitted: number[]; prints: Float64Array }[];
  /** Where the table had identifiers, by which a patient who was measured afresh is recognised. */
  identifiers?: IdentifierPrints;
  /** For a recalibrated version, those of the tables on which it was recalibrated. */
  recalibrations?: Fingerprints[];
}

/** One table's inputs, in the order of the model's fields. The outcome is never hashed. */
export type Inputs = Pick<Cohort, 'columns' | 'groups' | 'identifiers' | 'serialIdentifiers'>;

const MAX_BLOCKS = 10;
const KEY_BYTES = 32;

/** Adds or removes one column's share of each row's digest. Single precision forgives the last digits of an export. */
function addColumn(digests: Int32Array, column: Float64Array, index: number, sign: 1 | -1): void {
  const bits = new Int32Array(new Float32Array(column).buffer);
  const salts = [1, 2].map((lane) => mix32(2 * index + lane));
  for (let row = 0; row < column.length; row++) {
    // NaN and zero each have more than one bit pattern.
    const cell = Number.isNaN(column[row]) ? -1 : column[row] === 0 ? 0 : bits[row];
    digests[WORDS_PER_BLOCK * row] += sign * mix32(cell ^ salts[0]);
    digests[WORDS_PER_BLOCK * row + 1] += sign * mix32(mix32(cell) + salts[1]);
  }
}

/** Each row's print in a view. */
export function createPrinter(key: Uint8Array, columns: Float64Array[]): (omitted: number[]) => Float64Array {
  const rows = columns[0].length;
  const whole = new Int32Array(WORDS_PER_BLOCK * rows);
  for (const [index, column] of columns.entries()) addColumn(whole, column, index, 1);
  return (omitted) => {
    const digests = whole.slice();
    for (const index of omitted) addColumn(digests, columns[index], index, -1);
    return encipher(key, digests);
  };
}

/** The prints in ascending order, with a patient's equal rows counted once. */
export function oncePerPatient(prints: Float64Array, groups: Int32Array): Float64Array {
  if (groups.every((group, row) => group === row)) return prints.toSorted();
  const lastPatient = new Map<number, number>();
  const kept = prints.filter((print, row) => {
    const isRepeat = lastPatient.get(print) === groups[row];
    lastPatient.set(print, groups[row]);
    return !isRepeat;
  });
  return kept.sort();
}

/** Nothing; each column, or block of columns, in turn; and all the columns that have gaps. */
function omissions(columns: Float64Array[]): number[][] {
  const all = [...range(columns.length)];
  const blocks = all.slice(0, MAX_BLOCKS).map((block) => all.filter((index) => index % MAX_BLOCKS === block));
  const incomplete = all.filter((index) => columns[index].includes(Number.NaN));
  const loose = incomplete.length > 1 ? [...blocks, incomplete] : blocks;
  return [[], ...loose.filter((omitted) => omitted.length < all.length)];
}

export function takeFingerprints(inputs: Inputs): Fingerprints {
  const { columns, groups } = inputs;
  const key = randomBytes(KEY_BYTES);
  const printsWithout = createPrinter(key, columns);
  const views = omissions(columns).map((omitted) => ({
    omitted,
    prints: oncePerPatient(printsWithout(omitted), groups),
  }));
  return { format: 1, key, views, identifiers: printIdentifiers(key, inputs) };
}

/** `undefined` for a file that is damaged. */
export function decodeFingerprints(bytes: Uint8Array): Fingerprints | undefined {
  try {
    const decoded = fromBytes<Fingerprints>(bytes);
    const isWhole = decoded.key.length === KEY_BYTES && decoded.views.every(({ prints }) => prints.length > 0);
    return isWhole ? decoded : undefined;
  } catch {
    return undefined;
  }
}

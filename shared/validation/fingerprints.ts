import { createCipheriv, randomBytes } from 'node:crypto';
import { range } from '../core/numbers.ts';

/** Keyed hashes of a training table's rows, by which `validate` recognises its patients. They stay in the store. */
export interface Fingerprints {
  format: 1;
  key: Uint8Array;
  /**
   * The first view hashes every input. The others leave some out, so that a patient is still recognised after a
   * value was imputed or corrected. Each is sorted by itself, so the views of one patient cannot be linked.
   */
  views: { omitted: number[]; prints: Float64Array }[];
}

/** One table's inputs, in the order of the model's fields. The outcome and the identifier are never hashed. */
export interface Inputs {
  columns: Float64Array[];
  groups: Int32Array;
}

const MAX_BLOCKS = 10;
const BLOCK_WORDS = 4;

function mix(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Adds or removes one column's share of each row's digest. Single precision forgives the last digits of an export. */
function addColumn(digests: Int32Array, column: Float64Array, index: number, sign: 1 | -1): void {
  const bits = new Int32Array(new Float32Array(column).buffer);
  const salts = [1, 2].map((lane) => mix(2 * index + lane));
  for (let row = 0; row < column.length; row++) {
    // NaN and zero each have more than one bit pattern.
    const cell = Number.isNaN(column[row]) ? -1 : column[row] === 0 ? 0 : bits[row];
    digests[BLOCK_WORDS * row] += sign * mix(cell ^ salts[0]);
    digests[BLOCK_WORDS * row + 1] += sign * mix(mix(cell) + salts[1]);
  }
}

/**
 * Each row's print in a view. A row is digested to one block, and the blocks are enciphered in one call and cut to
 * 52 bits: an HMAC for every row and view would take longer than the rest of the report.
 */
export function createPrinter(key: Uint8Array, columns: Float64Array[]): (omitted: number[]) => Float64Array {
  const rows = columns[0].length;
  const whole = new Int32Array(BLOCK_WORDS * rows);
  for (const [index, column] of columns.entries()) addColumn(whole, column, index, 1);
  return (omitted) => {
    const digests = whole.slice();
    for (const index of omitted) addColumn(digests, columns[index], index, -1);
    const blocks = createCipheriv('aes-256-ecb', key, null).update(new Uint8Array(digests.buffer));
    const words = new Uint32Array(Uint8Array.prototype.slice.call(blocks).buffer);
    const prints = new Float64Array(rows);
    for (let row = 0; row < rows; row++) {
      prints[row] = words[BLOCK_WORDS * row] * 2 ** 20 + (words[BLOCK_WORDS * row + 1] >>> 12);
    }
    return prints;
  };
}

/** The prints in ascending order, with a patient's equal rows counted once. */
export function oncePerPatient(prints: Float64Array, groups: Int32Array): Float64Array {
  if (groups.every((group, row) => group === row)) return prints.toSorted();
  const lastPatient = new Map<number, number>();
  const kept = prints.filter(
    (print, row) => lastPatient.get(print) !== groups[row] && lastPatient.set(print, groups[row]),
  );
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

export function takeFingerprints({ columns, groups }: Inputs): Fingerprints {
  const key = randomBytes(32);
  const printsWithout = createPrinter(key, columns);
  const views = omissions(columns).map((omitted) => ({
    omitted,
    prints: oncePerPatient(printsWithout(omitted), groups),
  }));
  return { format: 1, key, views };
}

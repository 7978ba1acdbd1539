import { mix32 } from '../core/random.ts';

/** Hashes are whole numbers below this, so that the sum of two is still exact in a double. */
export const HASH_RANGE = 2 ** 52;

const double = new Float64Array(1);
const halves = new Uint32Array(double.buffer);

function join(high: number, low: number): number {
  return (mix32(high) >>> 12) * 2 ** 32 + mix32(low);
}

export function hashText(text: string): number {
  let [high, low] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    high = Math.imul(high ^ text.charCodeAt(at), 0x01000193);
    low = mix32(low + text.charCodeAt(at));
  }
  return join(high, low);
}

/** A hash of two whole numbers below 2³². */
export function hashPair(first: number, second: number): number {
  return join(mix32(first + 0x9e3779b9) ^ second, mix32(second + 0x7f4a7c15) + first);
}

/** A hash of any number, which differs from salt to salt. All NaNs have one. */
export function hashNumber(value: number, salt = 0): number {
  double[0] = Number.isNaN(value) ? Infinity : value;
  return hashPair(halves[0] ^ mix32(salt + 1), halves[1] + salt);
}

export interface Tally {
  /** For each item, the number of its value, in order of first appearance. All NaNs are one value. */
  ids: Int32Array;
  /** For each value, how often it comes, and where it first does. */
  counts: Int32Array;
  firsts: Int32Array;
}

/** Numbers the distinct values, none of which is infinite. Open addressing is several times quicker and smaller than a `Map` of doubles. */
export function tally(values: ArrayLike<number>): Tally {
  const mask = 2 ** Math.ceil(Math.log2(2 * values.length + 2)) - 1;
  const slots = new Int32Array(mask + 1);
  const [ids, counts, firsts] = [0, 1, 2].map(() => new Int32Array(values.length));
  const known = new Float64Array(values.length);
  let distinct = 0;
  for (let item = 0; item < values.length; item++) {
    const value = Number.isNaN(values[item]) ? Infinity : values[item];
    double[0] = value;
    let slot = mix32(halves[0] ^ Math.imul(halves[1], 0x9e3779b1)) & mask;
    while (slots[slot] > 0 && known[slots[slot] - 1] !== value) slot = (slot + 1) & mask;
    if (slots[slot] === 0) {
      firsts[distinct] = item;
      known[distinct] = value;
      distinct++;
      slots[slot] = distinct;
    }
    ids[item] = slots[slot] - 1;
    counts[ids[item]]++;
  }
  return { ids, counts: counts.slice(0, distinct), firsts: firsts.slice(0, distinct) };
}

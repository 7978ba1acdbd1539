import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export interface Random {
  /** Uniform on [0, 1). */
  float(): number;
  /** A whole number from 0 to `bound` - 1. */
  int(bound: number): number;
  normal(): number;
  /** 32 fresh bits, to seed another generator. */
  seed(): number;
}

/** MurmurHash3's finaliser: 32 bits, each of which depends on every bit of the word. */
export function mix32(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** A generator for one logical position, such as `(seed, 'smote', fold)`, so that no result depends on task order. */
export function createRandom(seed: number, ...position: (string | number)[]): Random {
  let hash = 0x811c9dc5;
  for (const character of [seed, ...position].join('/')) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  const generator = xoroshiro128plus(hash);
  // Near seeds start alike.
  generator.jump();
  const bits = (): number => generator.next() >>> 0;
  const float = (): number => bits() / 2 ** 32;
  return {
    float,
    seed: bits,
    int: (bound) => Math.floor(float() * bound),
    normal: () => Math.sqrt(-2 * Math.log(1 - float())) * Math.cos(2 * Math.PI * float()),
  };
}

/** Shuffles in place. With `count`, only that many leading items are drawn. */
export function shuffle<Items extends { length: number; [index: number]: unknown }>(
  items: Items,
  random: Random,
  count: number = items.length,
): Items {
  for (let index = 0; index < Math.min(count, items.length - 1); index++) {
    const other = index + random.int(items.length - index);
    const item = items[index];
    items[index] = items[other];
    items[other] = item;
  }
  return items;
}

/** At most `count` of the rows, without replacement, in ascending order. */
export function sampleRows(rows: Int32Array, count: number, random: Random): Int32Array {
  return rows.length <= count ? rows : shuffle(rows.slice(), random, count).slice(0, count).sort();
}

import { createCipheriv } from 'node:crypto';

export const WORDS_PER_BLOCK = 4;

/** A keyed 52-bit print of each block. They are enciphered in one call: an HMAC for each would take too long. */
export function encipher(key: Uint8Array, blocks: Int32Array | Float64Array): Float64Array {
  const bytes = createCipheriv('aes-256-ecb', key, null).update(new Uint8Array(blocks.buffer));
  const words = new Uint32Array(Uint8Array.prototype.slice.call(bytes).buffer);
  const prints = new Float64Array(words.length / WORDS_PER_BLOCK);
  for (let block = 0; block < prints.length; block++) {
    prints[block] = words[WORDS_PER_BLOCK * block] * 2 ** 20 + (words[WORDS_PER_BLOCK * block + 1] >>> 12);
  }
  return prints;
}

import { TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { analyse } from 'chardet';

/** What chardet gives for text that is valid in a Unicode encoding. */
const VALID = 80;

/**
 * Only Unicode is taken from chardet. Its other guesses rest on the letters of a language, which a table lacks, so a
 * training file and a file of patients could get different ones.
 */
export function createDecoder(sample: Uint8Array): InstanceType<typeof TextDecoder> {
  const unicode = analyse(sample).find(({ name, confidence }) => /^UTF-(8|16)/.test(name) && confidence >= VALID);
  return new TextDecoder(unicode?.name ?? 'windows-1252');
}

import { normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { analyse } from 'chardet';
import { InputError } from '../../core/errors.ts';
import { quoted } from '../../text/messages.ts';

/** What chardet gives for text that is valid in a Unicode encoding. */
const VALID = 80;

/**
 * Only Unicode is taken from chardet. Its other guesses rest on the letters of a language, which a table lacks, so a
 * training file and a file of patients could get different ones.
 */
export async function createDecoder(sample: Uint8Array, named?: string): Promise<InstanceType<typeof TextDecoder>> {
  const unicode = analyse(sample).find(({ name, confidence }) => /^UTF-(8|16)/.test(name) && confidence >= VALID);
  if (named === undefined) return new TextDecoder(unicode?.name ?? 'windows-1252');
  if (['replacement', null].includes(normalizeEncoding(named))) {
    throw new InputError(
      `--encoding names ${quoted([named])}, which is not known. Give one of the web's encodings, such as gbk, big5, shift_jis, euc-kr, windows-1251 or iso-8859-2.`,
    );
  }
  // The tables of East Asian encodings are large, so they are loaded only on request.
  const library = await import('@exodus/bytes/encoding.js');
  return new library.TextDecoder(unicode?.name ?? named);
}

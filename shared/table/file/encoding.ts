import { normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { detect } from 'chardet';

export function createDecoder(sample: Uint8Array): InstanceType<typeof TextDecoder> {
  return new TextDecoder(normalizeEncoding(detect(sample) ?? '') ?? 'utf-8');
}

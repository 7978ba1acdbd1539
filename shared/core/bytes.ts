import { Encoder } from 'cbor-x/encode';

// Without records, the bytes are plain CBOR that any decoder reads. Copies keep typed arrays aligned.
const cbor = new Encoder({ useRecords: false, mapsAsObjects: true, copyBuffers: true });

/** Plain data, typed arrays included, as bytes. */
export function toBytes(value: unknown): Uint8Array {
  return cbor.encode(value);
}

export function fromBytes<Value>(bytes: Uint8Array): Value {
  return cbor.decode(bytes) as Value;
}

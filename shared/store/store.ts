import type { Readable } from 'node:stream';

/** Bytes by key, on disk or in S3. A reader never sees half of a write. */
export interface Store {
  /** The key as a user would open it: a path or an `s3://` address. */
  locate(key: string): string;
  /** `undefined` where the key is absent. */
  read(key: string): Promise<Uint8Array | undefined>;
  /** For uploads, which may be large. `version` picks an S3 object version. */
  stream(key: string, version?: string): Promise<Readable>;
  has(key: string): Promise<boolean>;
  /** Creates or replaces. */
  write(key: string, content: Uint8Array | string): Promise<void>;
  /** Writes only if the key is absent, and says whether it did. Of several racing callers exactly one wins. */
  create(key: string, content: Uint8Array | string): Promise<boolean>;
  /** Every key under a prefix that ends in `/`, in ascending order. */
  list(prefix: string): Promise<string[]>;
  /** Removes every key under a prefix that ends in `/`. */
  clear(prefix: string): Promise<void>;
}

export async function readJson<Value>(store: Store, key: string): Promise<Value | undefined> {
  const bytes = await store.read(key);
  try {
    return bytes && (JSON.parse(new TextDecoder().decode(bytes)) as Value);
  } catch (cause) {
    throw new Error(`${store.locate(key)} is damaged: it is not valid JSON. Restore it or remove it.`, { cause });
  }
}

export function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

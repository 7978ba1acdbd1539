/** Parts of a file that can only be read forwards, so that Parquet needs no more of a source than text does. */

import type { Chunks } from './bytes.ts';

/** At least the last `count` bytes, or the whole file. */
export async function readTail(chunks: Chunks, count: number): Promise<Buffer> {
  const kept: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    kept.push(chunk);
    size += chunk.length;
    while (size - kept[0].length >= count) size -= (kept.shift() as Buffer).length;
  }
  return Buffer.concat(kept);
}

export interface RangeReader {
  /** The bytes from `start` up to `end`, or fewer where the file ends first. */
  read(start: number, end: number): Promise<Buffer>;
  close(): Promise<unknown>;
}

/** Ranges in rising order take one pass; a step backwards opens the file again. */
export function createRangeReader(open: () => Promise<Chunks>): RangeReader {
  let chunks: Chunks | undefined;
  let held: Buffer = Buffer.alloc(0);
  let heldFrom = 0;
  const close = async (): Promise<unknown> => chunks?.return(undefined);

  async function read(start: number, end: number): Promise<Buffer> {
    if (!chunks || start < heldFrom) {
      await close();
      chunks = await open();
      [held, heldFrom] = [Buffer.alloc(0), 0];
    }
    const pieces: Buffer[] = [];
    while (true) {
      const heldTo = heldFrom + held.length;
      if (heldTo > start) pieces.push(held.subarray(Math.max(0, start - heldFrom), end - heldFrom));
      const next = heldTo < end ? await chunks.next() : undefined;
      if (!next || next.done) return Buffer.concat(pieces);
      [held, heldFrom] = [next.value, heldTo];
    }
  }
  return { read, close };
}

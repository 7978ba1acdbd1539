import { isAscii } from 'node:buffer';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError } from '../../core/errors.ts';
import { checkBytes } from '../limits.ts';
import { type FileFormat, formatOf, SIGNATURE_BYTES } from './signatures.ts';

/** A file that can be read from its start more than once. */
export interface TableSource {
  name: string;
  open(): Readable | Promise<Readable>;
}

export type Chunks = AsyncGenerator<Buffer>;

const CHUNK_BYTES = 1 << 16;
const ENCODING_SAMPLE_BYTES = 1 << 11;

/** The first items, until `isEnough`, and a stream that still yields every item. */
export async function peek<Item>(
  items: AsyncGenerator<Item>,
  isEnough: (head: Item[]) => boolean,
): Promise<[head: Item[], all: AsyncGenerator<Item>]> {
  const head: Item[] = [];
  while (!isEnough(head)) {
    const next = await items.next();
    if (next.done) break;
    head.push(next.value);
  }
  return [head, prepend(head, items)];
}

async function* prepend<Item>(head: Item[], rest: AsyncGenerator<Item>): AsyncGenerator<Item> {
  try {
    yield* head;
    yield* rest;
  } finally {
    await rest.return(undefined);
  }
}

async function peekBytes(chunks: Chunks, count: number): Promise<[head: Buffer, all: Chunks]> {
  const [head, all] = await peek(chunks, (some) => some.reduce((total, chunk) => total + chunk.length, 0) >= count);
  return [Buffer.concat(head).subarray(0, count), all];
}

/** Chunks of a bounded size, whatever the stream gives. */
async function* limited(stream: Readable, limit: number): Chunks {
  let total = 0;
  for await (const item of stream) {
    const chunk = Buffer.isBuffer(item) ? item : Buffer.from(item);
    total += chunk.length;
    checkBytes(total, limit);
    for (let at = 0; at < chunk.length; at += CHUNK_BYTES) yield chunk.subarray(at, at + CHUNK_BYTES);
  }
}

async function* gunzipped(chunks: Chunks, limit: number): Chunks {
  try {
    // The pipeline hands its errors to the last stream, whose reader throws them.
    yield* limited(
      pipeline(Readable.from(chunks), createGunzip({ chunkSize: 4 * CHUNK_BYTES }), () => {}),
      limit,
    );
  } catch (error) {
    if (!String((error as { code?: unknown }).code).startsWith('Z_')) throw error;
    throw new InputError('The gzip file is damaged or cut short. Compress and copy it again.');
  }
}

/** The file's bytes after any gzip, and their format. */
export async function openBytes(source: TableSource, limit: number): Promise<{ chunks: Chunks; format: FileFormat }> {
  const stream = limited(await source.open(), limit);
  let [start, chunks] = await peekBytes(stream, SIGNATURE_BYTES);
  if (start[0] === 0x1f && start[1] === 0x8b)
    [start, chunks] = await peekBytes(gunzipped(chunks, limit), SIGNATURE_BYTES);
  try {
    return { chunks, format: formatOf(start) };
  } catch (error) {
    await stream.return(undefined);
    throw error;
  }
}

/** Where a chunk stops being ASCII, or -1. UTF-16 without a byte-order mark is ASCII and zeros. */
function endOfAscii(chunk: Buffer, isFirst: boolean): number {
  if (isFirst && chunk.subarray(0, 2).includes(0)) return 0;
  return isAscii(chunk) ? -1 : chunk.findIndex((byte) => byte > 127);
}

/**
 * The chunks as text. A file's first accent may come late, so an encoding that is not `named` is decided where ASCII
 * ends. `onAssumed` is called if it is not Unicode either.
 */
export async function* decoded(chunks: Chunks, named?: string, onAssumed?: () => void): AsyncGenerator<string> {
  let isFirst = true;
  for await (const chunk of chunks) {
    const start = named === undefined ? endOfAscii(chunk, isFirst) : 0;
    isFirst = false;
    yield chunk.toString('latin1', 0, start < 0 ? chunk.length : start);
    if (start < 0) continue;
    const [sample, rest] = await peekBytes(prepend([chunk.subarray(start)], chunks), ENCODING_SAMPLE_BYTES);
    const decoder = await (await import('./encoding.ts')).createDecoder(sample, named);
    if (named === undefined && !decoder.encoding.startsWith('utf')) onAssumed?.();
    for await (const bytes of rest) yield decoder.decode(bytes, { stream: true });
    yield decoder.decode();
  }
}

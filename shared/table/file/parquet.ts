import {
  type AsyncBuffer,
  type FileMetaData,
  parquetMetadata,
  parquetScan,
  parquetSchema,
  type RowGroup,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { InputError } from '../../core/errors.ts';
import { storedDate } from '../dates.ts';
import { checkShape, type Limits } from '../limits.ts';
import { storedNumeral } from '../numerals.ts';
import { createRangeReader, readTail } from './byte-ranges.ts';
import type { Chunks } from './bytes.ts';
import { isFilled, type Row } from './csv.ts';

/** The footer is nearly always within this much of the file's end. */
const TAIL_BYTES = 1 << 20;
/** The footer's length and the closing "PAR1". */
const TRAILER_BYTES = 8;
/** A larger row group is decoded in parts. */
const MAX_DECODED_ROWS = 1 << 17;
const BATCH_CELLS = 1 << 14;
const PANDAS_INDEX = /^__index_level_\d+__$/;

/** Runs the library, whose every failure means that the file is not as it should be. */
async function decoding<Result>(decode: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await decode();
  } catch {
    throw new InputError('The Parquet file is damaged, cut short or encrypted. Export it again, or save it as CSV.');
  }
}

async function readFooter(chunks: Chunks, reopen: () => Promise<Chunks>): Promise<FileMetaData> {
  let tail = await readTail(chunks, TAIL_BYTES);
  const needed = await decoding(() => tail.readUInt32LE(tail.length - TRAILER_BYTES) + TRAILER_BYTES);
  const isWhole = tail.toString('latin1', tail.length - 4) === 'PAR1';
  if (isWhole && needed > tail.length) tail = await readTail(await reopen(), needed);
  return decoding(() => parquetMetadata(new Uint8Array(tail).buffer));
}

/** The shortest decimal that gives a 32-bit float, as it was before it was stored: 36.6, and not 36.599998. */
function shortestFloat(value: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

function cellText(value: unknown, isFloat: boolean): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return storedNumeral(isFloat ? shortestFloat(value) : value);
  if (value === null || value === undefined) return '';
  if (value instanceof Date) return storedDate(value);
  if (typeof value !== 'object') return String(value);
  return JSON.stringify(value, (_, inner) => (typeof inner === 'bigint' ? String(inner) : inner));
}

function byteRange({ columns }: RowGroup): [start: number, end: number] {
  const ranges = columns.flatMap(({ meta_data: chunk }) => {
    if (!chunk) return [];
    const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
    return [start, start + Number(chunk.total_compressed_size)];
  });
  return [Math.min(...ranges), Math.max(...ranges)];
}

/** The file as the library sees it, of which only one row group is in memory. */
function windowOn(bytes: Buffer, offset: number): AsyncBuffer {
  const byteLength = offset + bytes.length;
  return {
    byteLength,
    slice: (start, end = byteLength) => new Uint8Array(bytes.subarray(start - offset, end - offset)).buffer,
  };
}

/** A Parquet file's names, and its rows a row group at a time. They are numbered as the lines of a CSV file would be. */
export async function openParquet(
  chunks: Chunks,
  reopen: () => Promise<Chunks>,
  limits: Limits,
): Promise<{ names: string[]; rows: AsyncGenerator<Row[]> }> {
  const metadata = await readFooter(chunks, reopen);
  const elements = await decoding(() => parquetSchema(metadata).children.map((child) => child.element));
  checkShape(Number(metadata.num_rows), elements.length, limits);
  const isFloat = elements.map((element) => element.type === 'FLOAT');
  const batchRows = Math.ceil(BATCH_CELLS / elements.length);

  function* batchesOf(columns: ArrayLike<unknown>[], count: number, firstLine: number): Generator<Row[]> {
    for (let start = 0; start < count; start += batchRows) {
      const batch: Row[] = [];
      for (let row = start; row < Math.min(start + batchRows, count); row++) {
        const cells = columns.map((values, column) => cellText(values[row], isFloat[column]));
        if (cells.some(isFilled)) batch.push({ line: firstLine + row, cells });
      }
      yield batch;
    }
  }

  async function* rows(): AsyncGenerator<Row[]> {
    const reader = createRangeReader(reopen);
    let line = 2;
    try {
      for (const group of metadata.row_groups.filter(({ num_rows }) => num_rows > 0n)) {
        const [start, end] = byteRange(group);
        const file = windowOn(await reader.read(start, end), start);
        const alone = { ...metadata, row_groups: [group], num_rows: group.num_rows };
        const scan = await decoding(() => parquetScan({ file, metadata: alone, compressors, useOffsetIndex: false }));
        for (let rowStart = 0; rowStart < group.num_rows; rowStart += MAX_DECODED_ROWS) {
          const rowEnd = Math.min(rowStart + MAX_DECODED_ROWS, Number(group.num_rows));
          const readColumn = ({ name }: { name: string }) => scan.readColumn({ column: name, rowStart, rowEnd });
          const columns = await decoding(() => Promise.all(elements.map(readColumn)));
          yield* batchesOf(columns, rowEnd - rowStart, line + rowStart);
        }
        line += Number(group.num_rows);
      }
      // A source notices at its end that the file changed while it was read.
      await reader.read(Number.MAX_SAFE_INTEGER, Infinity);
    } finally {
      await reader.close();
    }
  }
  return { names: elements.map(({ name }) => (PANDAS_INDEX.test(name) ? '' : name)), rows: rows() };
}

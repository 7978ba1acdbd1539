import { totalmem } from 'node:os';
import { InputError } from '../core/errors.ts';
import { counted } from '../text/messages.ts';

export interface Limits {
  rows: number;
  columns: number;
  /** After decompression. */
  bytes: number;
  cells: number;
}

/** Training holds the table, its folds' prepared copies and their synthetic rows at once. */
const BYTES_PER_CELL = 100;
const LINES_PER_ROW = 4;

function memoryAtHand(): number {
  // Lambda states its share in MB; `totalmem` there is the host's.
  const lambda = Number(process.env.AWS_LAMBDA_FUNCTION_MEMORY_SIZE) * 2 ** 20;
  return Math.min(totalmem(), process.constrainedMemory() || Infinity, lambda || Infinity);
}

/** For a table that is held in memory. */
export function tableLimits(): Limits {
  return { rows: 2_000_000, columns: 2000, bytes: 2 ** 30, cells: Math.floor(memoryAtHand() / BYTES_PER_CELL) };
}

/** For a table that is only streamed, which may be any length. */
export function streamLimits(): Limits {
  return { ...tableLimits(), rows: Infinity, bytes: Infinity, cells: Infinity };
}

export function checkShape(rows: number, columns: number, limits: Limits): void {
  if (columns > limits.columns) {
    throw new InputError(
      `The table has ${counted(columns, 'column')}; the limit is ${counted(limits.columns, 'column')}. Remove those that are not needed.`,
    );
  }
  if (rows > limits.rows) {
    throw new InputError(
      `The table is past the limit of ${counted(limits.rows, 'row')}. Use a random sample of the patients.`,
    );
  }
  if (rows * columns > limits.cells) {
    throw new InputError(
      `The table is past the limit of ${counted(limits.cells, 'cell')} that fit the memory at hand. Use fewer rows or columns, or more memory.`,
    );
  }
}

/** Lines that are no rows, because they are empty or inside quotes, cost time too. */
export function checkLines(lines: number, limits: Limits): void {
  const most = LINES_PER_ROW * limits.rows;
  if (lines > most)
    throw new InputError(
      `The file is past the limit of ${counted(most, 'line')}. Remove empty lines and long notes, or use fewer rows.`,
    );
}

export function checkBytes(bytes: number, limit: number): void {
  if (bytes <= limit) return;
  const size = limit >= 2 ** 30 ? `${limit / 2 ** 30} GiB` : `${limit / 2 ** 20} MiB`;
  throw new InputError(`The file is past the limit of ${size} after decompression. Use fewer rows or columns.`);
}

/** A few bad rows or cells are accidents, which are reported. More are a fault of the whole file, which is refused. */
export function isMany(faults: number, rows: number): boolean {
  return faults > Math.max(5, 0.02 * rows);
}

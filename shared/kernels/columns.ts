import type { Matrix } from '../core/matrix.ts';
import { range } from '../core/numbers.ts';
import { kernels, padded, put, view, withScratch } from './kernels.ts';

/** Some rows and features of a matrix. */
export interface Part {
  x: Matrix;
  rows: Int32Array;
  features: Int32Array;
}

export function whole(x: Matrix): Part {
  return { x, rows: range(x.rows), features: range(x.width) };
}

/** Writes a column for each feature into kernel memory, padded with zeros. `firstRows` stand in for the matrix's own. */
export function writeColumns({ x, rows, features }: Part, out: number, firstRows?: Matrix | null): void {
  withScratch(() => {
    const values = put(x.values);
    if (firstRows) view(Float32Array, values, x.values.length).set(firstRows.values);
    const [rowList, places] = [put(rows), put(features)];
    kernels.gatherColumns(values, x.width, rowList, rows.length, places, features.length, padded(rows.length), out);
  });
}

import { firstAtLeast, take } from '../../core/numbers.ts';
import { hashPair, tally } from '../hashing.ts';
import { hashRows } from './copies.ts';

/** Pairs of rows that are equal in everything, and how many chance would give. */
export interface Twins {
  pairs: number;
  byChance: number;
  error: number;
}

/**
 * In a coarse table, strangers are equal too. But they are as often one step apart in its finest number as equal in it,
 * and copies are not. `sides` has each outcome's rows.
 */
export function countTwins(columns: Float64Array[], finest: Float64Array, sides: Int32Array[]): Twins[] {
  const steps = Float64Array.from(new Set(sides.flatMap((rows) => [...take(finest, rows)]))).sort();
  return sides.map((all) => {
    const rows = all.filter((row) => !Number.isNaN(finest[row]));
    const others = columns.filter((column) => column !== finest).map((column) => take(column, rows));
    const rest = tally(hashRows([new Float64Array(rows.length), ...others])).ids;
    const cellOf = (at: number, shift: number): number =>
      hashPair(rest[at], firstAtLeast(steps, finest[rows[at]]) + shift);
    const sizes = new Map<number, number>();
    for (let at = 0; at < rows.length; at++) sizes.set(cellOf(at, 0), (sizes.get(cellOf(at, 0)) ?? 0) + 1);
    let [equal, adjacent] = [0, 0];
    for (let at = 0; at < rows.length; at++) {
      equal += (sizes.get(cellOf(at, 0)) as number) - 1;
      adjacent += sizes.get(cellOf(at, 1)) ?? 0;
    }
    return { pairs: equal / 2, byChance: adjacent / 2, error: Math.sqrt(adjacent + 1) };
  });
}

import type { Column } from '../core/dataset.ts';
import type { Matrix } from '../core/matrix.ts';
import { nearestPlace } from '../core/numbers.ts';
import { kernels, put, view, withScratch } from './kernels.ts';

/** For each new row: two parents, and how far it lies from the first to the second. */
export interface Blends {
  firsts: Int32Array;
  seconds: Int32Array;
  shares: Float32Array;
}

// Written a few at a time, the new rows stay in the cache until they are copied out.
const VALUES_AT_ONCE = 4096;

/**
 * Fills `out` with rows between their parents. A category is the nearer parent's, and a number with steps moves along
 * them: an age of 61.4 among whole years would tell a tree that the row is synthetic, and so which class it is.
 */
export function blend(parents: Matrix, columns: Column[], blends: Blends, out: Float32Array): void {
  const { width } = parents;
  const isNumber = new Int32Array(width);
  withScratch(() => {
    const values = parents.values.slice();
    const stepped: number[] = [];
    for (const { kind, features, steps } of columns) {
      if (kind === 'number') isNumber[features[0]] = -1;
      if (!steps) continue;
      for (let at = features[0]; at < values.length; at += width) values[at] = nearestPlace(steps, values[at]);
      stepped.push(features[0], put(steps));
    }
    const table = put(values);
    const [numbers, stepList] = [isNumber, Uint32Array.from(stepped)].map(put);
    const [firsts, seconds, shares] = [blends.firsts, blends.seconds, blends.shares].map(put);
    const atOnce = Math.ceil(VALUES_AT_ONCE / width);
    const block = kernels.allocate(atOnce * width * 4);
    for (let first = 0; first < blends.shares.length; first += atOnce) {
      const [count, at] = [Math.min(atOnce, blends.shares.length - first), first * 4];
      kernels.blendRows(table, width, numbers, firsts + at, seconds + at, shares + at, count, block);
      kernels.restoreSteps(block, count, width, stepList, stepped.length / 2);
      out.set(view(Float32Array, block, count * width), first * width);
    }
  });
}

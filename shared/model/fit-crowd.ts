import { MIN_PATIENTS_PER_AVERAGE } from '../core/cells.ts';
import type { Column } from '../core/dataset.ts';
import type { Matrix } from '../core/matrix.ts';

/** Prepared rows, with the patient and the weight of each. A row without weight hides nobody. */
export interface Crowd {
  x: Matrix;
  groups: Int32Array;
  weight: Float64Array;
}

/** The rows that differ from all the others in some value, if their patients are too few to be averaged. */
export function fewApart({ groups, weight }: Crowd, valueAt: (row: number) => number): number[] {
  // With so few apart, the median of the first patients is the common value.
  const firsts = new Map<number, number>();
  for (let row = 0; row < groups.length && firsts.size <= 2 * MIN_PATIENTS_PER_AVERAGE; row++) {
    if (weight[row] > 0) firsts.set(groups[row], valueAt(row));
  }
  const common = Float64Array.from(firsts.values()).sort()[firsts.size >> 1];
  const rows: number[] = [];
  const patients = new Set<number>();
  for (let row = 0; row < groups.length; row++) {
    if (weight[row] === 0 || valueAt(row) === common) continue;
    rows.push(row);
    patients.add(groups[row]);
    if (patients.size >= MIN_PATIENTS_PER_AVERAGE) return [];
  }
  return rows;
}

/**
 * The weights, with 0 for patients whom a flag or a level sets apart. A stored covariance with a flag that one
 * patient has would give away that patient's row.
 */
export function withoutFewApart(crowd: Crowd, columns: Column[], weight: Float64Array): Float64Array {
  const { values, width } = crowd.x;
  const kept = weight.slice();
  for (const { features } of columns) {
    // A level without a feature shows as a row in which none is set.
    const anySet = (row: number): number => Number(features.some((feature) => values[row * width + feature] === 1));
    const alone = features.map((feature) => (row: number) => values[row * width + feature]);
    for (const valueAt of features.length > 1 ? [...alone, anySet] : alone) {
      for (const row of fewApart(crowd, valueAt)) kept[row] = 0;
    }
  }
  return kept;
}

import { inverseRoot } from '../../learners/linear/inverse-root.ts';
import type { Root } from './uncertainty.ts';

/** What the rows say of the coefficients: among the first `dense` terms below the diagonal, and of each alone. */
export interface Information {
  dense: number;
  among: Float64Array;
  alone: Float64Array;
}

/** The inverse Cholesky factor for the dense terms, and every term's variance. Later terms count as independent. */
export interface Posterior {
  root: Float64Array;
  variances: Float64Array;
}

/** An entry of the root is dropped where it adds less than this share of one coefficient's part in the variance. */
const MIN_ENTRY_SHARE = 0.01;

function product(a: Float32Array, b: Float32Array, weights: Float64Array): number {
  let total = 0;
  for (let row = 0; row < a.length; row++) total += weights[row] * a[row] * b[row];
  return total;
}

export function informationOf(
  columns: Float32Array[],
  curvatures: Float64Array,
  curvaturesAmong: Float64Array,
  dense: number,
): Information {
  const among = new Float64Array(dense * dense);
  for (let term = 0; term < dense; term++) {
    for (let earlier = 0; earlier < term; earlier++) {
      among[term * dense + earlier] = product(columns[term], columns[earlier], curvaturesAmong);
    }
  }
  return { dense, among, alone: Float64Array.from(columns, (column) => product(column, column, curvatures)) };
}

/** Laplace's approximation. */
export function posteriorOf({ dense, among, alone }: Information, penalties: Float64Array): Posterior {
  const precision = among.slice();
  for (let term = 0; term < dense; term++) precision[term * dense + term] = alone[term] + penalties[term];
  const root = inverseRoot(precision, dense);
  const variances = alone.map((information, term) => (term < dense ? 0 : 1 / (information + penalties[term])));
  for (let at = 0; at < root.length; at++) variances[at % dense] += root[at] ** 2;
  return { root, variances };
}

/** Most terms have little to do with each other, so most of the root can go, and scoring is that much quicker. */
export function sparseRoot({ dense, alone }: Information, { root, variances }: Posterior): Root {
  const terms: number[] = [];
  const values: number[] = [];
  const ends = Int32Array.from(variances, (variance, term) => {
    for (let earlier = 0; term < dense && earlier < term; earlier++) {
      const value = root[term * dense + earlier];
      if (value * value * alone[earlier] < MIN_ENTRY_SHARE) continue;
      terms.push(earlier);
      values.push(value);
    }
    terms.push(term);
    values.push(term < dense ? root[term * dense + term] : Math.sqrt(variance));
    return terms.length;
  });
  return { ends, terms: Int32Array.from(terms), values: Float64Array.from(values) };
}

import { plainDataset } from '../../shared/core/dataset.ts';
import { range, sigmoid } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';

export const matrixOf = (rows) => ({
  rows: rows.length,
  width: rows[0].length,
  values: Float32Array.from(rows.flat()),
});

export const rowsOf = ({ rows, width, values }) =>
  Array.from({ length: rows }, (_, row) => Array.from(values.subarray(row * width, (row + 1) * width)));

export const datasetOf = (rows, outcome) => plainDataset(matrixOf(rows), Uint8Array.from(outcome));

/** Standard normal features, and an outcome drawn from the given log-odds. */
export function generated({ rows, width, logOdds, seed = 1 }) {
  const random = createRandom(seed, 'table');
  const x = Array.from({ length: rows }, () => Array.from({ length: width }, random.normal));
  return datasetOf(
    x,
    x.map((row) => +(random.float() < sigmoid(logOdds(row)))),
  );
}

/** A cohort from named columns: numbers, or `{ levels, values }`. */
export function cohortOf(columns, outcome) {
  return {
    fields: Object.entries(columns).map(([name, { levels }]) =>
      levels ? { name, kind: 'category', levels } : { name, kind: 'number', seen: [0, 0], allowed: [null, null] },
    ),
    columns: Object.values(columns).map((column) => Float64Array.from(column.levels ? column.values : column)),
    outcome: Uint8Array.from(outcome),
    groups: range(outcome.length),
  };
}

export function correlation(a, b) {
  const centred = (values) => {
    const centre = Array.from(values).reduce((total, value) => total + value) / values.length;
    return Array.from(values, (value) => value - centre);
  };
  const inner = (u, v) => u.reduce((total, value, index) => total + value * v[index], 0);
  const [u, v] = [centred(a), centred(b)];
  return inner(u, v) / Math.sqrt(inner(u, u) * inner(v, v));
}

export const largestGap = (a, b) => Math.max(...Array.from(a, (value, index) => Math.abs(value - b[index])));

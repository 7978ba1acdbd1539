import type { Dataset } from '../core/dataset.ts';
import { createMatrix, type Matrix, matrixRows } from '../core/matrix.ts';
import { range, sum, take } from '../core/numbers.ts';
import { type Lessons, someLessons } from '../core/target.ts';

/** The real rows, once for each way in which their gaps were filled. */
export function eachDraw(data: Dataset): Dataset[] {
  return [data, ...(data.redrawn?.draws ?? []).map((x) => ({ ...data, x }))];
}

function stack(matrices: Matrix[]): Matrix {
  const stacked = createMatrix(sum(matrices.map(({ rows }) => rows)), matrices[0].width);
  let at = 0;
  for (const { values } of matrices) {
    stacked.values.set(values, at);
    at += values.length;
  }
  return stacked;
}

/** Each lesson once for each of its row's copies, which share its weight. */
function repeated(lessons: Lessons, copies: number[][]): Lessons {
  const places = Int32Array.from([...lessons.rows].flatMap((row, place) => copies[row].map(() => place)));
  const all = someLessons(lessons, places);
  return {
    ...all,
    rows: Int32Array.from([...lessons.rows].flatMap((row) => copies[row])),
    weight: all.weight.map((weight, place) => weight / copies[all.rows[place]].length),
  };
}

/** The real rows, and further draws of those with gaps. A row's draws share its weight, so that a fit averages over them. */
export function allDraws(data: Dataset): Dataset {
  const { x, expected, columns, groups, timed, redrawn } = data;
  if (!expected || !redrawn) return data;
  const { gapped, draws } = redrawn;
  const count = groups.length;
  const originals = Int32Array.from([...range(count), ...draws.flatMap(() => [...gapped])]);
  const copies = Array.from(groups, (): number[] => []);
  for (const [copy, row] of originals.entries()) copies[row].push(copy);
  return {
    x: stack([matrixRows(x, range(count)), ...draws.map((draw) => matrixRows(draw, gapped))]),
    expected: matrixRows(expected, originals),
    outcome: take(data.outcome, originals),
    weight: Float64Array.from(originals, (row) => data.weight[row] / copies[row].length),
    groups: take(groups, originals),
    parents: new Int32Array(),
    columns,
    timed: timed && repeated(timed, copies),
  };
}

import { type Dataset, realTarget } from '../core/dataset.ts';
import { createMatrix, type Matrix } from '../core/matrix.ts';
import { range } from '../core/numbers.ts';
import { type Lessons, someLessons } from '../core/target.ts';

/** The real rows, once for each way in which their gaps were filled. */
export function eachDraw(data: Dataset): Dataset[] {
  return [data, ...(data.redrawn ?? []).map((x) => ({ ...data, x }))];
}

function stack(matrices: Matrix[], rows: number): Matrix {
  const { width } = matrices[0];
  const stacked = createMatrix(matrices.length * rows, width);
  for (const [at, { values }] of matrices.entries())
    stacked.values.set(values.subarray(0, rows * width), at * rows * width);
  return stacked;
}

/** The lessons once for each draw, in a table where the draws are `rows` apart. */
function repeated(lessons: Lessons, draws: number, rows: number): Lessons {
  const count = lessons.rows.length;
  const all = someLessons(
    lessons,
    range(draws * count).map((place) => place % count),
  );
  return {
    ...all,
    rows: all.rows.map((row, place) => row + rows * Math.floor(place / count)),
    weight: all.weight.map((weight) => weight / draws),
  };
}

/** All draws in one table, in which they share each patient's weight, so that a fit averages over them. */
export function allDraws(data: Dataset): Dataset {
  const draws = eachDraw(data).map(({ x }) => x);
  if (draws.length === 1) return data;
  const { expected, columns, groups, timed } = data;
  const rows = groups.length;
  const { outcome, weight } = repeated({ ...realTarget(data), rows: range(rows) }, draws.length, rows);
  return {
    x: stack(draws, rows),
    expected:
      expected &&
      stack(
        draws.map(() => expected),
        rows,
      ),
    outcome,
    weight,
    groups: range(outcome.length).map((row) => groups[row % rows]),
    parents: new Int32Array(),
    columns,
    timed: timed && repeated(timed, draws.length, rows),
  };
}

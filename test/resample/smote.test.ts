import { describe, expect, test } from 'vitest';
import { viewOf } from '../../shared/core/dataset.ts';
import { range, sum } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { classWeights, eventRate } from '../../shared/core/target.ts';
import { prepare } from '../../shared/prepare/prepare.ts';
import { RESAMPLERS } from '../../shared/resample/registry.ts';
import { cohortOf, datasetOf, generated, rowsOf } from '../support/tables.ts';

const random = createRandom(1);
const column = (draw) => Array.from({ length: 400 }, draw);
const COLUMNS = {
  glucose: column(random.normal),
  age: column(() => 20 + random.int(60)),
  ward: { levels: ['a', 'b', 'c'], values: column(() => random.int(3)) },
  sex: { levels: ['f', 'm'], values: column(() => random.int(2)) },
};
const prepared = (names, events) =>
  prepare(
    cohortOf(
      Object.fromEntries(names.map((name) => [name, COLUMNS[name]])),
      column((_, row) => +(row < events)),
    ),
    {
      impute: 'model',
      useMissingness: false,
      seed: 1,
    },
  ).data;

describe.each(['smote', 'random-pair', 'copy'])('%s', (name) => {
  test.each([
    ['mixed columns', ['glucose', 'age', 'ward', 'sex'], 40],
    ['only numbers', ['glucose', 'age'], 40],
    ['only categories', ['ward', 'sex'], 40],
    ['fewer events than neighbours', ['glucose', 'ward'], 3],
    ['one event', ['glucose', 'ward'], 1],
    ['events in the majority', ['glucose', 'ward'], 350],
  ])('evens out %s with valid patients between their parents', (_, names, events) => {
    const data = prepared(names, events);
    const { x, outcome, parents, columns } = RESAMPLERS[name](data, createRandom(2));
    const rows = rowsOf(x);
    expect(2 * sum(outcome)).toBe(outcome.length);
    expect(rows.slice(0, 400)).toEqual(rowsOf(data.x));
    rows.slice(400).forEach((row, child) => {
      const pair = [parents[2 * child], parents[2 * child + 1]];
      expect(pair.map((parent) => outcome[parent])).toEqual([outcome[400 + child], outcome[400 + child]]);
      for (const { kind, features } of columns) {
        const [own, ...theirs] = [row, ...pair.map((parent) => rows[parent])].map((values) =>
          features.map((feature) => values[feature]),
        );
        if (kind === 'category') expect(theirs).toContainEqual(own);
        else expect((own[0] - theirs[0][0]) * (own[0] - theirs[1][0])).toBeLessThanOrEqual(0);
      }
    });
  });
});

test('whole years stay whole years', () => {
  const data = prepared(['age'], 40);
  const ages = new Set(data.x.values);
  expect(RESAMPLERS.smote(data, createRandom(2)).x.values.every((age) => ages.has(age))).toBe(true);
});

test('SMOTE stays within a cluster, and random pairs do not', () => {
  const rows = column((_, row) => [(row % 2) * 100 + random.float()]);
  const data = datasetOf(
    rows,
    column((_, row) => +(row < 20)),
  );
  const between = (name) =>
    RESAMPLERS[name](data, createRandom(2)).x.values.filter((value) => value > 1 && value < 100).length;
  expect(between('smote')).toBe(0);
  expect(between('random-pair')).toBeGreaterThan(100);
});

test('class weights even out the classes without new rows', () => {
  const view = viewOf(RESAMPLERS.weights(prepared(['age'], 40), createRandom(1)), { resampled: true });
  expect(view.rows).toHaveLength(400);
  expect(eventRate(view)).toBeCloseTo(0.5, 2);
});

test('a view takes a synthetic row only with both parents, and keeps the classes even', () => {
  const data = RESAMPLERS.smote(generated({ rows: 500, width: 3, logOdds: () => -2.5 }), createRandom(2));
  const view = viewOf(data, { rows: range(350), resampled: true });
  const children = [...range(data.parents.length / 2)].filter(
    (child) => Math.max(data.parents[2 * child], data.parents[2 * child + 1]) < 350,
  );
  expect([...view.rows]).toEqual([...range(350), ...children.map((child) => 500 + child)]);
  const [others, events] = classWeights(view);
  expect(events / others).toBeCloseTo(1, 2);
});

test("a synthetic row weighs what lies between its parents' weights", () => {
  const plain = generated({ rows: 300, width: 1, logOdds: () => -2 });
  const weightAt = (value) => 10 + value;
  const { x, weight } = RESAMPLERS.smote(
    { ...plain, weight: Float64Array.from(plain.x.values, weightAt) },
    createRandom(2),
  );
  expect(x.rows).toBeGreaterThan(400);
  for (let row = 0; row < x.rows; row++) expect(weight[row]).toBeCloseTo(weightAt(x.values[row]), 5);
});

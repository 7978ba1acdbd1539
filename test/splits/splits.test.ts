import { expect, test } from 'vitest';
import { range, take } from '../../shared/core/numbers.ts';
import { pool } from '../../shared/method/pool.ts';
import { splitsOf } from '../../shared/splits/splits.ts';
import { cohortOf } from '../support/tables.ts';

const SETTINGS = { folds: 5, seed: 1 };
const plain = (rows) =>
  cohortOf(
    { a: range(rows) },
    range(rows).map((row) => +(row % 7 === 0)),
  );
const cohort = plain(600);
const tests = (splits, pass = 0) => splits.filter((split) => split.kind === 'test' && split.pass === pass);
const shared = (values, { train, test: tested }) =>
  [...new Set(take(values, tested))].filter((value) => take(values, train).includes(value));

test('each pass tests every row once, on folds of its own, and the served model learns from all', () => {
  const splits = splitsOf(cohort, SETTINGS);
  for (const pass of [0, 1, 2])
    expect(Int32Array.from(tests(splits, pass).flatMap((split) => [...split.test])).sort()).toEqual(range(600));
  expect(tests(splits, 1)[0].test).not.toEqual(tests(splits, 0)[0].test);
  expect(splits.filter(({ kind }) => kind === 'served')).toEqual([{ kind: 'served', train: range(600) }]);
});

test('a large table has one pass, unless more are asked for', () => {
  expect(splitsOf(plain(20_000), SETTINGS)).toHaveLength(6);
  expect(splitsOf(plain(20_000), { ...SETTINGS, repeats: 2 })).toHaveLength(11);
});

test.each([2, 3, 12])('%i sites are held out whole, with the rows that their patients have elsewhere', (count) => {
  const ofRow = range(600).map((row) => Math.floor((row * count) / 600));
  const groups = range(600).map((row) => (row >= 590 ? row - 590 : row));
  const splits = tests(splitsOf({ ...cohort, groups, sites: { names: [], ofRow } }, SETTINGS));
  expect(splits).toHaveLength(Math.min(5, count));
  for (const split of splits) expect([...shared(ofRow, split), ...shared(groups, split)]).toEqual([]);
});

test('a site that has nearly all events is refused', () => {
  const ofRow = Int32Array.from(cohort.outcome, (event, row) => (event && row > 20 ? 0 : row % 2));
  expect(() => splitsOf({ ...cohort, sites: { names: [], ofRow } }, SETTINGS)).toThrow(
    /fewer than 5 patients with the event.*--site/,
  );
});

test('the latest fifth is tested by the earlier patients, and changes no other split', () => {
  const dates = Float64Array.from(range(600), (row) => Math.floor(row / 10));
  const groups = range(600).map((row) => (row === 599 ? 0 : row));
  const splits = splitsOf({ ...cohort, groups, dates }, SETTINGS);
  expect(splits.pop()).toEqual({ kind: 'temporal', from: 48, train: range(480).slice(1), test: range(600).slice(480) });
  expect(splits).toEqual(splitsOf({ ...cohort, groups }, SETTINGS));
});

test('a row that no fold tested gets no risk', () => {
  expect(() => pool(3, [{ test: Int32Array.of(0, 2) }], () => [0.1, 0.2])).toThrow(/without a score/);
});

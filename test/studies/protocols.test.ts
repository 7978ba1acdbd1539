import { describe, expect, test } from 'vitest';
import { cohortRows } from '../../shared/core/cohort.ts';
import { range, sum } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { fingerprintOf } from '../../shared/studies/papers/known-tables.ts';
import { imputedOneHot, integerCodes } from '../../shared/studies/papers/plain-table.ts';
import { FOLDS, LEAK_FREE, splitBy } from '../../shared/studies/papers/protocols.ts';
import { STUDIES } from '../../shared/studies/papers/registry.ts';
import { MAX_ROWS, reproduce } from '../../shared/studies/reproduce.ts';
import { runHere } from '../../shared/studies/tasks.ts';
import { cohortOf, rowsOf } from '../support/tables.ts';

function noise(rows, width, rate) {
  const random = createRandom(1, 'noise');
  const columns = Array.from({ length: width }, (_, column) => [
    `x${column}`,
    Array.from({ length: rows }, random.normal),
  ]);
  const outcome = Array.from({ length: rows }, () => +(random.float() < rate));
  return cohortOf(Object.fromEntries(columns), outcome);
}

const run = (study, methods, cohort) =>
  reproduce({ study, methods, tables: [{ file: 'a.csv', cohort }], seed: 1 }, runHere);

test('on 5,000 rows of noise with 5% events, the leaky protocol has an AUC over 0.9 and the leak-free one of a half', async () => {
  const cohort = noise(5000, 10, 0.05);
  for (const [study, method] of [
    ['bpso-forest', 'knn'],
    ['hybrid-ensemble', 'forest'],
  ]) {
    const [{ published, reproduced, leakFree }] = (await run(study, [method], cohort)).rows;
    expect(published).toBeNull();
    expect(reproduced.auc).toBeGreaterThan(0.9);
    expect(leakFree.auc).toBeGreaterThan(0.42);
    expect(leakFree.auc).toBeLessThan(0.58);
  }
});

describe.each(Object.entries(STUDIES))('%s', (_, { tabulate, protocols }) => {
  const cohort = noise(200, 3, 0.2);
  cohort.columns[0].fill(Number.NaN, 0, 40);

  test('leak-free, no test row has any effect on the training rows', () => {
    const before = splitBy(LEAK_FREE, tabulate, cohort, 1, 0);
    // With one column that holds the row's number, the test rows name themselves.
    const numbered = (whole) => ({ rows: 200, width: 1, values: Float32Array.from(whole.groups) });
    const tested = new Set(splitBy(LEAK_FREE, numbered, cohort, 1, 0).test.x.values);
    const columns = cohort.columns.map((column) => column.map((value, row) => (tested.has(row) ? 99 : value)));
    const after = splitBy(LEAK_FREE, tabulate, { ...cohort, columns }, 1, 0);
    expect(after.train).toEqual(before.train);
    expect(after.test.x).not.toEqual(before.test.x);
  });

  test('only the leaky protocol tests rows that were added', () => {
    const events = sum(cohort.outcome);
    for (const protocol of protocols) {
      const tested = [...range(FOLDS)].map((fold) => sum(splitBy(protocol, tabulate, cohort, 1, fold).test.outcome));
      expect(sum(tested)).toBe(protocol.name === 'reproduced' ? 200 - events : events);
    }
  });
});

test('integer codes are scaled by the training rows, and a gap gets their mean', () => {
  const ward = { levels: ['a', 'b', 'c'], values: [0, 2, Number.NaN, 1] };
  const x = integerCodes(cohortOf({ age: [20, 60, 30, 100], ward }, [0, 1, 0, 1]), range(3));
  expect(rowsOf(x)).toEqual([
    [0, 0],
    [1, 1],
    [0.25, 0.5],
    [2, 0.5],
  ]);
});

test('neighbours and forests impute what the other columns imply', () => {
  const age = Array.from({ length: 41 }, (_, row) => row);
  const dose = age.map((value) => (value === 10 ? Number.NaN : value < 20 ? 1 : 3));
  const ward = { levels: ['a', 'b'], values: age.map((value) => (value === 30 ? Number.NaN : +(value >= 20))) };
  const rows = rowsOf(
    imputedOneHot(
      cohortOf(
        { age, dose, ward },
        age.map(() => 0),
      ),
      range(41),
      createRandom(1),
    ),
  );
  expect([rows[10], rows[30]]).toEqual([
    [0.25, 0, 1, 0],
    [0.75, 1, 0, 1],
  ]);
});

test("a method's figures do not depend on which others run", async () => {
  const cohort = noise(80, 3, 0.3);
  const alone = await run('bpso-forest', ['genetic-forest'], cohort);
  const together = await run('bpso-forest', ['bpso-forest', 'genetic-forest'], cohort);
  expect({ ...together.rows[1], seconds: 0 }).toEqual({ ...alone.rows[0], seconds: 0 });
});

test('a fingerprint ignores order, and notices one changed value or outcome', () => {
  const cohort = noise(20, 3, 0.5);
  const reversed = cohortRows(cohort, range(20).reverse());
  const shuffled = { ...reversed, fields: reversed.fields.toReversed(), columns: reversed.columns.toReversed() };
  expect(fingerprintOf(shuffled)).toBe(fingerprintOf(cohort));
  const changed = [
    { ...cohort, columns: cohort.columns.with(1, cohort.columns[1].with(4, 0)) },
    { ...cohort, outcome: cohort.outcome.with(4, 1 - cohort.outcome[4]) },
  ];
  expect(changed.map(fingerprintOf)).not.toContain(fingerprintOf(cohort));
});

test('a table past the limit is refused before any work', async () => {
  await expect(run('bpso-forest', ['forest'], noise(MAX_ROWS + 1, 1, 0.1))).rejects.toThrow(/at most 50,000 rows/);
});

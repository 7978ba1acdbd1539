import { expect, test } from 'vitest';
import { auc } from '../../shared/core/metrics.ts';
import { range, sigmoid } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { prepareRows } from '../../shared/prepare/preparation.ts';
import { prepare } from '../../shared/prepare/prepare.ts';
import { cohortOf, correlation, rowsOf } from '../support/tables.ts';

const OPTIONS = { impute: 'model', useMissingness: false, seed: 1 };
const named = (count) => Array.from(range(count), (level) => `L${level}`);
const each = (length, value) => Array.from({ length }, (_, row) => value(row));

/** The feature of effects: for each level as it is served, and for each training row. */
function effectsOf(cohort, target?) {
  const { preparation, data } = prepare(cohort, OPTIONS, target);
  const { feature, values } = preparation.encodings[0].effect;
  return { ofLevel: [...values], ofRow: rowsOf(data.x).map((row) => row[feature]), preparation };
}

test('each of 2,000 levels has an effect, in one feature', () => {
  const random = createRandom(1);
  const truth = each(2000, random.normal);
  const values = each(30_000, (row) => row % 2000);
  const outcome = values.map((level) => +(random.float() < sigmoid(truth[level] - 1)));
  const { ofLevel, preparation } = effectsOf(cohortOf({ code: { levels: named(2000), values } }, outcome));
  expect(preparation.width).toBe(1);
  // Fifteen patients a level allow about 0.84.
  expect(correlation(ofLevel, truth)).toBeGreaterThan(0.8);
});

test('of two levels with the same event rate, the smaller is shrunk more', () => {
  const sizes = [5000, 80, 10];
  const values = sizes.flatMap((size, level) => each(size, () => level));
  const outcome = values.map((level, row) => +(row % (level === 0 ? 10 : 2) === 0));
  const { ofLevel } = effectsOf(cohortOf({ ward: { levels: named(3), values } }, outcome));
  expect(ofLevel[1]).toBeGreaterThan(1.1 * ofLevel[2]);
  expect(ofLevel[2]).toBeGreaterThan(0);
});

test('levels under five patients share one effect, however many rows they have', () => {
  const values = each(600, (row) => (row < 60 ? 2 + Math.floor(row / 20) : row % 2));
  const outcome = each(600, (row) => +(row < 40 || row % 7 === 0));
  const groups = range(600).map((row) => (row < 60 ? Math.floor(row / 5) : row));
  const { preparation } = effectsOf({ ...cohortOf({ ward: { levels: named(5), values } }, outcome), groups });
  const [a, b, c, d, e] = rowsOf(prepareRows(preparation, [range(5)])).map(String);
  expect(new Set([a, b, c]).size).toBe(3);
  expect([d, e]).toEqual([c, c]);
});

test('a level of one patient is not the commonest, and keeps no trace of that patient', () => {
  const values = each(300, (row) => (row === 0 ? 2 : row % 2));
  const outcome = each(300, (row) => +(row % 10 === 0));
  const { preparation } = prepare(cohortOf({ sex: { levels: named(3), values } }, outcome), OPTIONS);
  expect(rowsOf(prepareRows(preparation, [range(3)])).map(String)).toEqual(['0,1', '1,0', '0,0']);
});

test("a training row's feature knows nothing of its own patient", () => {
  const random = createRandom(2);
  const patients = each(1500, (patient) => ({ level: patient % 250, event: +(random.float() < 0.3) }));
  const groups = range(4500).map((row) => row % 1500);
  const outcome = Array.from(groups, (patient) => patients[patient].event);
  const values = Array.from(groups, (patient) => patients[patient].level);
  const { ofRow, ofLevel } = effectsOf({ ...cohortOf({ code: { levels: named(250), values } }, outcome), groups });
  const withOwn = values.map((level) => ofLevel[level]);
  expect(auc(outcome, withOwn)).toBeGreaterThan(0.7);
  expect(Math.abs(auc(outcome, ofRow) - 0.5)).toBeLessThan(0.05);
});

test('a level is not credited with the age of its patients', () => {
  const random = createRandom(3);
  const [typicalAge, truth] = [each(60, random.normal), each(60, () => 0.7 * random.normal())];
  const values = each(6000, (row) => row % 60);
  const age = values.map((level) => typicalAge[level] + random.normal());
  const outcome = values.map((level, row) => +(random.float() < sigmoid(truth[level] + age[row] - 1)));
  const { ofLevel } = effectsOf(cohortOf({ code: { levels: named(60), values }, age }, outcome));
  expect(correlation(ofLevel, truth)).toBeGreaterThan(0.85);
});

test('rows count by their weights', () => {
  const values = each(3000, (row) => row % 60);
  const outcome = Uint8Array.from(values, (_, row) => Math.floor(row / 60) % 2);
  const weight = Float64Array.from(values, (level, row) => (outcome[row] === level % 2 ? 4 : 1));
  const { ofLevel } = effectsOf(cohortOf({ code: { levels: named(60), values } }, outcome), { outcome, weight });
  expect(ofLevel.map(Math.sign)).toEqual(each(60, (level) => (level % 2 ? 1 : -1)));
});

test('a declared direction of a flag is that of its second level', () => {
  const cohort = cohortOf({ treated: { levels: ['no', 'yes'], values: [1, 1, 1, 0] } }, [0, 1, 0, 1]);
  cohort.fields[0].direction = 'falling';
  const { data } = prepare(cohort, OPTIONS);
  expect([data.columns[0].direction, ...data.x.values]).toEqual([-1, 1, 1, 1, 0]);
});

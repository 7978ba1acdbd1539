import { expect, test } from 'vitest';
import { mean, range, take, where } from '../../shared/core/numbers.ts';
import { eventRate, targetRows } from '../../shared/core/target.ts';
import { targetOf } from '../../shared/outcome/target-of.ts';
import { followedCohort, LOSSES, withFollowUp } from '../support/follow-up.ts';
import { cohortOf } from '../support/tables.ts';

test("a worked example has Kaplan and Meier's weights", () => {
  // At 2 an event comes first, and then one of the 5 left is lost. At 4, one of the 3 left is.
  const cohort = withFollowUp(
    cohortOf({ a: [0, 0, 0, 0, 0, 0, 0] }, range(7)),
    [1, 2, 2, 3, 4, 5, 9],
    [1, 0, 1, 2, 0, 0, 1],
    5,
  );
  const { outcome, weight } = targetOf(cohort);
  expect([...outcome]).toEqual([1, 0, 1, 0, 0, 0, 0]);
  expect([...weight]).toEqual([1, 0, 1, 5 / 4, 0, 15 / 8, 15 / 8].map((value) => expect.closeTo(value, 12)));
});

test('without a loss before the horizon, every row counts once', () => {
  const { cohort } = followedCohort({ rows: 300, lossTime: () => 10 });
  expect(new Set(targetOf(cohort).weight)).toEqual(new Set([1]));
});

test.each(Object.keys(LOSSES))(
  'the weighted event rate is the true one, among the oldest too, with losses %s',
  (name) => {
    const { cohort, risks } = followedCohort({ rows: 40_000, lossTime: LOSSES[name] });
    const target = targetOf(cohort);
    const oldest = where(risks.length, (row) => cohort.columns[0][row] > 75);
    expect(eventRate(target) / mean(risks)).toBeCloseTo(1, 1);
    expect(eventRate(targetRows(target, oldest)) / mean(take(risks, oldest))).toBeCloseTo(1, 1);
  },
);

test("Kaplan and Meier's weights would be wrong for the oldest", () => {
  const { cohort, risks } = followedCohort({ rows: 40_000, lossTime: LOSSES['that rise with age'] });
  const blind = targetOf({ ...cohort, fields: [], columns: [] });
  const oldest = where(risks.length, (row) => cohort.columns[0][row] > 75);
  expect(eventRate(targetRows(blind, oldest)) / mean(take(risks, oldest))).toBeGreaterThan(1.1);
});

test("some rows' weights do not depend on the other rows", () => {
  const { cohort } = followedCohort({ rows: 2000, lossTime: LOSSES['that rise with age'] });
  const time = cohort.followUp.time.map((end, row) => (row < 1000 ? end : end / 10));
  const spoiled = { ...cohort, followUp: { ...cohort.followUp, time } };
  expect(targetOf(spoiled, range(1000))).toEqual(targetOf(cohort, range(1000)));
});

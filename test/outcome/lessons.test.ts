import { expect, test } from 'vitest';
import { logit, mean, range, standardDeviation } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { fitView, memberView } from '../../shared/ensemble/member.ts';
import { score } from '../../shared/learners/fitted.ts';
import { LEARNERS } from '../../shared/learners/registry.ts';
import { prepareSplit } from '../../shared/method/fold.ts';
import { lessonsOf } from '../../shared/outcome/lessons.ts';
import { targetOf } from '../../shared/outcome/target-of.ts';
import { followedCohort, HORIZON, LOSSES, withFollowUp } from '../support/follow-up.ts';
import { cohortOf } from '../support/tables.ts';

const lessonsFor = (cohort) => lessonsOf(cohort.followUp, targetOf(cohort));

test('a worked example times each row by the incidence that the cohort had reached', () => {
  // By Kaplan and Meier, a fifth have had the event when the second patient is lost, and 7/15 at the horizon.
  const cohort = withFollowUp(cohortOf({ a: [0, 0, 0, 0, 0] }, range(5)), [1, 2, 3, 6, 7], [1, 0, 1, 0, 0], 5);
  const { rows, outcome, weight, shifts } = lessonsFor(cohort);
  const early = logit(1 / 5) - logit(7 / 15);
  const near = (values) => values.map((value) => expect.closeTo(value, 2));
  expect([...rows]).toEqual([0, 1, 2, 2, 3, 4]);
  expect([...outcome]).toEqual([1, 0, 0, 1, 0, 0]);
  expect([...shifts]).toEqual(near([early, early, early, 0, 0, 0]));
  expect([...weight]).toEqual(near([1, 1, 1, 1, 1, 1]));
});

test('there is nothing to time where nobody was lost', () => {
  expect(lessonsFor(followedCohort({ rows: 500, lossTime: () => HORIZON + 1 }).cohort)).toBeUndefined();
});

/** How far a learner's log-odds are from the true ones, patient by patient. */
function errorsOf(learner, { cohort, risks }) {
  const split = { kind: 'test', train: range(risks.length) };
  const { data } = prepareSplit(cohort, split, { impute: 'mean', useMissingness: false, seed: 1 }, 0);
  const view = memberView(data, { learner, columns: [0, 1, 2], resampled: false }, createRandom(1));
  const fitted = fitView(learner, view, { ...learner.defaults, trees: 80 }, createRandom(1));
  return score(fitted, data.x).map((logOdds, row) => logOdds - logit(risks[row]));
}

const cohorts = (count, rows, lossTime) => Array.from(range(count), (seed) => followedCohort({ rows, lossTime, seed }));

test.each(Object.keys(LEARNERS).filter((name) => LEARNERS[name].usesTiming))(
  "%s learns the horizon's level from earlier times, with deaths and losses that rise with age",
  (name) => {
    const levels = cohorts(6, 3000, LOSSES['that rise with age']).map((own) => mean(errorsOf(LEARNERS[name], own)));
    expect(Math.abs(mean(levels))).toBeLessThan(0.1);
  },
);

test('where most patients are lost, timing comes nearer to the truth than weights alone', () => {
  const small = cohorts(30, 600, (_, random) => 13 * random.float());
  const [timed, weighted] = [true, false].map((usesTiming) =>
    mean(small.map((own) => standardDeviation(errorsOf({ ...LEARNERS.ridge, usesTiming }, own)))),
  );
  expect(timed).toBeLessThan(0.85 * weighted);
});

import { expect, test } from 'vitest';
import { splitCohort } from '../../bench/data/cohorts.ts';
import { generateCohort } from '../../bench/data/generated.ts';
import { atMost } from '../../bench/harness/markdown.ts';
import { jobText } from '../../bench/harness/processes.ts';
import { raceRows } from '../../bench/harness/race.ts';
import { sum } from '../../shared/core/numbers.ts';

const results = Object.entries({ strokecast: 1, slow: 9, fast: 1.5 }).map(([library, seconds]) => ({
  library,
  seconds,
  megabytes: 1,
  output: new Float32Array(0),
}));
const verdicts = (target) =>
  raceRows({}, results, { target, quality: 'AUC', qualityOf: () => 0.5 }).map((row) => row.Result);

test('a single target is judged against the fastest peer alone', () => {
  expect(verdicts(2)).toEqual([undefined, undefined, '**missed**']);
  expect(verdicts(1.5)).toEqual([undefined, undefined, 'met']);
});

test('what could not be measured does not meet its target', () => {
  expect(atMost(Number.NaN, 3000).Result).toBe('not measured');
});

test('an unbounded setting reaches a contestant as unbounded, and null as null', () => {
  const settings = { maxLeaves: Infinity, maxDraws: null };
  expect(JSON.parse(jobText(settings))).toEqual(settings);
});

test('a split keeps a patient on one side, and holds out a fifth of the events', () => {
  const cohort = generateCohort(900, 10);
  cohort.groups = cohort.groups.map((row) => Math.floor(row / 3));
  const { train, test: heldOut } = splitCohort(cohort, 2);
  expect(heldOut.groups.filter((group) => train.groups.includes(group))).toHaveLength(0);
  expect(train.outcome.length + heldOut.outcome.length).toBe(900);
  expect(Math.abs(sum(heldOut.outcome) - sum(cohort.outcome) / 5)).toBeLessThanOrEqual(1);
});

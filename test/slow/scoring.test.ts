import { describe, expect, test } from 'vitest';
import { mean, range } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { blanked, coverage, fitServed, simulate, TRUTHS } from '../model/simulation.ts';
import { cohortOf } from '../support/tables.ts';

const LIGHT = { members: ['splines', 'shallow-boosting'] };

describe.each([
  ['straight', 0.6],
  ['curved', 0],
])('a %s truth with correlations of %d', (name, shared) => {
  const truth = TRUTHS[name];
  const { scorer } = fitServed(simulate({ rows: 3000, truth, shared }).cohort, LIGHT);
  const { columns } = simulate({ rows: 4000, truth, shared, seed: 2 }).cohort;

  test.each([[[0]], [[1]], [[5]], [[7]], [[0, 1, 2]], [[0, 1, 2, 3, 4, 5, 6]]])(
    'blanking %j keeps the mean risk',
    (fields) => {
      const ratio = mean(scorer.risks(blanked(columns, fields))) / mean(scorer.risks(columns));
      expect(Math.abs(ratio - 1)).toBeLessThan(0.06);
    },
  );
});

test('a rare and deadly cluster counts in the average, though no best guess would reach it', () => {
  const random = createRandom(1);
  const marker = Array.from(range(6000), (row) => (row % 50 === 0 ? 40 + 10 * random.float() : random.float()));
  const outcome = marker.map((value) => +(random.float() < (value > 1 ? 0.9 : 0.02)));
  const cohort = cohortOf({ marker, other: marker.map(random.normal) }, outcome);
  const { scorer } = fitServed(cohort, LIGHT);
  expect(mean(scorer.risks(blanked(cohort.columns, [0]))) / mean(outcome)).toSatisfy(
    (ratio) => Math.abs(ratio - 1) < 0.1,
  );
});

test('many gaps in training do not raise the risks of complete patients', () => {
  const truth = ({ z }) => -4 + 1.5 * z[0] + z[1];
  const { scorer } = fitServed(simulate({ rows: 12_000, truth, shared: 0, blank: 0.4 }).cohort, { simple: true });
  for (const blank of [0, 0.4]) {
    const { cohort, risks } = simulate({ rows: 6000, truth, shared: 0, blank, seed: 2 });
    expect(Math.abs(mean(scorer.risks(cohort.columns)) / mean(risks) - 1)).toBeLessThan(0.15);
  }
});

describe.each(Object.keys(TRUTHS))('on a %s truth', (name) => {
  test.each([
    [300, 0, 12],
    [300, 0.15, 12],
    [5000, 0, 2],
    [5000, 0.15, 2],
  ])(
    '%i patients, %d of cells blank, %i cohorts: intervals hold 0.90 to 0.99 of true risks',
    (rows, blank, cohorts) => {
      const truth = TRUTHS[name];
      const covered = Array.from(range(cohorts), (number) => {
        // Not the seeds on which the intervals' factors were set.
        const seed = 100 + number;
        const { scorer } = fitServed(simulate({ rows, truth, blank, seed }).cohort);
        const { cohort, risks } = simulate({ rows: 1000, truth, blank, seed: seed + 1000 });
        return coverage(scorer.assess(cohort.columns), risks);
      });
      console.log(`${name}, ${rows} patients, ${blank} blank: ${mean(covered).toFixed(3)}`);
      expect(mean(covered)).toBeGreaterThanOrEqual(0.9);
      expect(mean(covered)).toBeLessThanOrEqual(0.99);
    },
  );
});

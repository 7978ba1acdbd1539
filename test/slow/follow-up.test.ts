import { expect, test } from 'vitest';
import { loadModel, train } from '../../dist/index.js';
import { mean, range, take, where } from '../../shared/core/numbers.ts';
import { scratchFolders } from '../support/cli.ts';
import { followedCohort, HORIZON, LOSSES } from '../support/follow-up.ts';

const newFolder = scratchFolders();
const FOLLOWED = { time: 'years', horizon: HORIZON, competing: ['death'], positive: 'stroke', target: 'ending' };
const ENDINGS = ['censored', 'stroke', 'death'];

function patientsOf({ fields, columns, outcome }) {
  return Array.from(outcome, (_, row) =>
    Object.fromEntries(fields.map(({ name }, at) => [name, columns[at][row].toFixed(2)])),
  );
}

function trainOn(cohort, outcomeOf, settings) {
  const rows = patientsOf(cohort).map((patient, row) => ({ ...patient, ...outcomeOf(row) }));
  const content = [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n');
  return train(
    { name: 'cohort.csv', content },
    { store: newFolder(), settings: { folds: 2, repeats: 1, ...settings } },
  );
}

const trainFollowed = (cohort) =>
  trainOn(
    cohort,
    (row) => ({ years: cohort.followUp.time[row], ending: ENDINGS[cohort.followUp.ending[row]] }),
    FOLLOWED,
  );

async function risksOf({ paths }, cohort) {
  return Float64Array.from((await loadModel(paths.model)).predict(patientsOf(cohort)), ({ risk }) => risk);
}

test.each(Object.keys(LOSSES))(
  'with deaths and losses %s, the mean risk is right overall and among the oldest',
  async (name) => {
    const summary = await trainFollowed(followedCohort({ rows: 12_000, lossTime: LOSSES[name] }).cohort);
    const fresh = followedCohort({ rows: 5000, lossTime: LOSSES[name], seed: 2 });
    const risks = await risksOf(summary, fresh.cohort);
    expect(summary.promoted).toBe(true);
    for (const rows of [range(5000), where(5000, (row) => fresh.cohort.columns[0][row] > 75)]) {
      expect(Math.abs(mean(take(risks, rows)) / mean(take(fresh.risks, rows)) - 1)).toBeLessThan(0.1);
    }
  },
);

test('with no censoring, the risks and figures are those of the same outcome as yes or no', async () => {
  const { cohort } = followedCohort({ rows: 1000, lossTime: () => HORIZON + 1 });
  const followed = await trainFollowed(cohort);
  const plain = await trainOn(cohort, (row) => ({ stroke: cohort.outcome[row] }), {});
  expect(followed.metrics).toEqual(plain.metrics);
  expect(await risksOf(followed, cohort)).toEqual(await risksOf(plain, cohort));
});

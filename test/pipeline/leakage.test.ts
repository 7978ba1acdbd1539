import { expect, test } from 'vitest';
import { mean, range } from '../../shared/core/numbers.ts';
import { createRandom, shuffle } from '../../shared/core/random.ts';
import { artifacts } from '../../shared/run/fold-artifacts.ts';
import { handovers } from '../../shared/run/work.ts';
import { sampleCsv } from '../../shared/sample/sample.ts';
import { parseSettings } from '../../shared/settings/settings.ts';
import { scratchFolders } from '../support/cli.ts';
import { acceptCsv, runStages } from '../support/simulated-runs.ts';

const scratch = scratchFolders();
const csv = sampleCsv({ rows: 600, logOddsShift: 2 });
const QUICK = { folds: 2, repeats: 1, search: { iterations: 4 } };
const FOLLOWED = { time: 'years', horizon: 10, competing: ['died'], site: 'hospital', date: 'enrolled' };
const accept = (text, more) => acceptCsv(text, parseSettings({ ...QUICK, ...more }));
const KEPT = 10;

async function run(accepted, place = 0) {
  const work = await runStages(scratch(), accepted);
  const { metrics } = (await work.read(handovers.evaluated)).model;
  return { fold: { ...accepted.splits[place], ...(await work.read(artifacts.scores(place))) }, metrics };
}

/** Gaps stay gaps. Every other value of those rows gives their outcome away, and their follow-up ends early. */
function spoil(cohort, rows) {
  const { columns, outcome, followUp } = cohort;
  return {
    ...cohort,
    columns: columns.map((column) => column.map((value, row) => (rows.has(row) ? 0 * value + outcome[row] : value))),
    followUp: followUp && { ...followUp, time: followUp.time.map((time, row) => (rows.has(row) ? time / 3 : time)) },
  };
}

const followedCsv = sampleCsv({ rows: 800, logOddsShift: 2, deaths: true, sites: 4, dates: true });

test.each([
  ['a fold of patients', csv, {}, 'test'],
  ['a fold of sites, with censoring', followedCsv, FOLLOWED, 'test'],
  ['the latest fifth, with censoring', followedCsv, FOLLOWED, 'temporal'],
])(
  "in %s, a test patient's risks and thresholds do not depend on the other test rows",
  async (_, text, settings, kind) => {
    const accepted = await accept(text, settings);
    const place = accepted.splits.findIndex((split) => split.kind === kind);
    const before = (await run(accepted, place)).fold;
    const cohort = spoil(accepted.cohort, new Set(before.test.subarray(KEPT)));
    const after = (await run({ ...accepted, cohort }, place)).fold;

    const ofTheOthers = ({ risk, threshold, parts }) => ({
      risks: [risk, ...(parts ? [parts.logistic.risk, ...parts.members] : [])].map((risks) => risks.slice(0, KEPT)),
      thresholds: [threshold, parts?.logistic.threshold],
    });
    expect(after.risk).not.toEqual(before.risk);
    expect(ofTheOthers(after)).toEqual(ofTheOthers(before));
  },
);

test('a shuffled outcome gives chance figures', async () => {
  const aucs = [];
  for (const seed of range(4)) {
    const accepted = await accept(csv);
    shuffle(accepted.cohort.outcome, createRandom(seed));
    aucs.push((await run(accepted)).metrics.auc.value);
  }
  expect(Math.abs(mean(aucs) - 0.5)).toBeLessThan(0.05);
});

test('a patient who is in the table four times stays in one fold, and counts once in the intervals', async () => {
  const [header, ...rows] = csv.trimEnd().split('\n');
  const once = await run(await accept(csv));
  const repeated = await run(await accept([header, ...rows, ...rows, ...rows, ...rows].join('\n')));

  const patients = new Set(Array.from(repeated.fold.test, (row) => row % rows.length));
  expect(repeated.fold.test).toHaveLength(4 * patients.size);
  // Taken for different patients, four times the rows would halve the interval.
  const widthOf = ({ metrics: { auc } }) => auc.high - auc.low;
  expect(widthOf(repeated) / widthOf(once)).toBeGreaterThan(0.8);
});

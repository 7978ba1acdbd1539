import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, it } from 'vitest';
import { LEARNERS } from '../../shared/learners/registry.ts';
import { mostHistoryEvents } from '../../shared/run/history-limit.ts';
import { sampleCsv } from '../../shared/sample/sample.ts';
import { parseSettings } from '../../shared/settings/settings.ts';
import { noRealCohorts, realCohort } from '../support/cohorts.ts';
import { billFor } from './support/bill.ts';
import { eventually, onLocalStack, useCloud } from './support/cloud.ts';

const SMALLEST_MB = 512;

/**
 * `npm run cost` prints the table of docs/deploy.md. The functions have the least memory that an account may be
 * held to, and the bill is for their default sizes.
 */
describe.skipIf(onLocalStack)('at default settings', () => {
  const cloud = useCloud({ trainingMemory: SMALLEST_MB, inferenceMemory: SMALLEST_MB });
  const { stringify } = JSON;
  const bills = {};
  afterAll(() => console.log(stringify(bills, (_, value) => (value.toFixed ? Number(value.toFixed(4)) : value), 2)));

  /** `work` gives the workflow's history, if it has one. */
  async function measure(label, work) {
    const [{ invocations }, { calls }] = [cloud.lambdas, cloud.gateway];
    for (const name of cloud.lambdas.functions.keys()) cloud.lambdas.recycle(name);
    invocations.length = 0;
    calls.length = 0;
    bills[label] = billFor({ history: await work(), invocations, calls });
    return bills[label];
  }

  async function measureRun(name, content, settings = {}) {
    await cloud.configure(name, settings);
    const bill = await measure(name, async () => {
      const run = await cloud.train(name, content);
      expect(run).toMatchObject({ state: 'succeeded' });
      return cloud.historyOf(run);
    });
    expect(bill.transitions).toBeGreaterThan(bill.invocations);
    expect(bill.largestStateBytes).toBeGreaterThan(0);
    expect(bill.largestStateBytes).toBeLessThanOrEqual(32 * 1024);
    expect(bill.historyEvents).toBeLessThanOrEqual(Math.min(10_000, mostHistoryEvents(parseSettings(settings))));
    return bill;
  }

  /** Memory is measured on Linux alone. */
  function expectToFit({ peakMegabytes }) {
    if (process.platform === 'linux') expect(peakMegabytes).toBeLessThan(SMALLEST_MB);
  }

  const stroke = noRealCohorts ? sampleCsv() : readFileSync(realCohort('stroke-spd.csv'), 'utf8');

  it('trains on the stroke table, or without it the sample, for under two cents and in 512 MB', async () => {
    const bill = await measureRun('stroke', stroke);
    expect(bill.dollars).toBeLessThan(0.02);
    expectToFit(bill);
  });

  it('scores and monitors a million rows for under two cents and in 512 MB', async () => {
    const [header, ...rows] = stroke.trim().split(/\r?\n/);
    const million = Array.from({ length: 1e6 }, (_, row) => rows[row % rows.length].replace(/^[^,]*/, `p${row}`));
    const bill = await measure('million-row batch', async () => {
      const { status, read } = await cloud.score('stroke/all.csv', [header, ...million].join('\n'));
      expect(status).toMatchObject({ state: 'succeeded', attempts: 1, counts: { scored: 1e6 } });
      const lines = (await read('risks.csv')).trimEnd().split('\n');
      expect([lines.length, lines.at(-1).split(',')[0]]).toEqual([1e6 + 1, 'p999999']);
      // The event is sent just before the function returns.
      await eventually(() => expect(cloud.lambdas.invocations.map(({ name }) => name)).toContain('batch'));
      return [];
    });
    expect(bill.dollars).toBeLessThan(0.02);
    expectToFit(bill);
  });

  it.skipIf(noRealCohorts)("stays within Step Functions' limits on a table of 101 columns", () =>
    measureRun('infarction-wide', readFileSync(realCohort('infarction-wide.csv')), { target: 'LET_IS' }),
  );

  it('refuses at the start settings that are each allowed, but together could overflow the history', async () => {
    const most = { folds: 10, repeats: 5, search: { iterations: 100 }, members: Object.keys(LEARNERS) };
    await cloud.configure('huge', { ...most, date: 'enrolled' });
    const run = await cloud.train('huge', sampleCsv({ rows: 2000, dates: true }));
    expect(run).toMatchObject({ progress: expect.stringMatching(/^Reading/), cause: { kind: 'input' } });
    expect(run.cause.message).toContain('Step Functions history events');
  });
});

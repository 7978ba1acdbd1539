import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, it } from 'vitest';
import { mostHistoryEvents } from '../../shared/pipeline/limits.ts';
import { sampleCsv } from '../../shared/sample/sample.ts';
import { parseSettings } from '../../shared/settings/settings.ts';
import { noRealCohorts, realCohort } from '../support/cohorts.ts';
import { billFor } from './support/bill.ts';
import { onLocalStack, useCloud } from './support/cloud.ts';

/** `npm run cost` prints the table of docs/deploy.md. */
describe.skipIf(onLocalStack)('a run at default settings', () => {
  const cloud = useCloud();
  const { stringify } = JSON;
  const bills = {};
  afterAll(() => console.log(stringify(bills, (_, value) => (value.toFixed ? Number(value.toFixed(4)) : value), 2)));

  async function measure(name, content, settings = {}) {
    const [{ invocations }, { calls }] = [cloud.lambdas, cloud.gateway];
    for (const stage of cloud.lambdas.functions.keys()) cloud.lambdas.recycle(stage);
    invocations.length = calls.length = 0;
    await cloud.configure(name, settings);
    const run = await cloud.train(name, content);
    expect(run).toMatchObject({ state: 'succeeded' });
    const bill = billFor({ history: await cloud.historyOf(run), invocations, calls });
    bills[name] = bill;
    expect(bill.transitions).toBeGreaterThan(bill.invocations);
    expect(bill.largestStateBytes).toBeGreaterThan(0);
    expect(bill.largestStateBytes).toBeLessThanOrEqual(32 * 1024);
    expect(bill.historyEvents).toBeLessThanOrEqual(Math.min(10_000, mostHistoryEvents(parseSettings(settings))));
    return bill;
  }

  it('costs at most five cents on the stroke table, or without it on the synthetic sample', async () => {
    const table = noRealCohorts ? ['sample', sampleCsv()] : ['stroke-spd', readFileSync(realCohort('stroke-spd.csv'))];
    expect((await measure(...table)).dollars).toBeLessThanOrEqual(0.05);
  });

  it.skipIf(noRealCohorts)("stays within Step Functions' limits on a table of 101 columns", () =>
    measure('infarction-wide', readFileSync(realCohort('infarction-wide.csv')), { target: 'LET_IS' }),
  );

  it('is refused at the start where its settings could overflow the history', async () => {
    await cloud.configure('huge', { search: { iterations: 1000 } });
    const run = await cloud.train('huge', sampleCsv({ rows: 600 }));
    expect(run).toMatchObject({ progress: expect.stringMatching(/^Reading/), cause: { kind: 'input' } });
    expect(run.cause.message).toContain('iterations');
  });
});

import { beforeAll, describe, expect, it } from 'vitest';
import { fromBytes, toBytes } from '../../shared/core/bytes.ts';
import { sealModel } from '../../shared/model/file.ts';
import { keys } from '../../shared/store/keys.ts';
import { strokecast } from '../support/cli.ts';
import { eventually, hold, onLocalStack, useCloud } from './support/cloud.ts';
import { patients, QUICK, table, toCsv } from './support/tables.ts';

describe.skipIf(onLocalStack)('what gets served', () => {
  const cloud = useCloud();
  const predict = (name, query = '') =>
    cloud.request('POST', `/v1/models/${name}/predictions${query}`, { patients: patients({ rows: 1 }) });
  const versionAnswering = async (...args) => (await (await predict(...args)).json()).version;
  const months = [];

  it('promotes each of twelve monthly exports of a growing cohort', async () => {
    await cloud.configure('monthly', QUICK);
    for (let month = 0; month < 12; month++) {
      const run = await cloud.train('monthly', table({ rows: 600 + 150 * month }));
      expect(run.summary).toMatchObject({ heldBack: [], promoted: true, version: await cloud.served('monthly') });
      months.push(run.version);
      // From here on, a warm Lambda holds an old version.
      if (month === 0) expect(await versionAnswering('monthly')).toBe(run.version);
    }
    expect(new Set(months).size).toBe(12);
    await eventually(async () => expect(await versionAnswering('monthly')).toBe(months.at(-1)), 60_000);
    expect(await versionAnswering('monthly', `?version=${months[3]}`)).toBe(months[3]);
  });

  it('lets a rollback stand against a run that was about to finish', async () => {
    const promote = hold(cloud, 'promote');
    const runId = await cloud.upload('uploads/monthly/export.csv', table({ rows: 2400 }));
    await promote.reached;
    const rollback = await strokecast(['promote', months[10], '--name', 'monthly', '--store', `s3://${cloud.bucket}`]);
    expect(rollback.status, rollback.stderr).toBe(0);
    promote.release();
    const run = await cloud.ended(runId);
    expect(run.summary.heldBack).toMatchObject([{ code: 'superseded' }]);
    expect(await cloud.store.has(keys.model('monthly', run.version))).toBe(true);
    cloud.lambdas.recycle('inference');
    expect(await versionAnswering('monthly')).toBe(months[10]);
  });

  describe('holds back, and keeps, a model that is', () => {
    const cohort = patients({ rows: 2000 });
    const changed = (change) => toCsv(cohort.map((patient, row) => ({ ...patient, ...change(patient, row) })));
    const neighbour = (row) => cohort[(row + 1) % cohort.length];
    let served = '';

    beforeAll(async () => {
      await cloud.configure('clinic', QUICK);
      served = (await cloud.train('clinic', toCsv(cohort))).version;
    });

    async function expectHeldBack(code, content, settings = {}) {
      const metadata = { 'strokecast-settings': JSON.stringify(settings) };
      const run = await cloud.ended(await cloud.upload('uploads/clinic/export.csv', content, metadata));
      expect(run).toMatchObject({ state: 'succeeded', promoted: false });
      expect(run.summary.heldBack.map((reason) => reason.code)).toContain(code);
      expect(await cloud.store.has(keys.model('clinic', run.version))).toBe(true);
      expect(await cloud.served('clinic')).toBe(served);
      expect((await predict('clinic', `?version=${run.version}`)).status).toBe(404);
    }

    it.each([
      ['no-better-than-chance', changed((_, row) => ({ stroke: neighbour(row).stroke }))],
      ['outcome-proxy', changed(({ stroke }, row) => ({ rehabilitation: row % 50 === 0 ? 1 - stroke : stroke }))],
      ['breaks-callers', changed((_, row) => ({ height: 150 + (row % 41) }))],
      ['clearly-worse', changed((_, row) => ({ age: neighbour(row).age }))],
      ['different-population', table({ rows: 2000, logOddsShift: 0 })],
    ])('%s', (code, content) => expectHeldBack(code, content));

    it('manual', () => expectHeldBack('manual', table({ rows: 2100 }), { promotion: 'manual' }));

    it('miscalibrated', async () => {
      // Training calibrates whatever table it is given, so the figure itself is spoilt on its way to the gate.
      cloud.lambdas.interceptors.set('promote', async ({ runId }, run) => {
        const key = `${keys.work(runId)}evaluated`;
        const evaluated = fromBytes(await cloud.store.read(key));
        const { version: _, metrics, ...trained } = evaluated.model;
        const model = sealModel(trained, { ...metrics, calibrationSlope: { value: 0.5, low: 0.4, high: 0.6 } });
        await cloud.store.write(key, toBytes({ ...evaluated, model }));
        return run();
      });
      await expectHeldBack('miscalibrated', table({ rows: 2200 }));
    });
  });
});

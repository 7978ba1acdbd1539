import { rmSync, truncateSync, writeFileSync } from 'node:fs';
import { beforeEach, describe, expect, it } from 'vitest';
import { promoteRun } from '../../shared/pipeline/promote-stage.ts';
import { describeVersions } from '../../shared/registry/catalogue.ts';
import { promoteVersion } from '../../shared/registry/registry.ts';
import { hasBeenServed, readLog, readModel, servedEntry, whyNothingIsServed } from '../../shared/registry/served.ts';
import { listVersions } from '../../shared/registry/versions.ts';
import { createDiskStore } from '../../shared/store/disk.ts';
import { keys } from '../../shared/store/keys.ts';
import { readJson, type Store } from '../../shared/store/store.ts';
import { scratchFolders } from '../support/cli.ts';
import { estimate, finishedRun } from './support.ts';

const scratch = scratchFolders();
let store: Store;
beforeEach(() => {
  store = createDiskStore(scratch());
});

const served = async () => (await servedEntry(store, 'default'))?.version;
const codes = (notices) => notices.map(({ code }) => code);
const train = async (day, changed) => promoteRun(await finishedRun(store, day, changed));
const WEAK = { metrics: { auc: estimate(0.45, 0.6) } };
const SAME_FILE = { training: { rows: 5000, events: 250 } };

/** The store as seen by a writer who is overtaken between reading the log and appending to it. */
function overtakenBy(rival) {
  let pending = true;
  const create = async (key, content) => {
    if (pending && key.includes('/log/')) {
      pending = false;
      await rival();
    }
    return store.create(key, content);
  };
  return { ...store, create };
}

describe('a finished run', () => {
  it('is kept with its report, served, and summed up in summary.json', async () => {
    const summary = await train(1);
    expect(summary).toMatchObject({ promoted: true, heldBack: [], changes: [], version: await served() });
    expect(await readJson(store, keys.summary(summary.runId))).toEqual(summary);
    expect((await readModel(store, 'default', summary.version)).version).toBe(summary.version);
    expect(String(await store.read(keys.report('default', summary.version)))).toBe('<main>day 1');
    expect(codes((await train(2)).changes)).toEqual(['version', 'cohort']);
  });

  it('is kept when held back, and leaves the served version alone', async () => {
    const [good, weak] = [await train(1), await train(2, WEAK)];
    expect([weak.promoted, codes(weak.heldBack)]).toEqual([false, ['no-better-than-chance', 'clearly-worse']]);
    expect(await served()).toBe(good.version);
    expect(await readModel(store, 'default', weak.version)).toBeDefined();
    expect(await hasBeenServed(store, 'default', weak.version)).toBe(false);
  });

  it('says in both its reports that it was held back, until it passes', async () => {
    const suspect = { ...SAME_FILE, warnings: [{ code: 'oversampled', message: 'Use the original.' }] };
    const { runId, version } = await train(1, suspect);
    const page = async (key) => String(await store.read(key));
    expect(await page(keys.runReport(runId))).toMatch(/held this version back.*Use the original/s);
    expect(await page(keys.report('default', version))).toBe(await page(keys.runReport(runId)));
    await train(2, SAME_FILE);
    expect(await page(keys.report('default', version))).toBe('<main>day 2');
    expect((await promoteVersion(store, 'default', version)).overridden).toEqual([]);
  });

  it('carries its comparisons into the summary, and its starter into the log', async () => {
    const comparisons = { sites: [{ name: 'Leeds' }], temporal: { from: '2019-01-01' }, baseline: { name: 'CHADS' } };
    expect(await train(1, { comparisons, status: { startedBy: 'clinic@ward' } })).toMatchObject(comparisons);
    expect(await readLog(store, 'default')).toMatchObject([{ by: 'clinic@ward', overridden: [] }]);
  });

  it('is the reason given for nothing being served', async () => {
    expect(await whyNothingIsServed(store, 'clinic')).toContain('strokecast train');
    const { version } = await train(1, { ...WEAK, name: 'clinic' });
    expect(await whyNothingIsServed(store, 'clinic')).toMatch(
      new RegExp(`no better than chance.*strokecast promote ${version} --name clinic`),
    );
  });

  it('does not affect a model of another name', async () => {
    const first = await train(5);
    expect((await train(1, { name: 'deaths', outcome: { target: 'death' } })).promoted).toBe(true);
    expect(await served()).toBe(first.version);
  });
});

describe('with damage to the served version', () => {
  const record = (version) => store.locate(keys.versionRecord('default', version));
  const WORSE = { metrics: { auc: estimate(0.6, 0.7) } };

  it.each([
    ['a record that is gone', ({ version }) => rmSync(record(version))],
    ['a record that is cut short', ({ version }) => truncateSync(record(version), 30)],
    ['a record that is empty', ({ version }) => writeFileSync(record(version), '{}')],
    ['a model file that is cut short', ({ paths }) => truncateSync(paths.model, 30)],
  ])('%s, the gate still compares and the list still shows it', async (_, damage) => {
    const first = await train(1);
    damage(first);
    expect(codes((await train(2, WORSE)).heldBack)).toEqual(['clearly-worse']);
    expect((await describeVersions(store, 'default'))[1]).toMatchObject({ version: first.version, state: 'served' });
    expect((await train(3)).promoted).toBe(true);
  });

  it('that leaves nothing to compare with, only the same version is served unasked', async () => {
    const first = await train(1, SAME_FILE);
    rmSync(record(first.version));
    rmSync(first.paths.model);
    expect(codes((await train(2)).heldBack)).toEqual(['served-unreadable']);
    expect((await train(3, SAME_FILE)).promoted).toBe(true);
  });
});

describe('after a clock that was a year fast', () => {
  const today = Math.floor((Date.now() - Date.UTC(2020, 0, 0)) / 86_400_000);

  it.each([
    ['an upload', undefined],
    ['a local run', { logAtStart: 1 }],
  ])('%s is served, and still outranks an earlier one', async (_, status) => {
    await train(today + 365, SAME_FILE);
    expect((await train(today - 1, { ...SAME_FILE, threshold: 0.1, status })).promoted).toBe(true);
    expect(codes((await train(today - 2, { ...SAME_FILE, threshold: 0.2, status })).heldBack)).toEqual(['superseded']);
  });
});

describe('repeating', () => {
  it('the stage gives the same summary, even once the scratch data is gone', async () => {
    const run = await finishedRun(store, 1);
    const summaries = await Promise.all([promoteRun(run), promoteRun(run)]);
    await store.clear(keys.work(run.runId));
    expect([...summaries, await promoteRun(run)]).toEqual(Array(3).fill(summaries[0]));
    expect(await readLog(store, 'default')).toHaveLength(1);
  });

  it.each([0, 1, 2, 3, 4])('the stage after a crash at write %i promotes once', async (crashAt) => {
    await train(1);
    const run = await finishedRun(store, 2);
    let writes = 0;
    const dying = (method) => (key, content) =>
      writes++ === crashAt ? Promise.reject(new Error('crash')) : store[method](key, content);
    const failing = { ...store, write: dying('write'), create: dying('create') };
    await expect(promoteRun({ ...run, store: failing })).rejects.toThrow('crash');
    expect(await readModel(store, 'default', await served())).toBeDefined();
    const summary = await promoteRun(run);
    expect([summary.promoted, codes(summary.changes)]).toEqual([true, ['version', 'cohort']]);
    expect(await readLog(store, 'default')).toHaveLength(2);
  });

  it('the stage does not undo a rollback made since its first attempt', async () => {
    const first = await train(1);
    const run = await finishedRun(store, 2);
    await promoteRun(run);
    await store.clear(`runs/${run.runId}/`);
    await promoteVersion(store, 'default', first.version);
    expect((await promoteRun(run)).promoted).toBe(true);
    expect(await served()).toBe(first.version);
  });

  it('the training keeps one version, as it was, and mends its model file', async () => {
    const first = await train(1, SAME_FILE);
    truncateSync(first.paths.model, 20);
    const again = await train(2, SAME_FILE);
    expect([again.version, again.promoted, codes(again.changes)]).toEqual([first.version, true, ['unchanged']]);
    expect(await listVersions(store, 'default')).toMatchObject([{ file: 'day-1.csv' }]);
    expect(await readModel(store, 'default', first.version)).toBeDefined();
  });

  it('the training serves a held-back version once its proxy is kept', async () => {
    const suspect = { ...SAME_FILE, warnings: [{ code: 'outcome-proxy', message: '', columns: ['age'] }] };
    const held = await train(1, suspect);
    expect(await served()).toBeUndefined();
    await train(2, { ...suspect, settings: { keep: ['age'] } });
    expect(await served()).toBe(held.version);
  });
});

describe('in a race', () => {
  it('the newest of many uploads is served, and every version is kept', async () => {
    const runs = await Promise.all([4, 7, 1, 8, 3, 6, 2, 5].map((day) => finishedRun(store, day)));
    const summaries = await Promise.all(runs.map(promoteRun));
    const log = await readLog(store, 'default');
    expect(await served()).toBe(runs[3].version);
    expect(await listVersions(store, 'default')).toHaveLength(8);
    expect(log.map(({ asOf }) => asOf)).toEqual(log.map(({ asOf }) => asOf).sort());
    for (const { version, heldBack } of summaries) {
      expect(codes(heldBack)).toEqual(log.some((entry) => entry.version === version) ? [] : ['superseded']);
    }
  });

  it('the loser meets the gate again, against the winner', async () => {
    const strong = await finishedRun(store, 1, { metrics: { auc: estimate(0.9, 0.95) } });
    const run = await finishedRun(store, 2);
    const summary = await promoteRun({ ...run, store: overtakenBy(() => promoteRun(strong)) });
    expect([codes(summary.heldBack), await served()]).toEqual([['clearly-worse'], strong.version]);
  });

  it('a rollback that gets in first supersedes the finishing run', async () => {
    const [first] = [await train(1), await train(2)];
    const run = await finishedRun(store, 3);
    const rollBack = () => promoteVersion(store, 'default', first.version);
    const { heldBack } = await promoteRun({ ...run, store: overtakenBy(rollBack) });
    expect(heldBack).toEqual([{ code: 'superseded', message: expect.stringContaining('by hand') }]);
    expect(await served()).toBe(first.version);
  });

  it('a rollback that is overtaken by the finishing run still wins', async () => {
    const [first] = [await train(1), await train(2)];
    const run = await finishedRun(store, 3);
    const overtaken = overtakenBy(() => promoteRun(run));
    expect(await promoteVersion(overtaken, 'default', first.version)).toMatchObject({ previous: run.version });
    expect(await served()).toBe(first.version);
  });

  it('a rollback from a slow clock outranks the uploads before the served one', async () => {
    const [first] = [await train(1), await train(90_000, SAME_FILE)];
    const underWay = await finishedRun(store, 80_000, { ...SAME_FILE, threshold: 0.1, status: { logAtStart: 2 } });
    await promoteVersion(store, 'default', first.version);
    expect(codes((await promoteRun(underWay)).heldBack)).toEqual(['superseded']);
  });

  it("uploading the served model's file again outranks an earlier upload that finishes later", async () => {
    await train(1, SAME_FILE);
    await train(3, SAME_FILE);
    expect(codes((await train(2)).heldBack)).toEqual(['superseded']);
  });
});

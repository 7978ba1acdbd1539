import { SFNClient, StopExecutionCommand } from '@aws-sdk/client-sfn';
import { beforeAll, describe, expect, it } from 'vitest';
import { readLog } from '../../shared/registry/served.ts';
import { keys } from '../../shared/store/keys.ts';
import { readRun } from '../../shared/store/runs.ts';
import { eventually, hold, onLocalStack, useCloud } from './support/cloud.ts';
import { patients, QUICK, table, toCsv } from './support/tables.ts';

const FAULT = { error: { errorType: 'Error', errorMessage: 'The disk is on fire' } };

describe.skipIf(onLocalStack)('a run that meets a fault', () => {
  const cloud = useCloud();
  const upload = (content, metadata) => cloud.upload('uploads/clinic/export.csv', content, metadata);
  const callsOf = (stage) => cloud.lambdas.invocations.filter(({ name }) => name === stage).length;
  let rows = 600;
  const nextExport = () => table({ rows: ++rows });

  beforeAll(async () => {
    await cloud.configure('clinic', QUICK);
    expect(await cloud.train('clinic', nextExport())).toMatchObject({ promoted: true });
  });

  /** Whatever the ending, there is a cause and an event, no rows are left, and the served model is untouched. */
  async function expectFailure(start, kind, message) {
    const log = await readLog(cloud.store, 'clinic');
    const run = await cloud.ended(await start());
    expect(run).toMatchObject({ state: 'failed', cause: { kind, message: expect.stringMatching(message) } });
    expect(cloud.events.at(-1)).toMatchObject({ runId: run.id, state: 'failed', cause: kind });
    expect(await cloud.store.list(keys.work(run.id))).toEqual([]);
    expect(await readLog(cloud.store, 'clinic')).toEqual(log);
  }

  it.each([
    ['a corrupt file', () => upload(Uint8Array.from({ length: 4000 }, (_, index) => (index * index) % 251)), /./],
    ['an empty file', () => upload(Buffer.alloc(0)), /empty/],
    ['an unknown setting', () => upload(table(), { 'strokecast-settings': '{"sead":1}' }), /sead/],
    ['settings that are not JSON', () => upload(table(), { 'strokecast-settings': 'seed=1' }), /JSON/],
    ['a folder that cannot name a model', () => cloud.upload('uploads/My clinic/a.csv', table()), /name/],
  ])('refuses %s, without a retry', async (_, start, message) => {
    const before = callsOf('preprocess');
    await expectFailure(start, 'input', message);
    expect(callsOf('preprocess')).toBe(before + 1);
  });

  it("keeps the table's values out of logs, events and the workflow", async () => {
    const outcomes = patients().map((patient, row) => ({ ...patient, stroke: `secret${row % 3}` }));
    const run = await cloud.ended(await upload(toCsv(outcomes)));
    expect(run.cause.message).toContain('secret');
    expect(JSON.stringify([cloud.lambdas.logs, cloud.events, await cloud.historyOf(run)])).not.toContain('secret');
  });

  it('gets the same model when stages fail once, before or after doing their work', async () => {
    const content = nextExport();
    const failOnce = (stage, afterWork) =>
      cloud.lambdas.interceptors.set(stage, async (_, run) => {
        cloud.lambdas.interceptors.delete(stage);
        if (afterWork) await run();
        return FAULT;
      });
    failOnce('train', false);
    for (const stage of ['preprocess', 'combine', 'report', 'promote']) failOnce(stage, true);
    const entries = (await readLog(cloud.store, 'clinic')).length;
    const run = await cloud.train('clinic', content);
    expect(cloud.lambdas.interceptors.size).toBe(0);
    expect(run).toMatchObject({ state: 'succeeded', promoted: true, version: await cloud.served('clinic') });
    expect(await readLog(cloud.store, 'clinic')).toHaveLength(entries + 1);
    expect((await cloud.train('clinic', content)).version).toBe(run.version);
  });

  it('gives up on a stage that always fails', async () => {
    let attempts = 0;
    cloud.lambdas.interceptors.set('evaluate', () => ++attempts && FAULT);
    await expectFailure(() => upload(nextExport()), 'system', /on fire/);
    expect(attempts).toBe(4);
  });

  it('does not repeat a stage that ran out of time', async () => {
    let attempts = 0;
    cloud.lambdas.interceptors.set('step', () => ++attempts && { error: { errorType: 'Sandbox.Timedout' } });
    await expectFailure(() => upload(nextExport()), 'system', /out of time/);
    expect(attempts).toBe(1);
  });

  it('is closed when someone stops it', async () => {
    const step = hold(cloud, 'step');
    async function startAndStop() {
      const runId = await upload(nextExport());
      await step.reached;
      const { executionArn } = await readRun(cloud.store, runId);
      await new SFNClient().send(new StopExecutionCommand({ executionArn }));
      step.release();
      return runId;
    }
    await expectFailure(startAndStop, 'system', /stopped/);
  });

  it('is closed when it passes its time limit', async () => {
    const step = hold(cloud, 'step', FAULT);
    async function startAndTimeOut() {
      const runId = await upload(nextExport());
      await step.reached;
      // Six hours are too long to wait, so this sends the event that Step Functions would.
      await cloud.sendStatusEvent(runId, 'TIMED_OUT');
      return runId;
    }
    await expectFailure(startAndTimeOut, 'system', /time limit/);
  });

  it('is closed by the sweep when its status event is lost, and the next run then starts', async () => {
    const step = hold(cloud, 'step');
    const first = await upload(nextExport());
    await step.reached;
    const second = await upload('no table');
    const closer = hold(cloud, 'closer', {});
    step.release();
    await closer.reached;
    closer.release();
    await eventually(async () => expect(await cloud.store.list('queue/tickets/')).toHaveLength(2));
    expect(cloud.events.map(({ runId }) => runId)).not.toContain(first);
    await cloud.sweep();
    expect(await cloud.ended(first)).toMatchObject({ state: 'succeeded' });
    expect(await cloud.ended(second)).toMatchObject({ state: 'failed' });
  });
});

import { S3Client } from '@aws-sdk/client-s3';
import { ListExecutionsCommand, SFNClient } from '@aws-sdk/client-sfn';
import { describe, expect, it } from 'vitest';
import { listRuns, readRun } from '../../shared/store/runs.ts';
import { createS3Store } from '../../shared/store/s3.ts';
import { eventually, hold, onLocalStack, useCloud } from './support/cloud.ts';
import { patients, QUICK, table } from './support/tables.ts';

describe.skipIf(onLocalStack)('the trigger', () => {
  const cloud = useCloud();
  const executions = async (statusFilter) =>
    (await new SFNClient().send(new ListExecutionsCommand({ stateMachineArn: cloud.workflow, statusFilter })))
      .executions;

  /** What the starter is given from now on. */
  function recordDeliveries() {
    const deliveries = [];
    cloud.lambdas.interceptors.set('starter', async (event, run) => {
      const outcome = await run();
      deliveries.push(...event.Records.map((record) => ({ ...record, outcome })));
      return outcome;
    });
    return deliveries;
  }

  it('starts no run for folder markers, test events or other prefixes', async () => {
    const deliveries = recordDeliveries();
    for (const key of ['settings/unused.json', 'uploads/', 'uploads/clinic/']) await cloud.upload(key, Buffer.alloc(0));
    await eventually(() => expect(deliveries.filter(({ body }) => body.includes('uploads'))).toHaveLength(2));
    const Records = [
      { messageId: 'test', body: '{"Event":"s3:TestEvent"}' },
      { messageId: 'junk', body: 'junk' },
    ];
    const { result } = await cloud.lambdas.invoke('starter', { Records });
    // Only the message that makes no sense goes back, and in the end to the dead-letter queue.
    expect(result).toEqual({ batchItemFailures: [{ itemIdentifier: 'junk' }] });
    expect(await listRuns(cloud.store)).toEqual([]);
    expect(await executions()).toEqual([]);
  });

  it('starts one run for an event that is repeated during the run and after it', async () => {
    await cloud.configure('default', QUICK);
    const deliveries = recordDeliveries();
    const step = hold(cloud, 'step');
    const runId = await cloud.upload('uploads/cohort.csv', table());
    await step.reached;
    const { messageId, body } = await eventually(
      () => deliveries.find((each) => each.body.includes('cohort')) ?? expect.fail(),
    );
    const repeat = async () => {
      const { result } = await cloud.lambdas.invoke('starter', { Records: [{ messageId, body }] });
      expect(result).toEqual({ batchItemFailures: [] });
    };
    await Promise.all([repeat(), repeat()]);
    step.release();
    const run = await cloud.ended(runId);
    await eventually(async () => expect(await cloud.store.list('queue/tickets/')).toEqual([]));
    await repeat();
    expect(await listRuns(cloud.store)).toMatchObject([{ id: runId, name: 'default', state: 'succeeded' }]);
    expect(await executions()).toHaveLength(1);
    expect([...(await cloud.store.list('work/')), ...(await cloud.store.list('queue/tickets/'))]).toEqual([]);
    expect(await cloud.served('default')).toBe(run.version);
  });

  it('runs behind a gateway that does refuse what a role lacks', async () => {
    const credentials = { accessKeyId: 'inference', secretAccessKey: 'test' };
    const asInference = createS3Store(cloud.bucket, new S3Client({ endpoint: cloud.gateway.url, credentials }));
    expect(await asInference.list('models/default/log/')).toHaveLength(1);
    await expect(asInference.read('uploads/cohort.csv')).rejects.toThrow('Access Denied');
    await expect(asInference.list('work/')).rejects.toThrow('Access Denied');
    await expect(asInference.write('models/default/log/000002.json', '{}')).rejects.toThrow('Access Denied');
    expect(cloud.gateway.denied.splice(0)).toHaveLength(3);
  });

  it('trains two uploads to one key each on its own bytes, and serves the later though its event came first', async () => {
    await cloud.configure('race', QUICK);
    const late = hold(cloud, 'starter');
    const olderId = await cloud.upload('uploads/race/export.csv', table({ rows: 600 }));
    await late.reached;
    const newer = await cloud.train('race', table({ rows: 700 }));
    late.release();
    const older = await cloud.ended(olderId);
    expect(newer.summary).toMatchObject({ data: { rows: 700 }, promoted: true });
    expect(older.summary).toMatchObject({ data: { rows: 600 }, heldBack: [{ code: 'superseded' }] });
    expect(await cloud.served('race')).toBe(newer.version);
  });

  it('finishes a burst of fifty uploads, while three callers at a time are never throttled', async () => {
    const names = Array.from({ length: 50 }, (_, index) => `site-${index}`);
    for (const name of names) await cloud.configure(name, QUICK);
    const content = table();
    const runIds = await Promise.all(names.map((name) => cloud.upload(`uploads/${name}/export.csv`, content)));

    const call = () => cloud.request('POST', '/v1/models/default/predictions', { patients: patients({ rows: 1 }) });
    for (const runId of runIds.sort()) {
      const responses = await Promise.all([call(), call(), call()]);
      expect(responses.map(({ status }) => status)).toEqual([200, 200, 200]);
      // An execution outlives its run by the moment that it takes to clear the scratch data.
      const runs = await Promise.all((await executions('RUNNING')).map(({ name }) => readRun(cloud.store, name)));
      expect(runs.filter(({ state }) => state === 'running').length).toBeLessThanOrEqual(1);
      expect(await cloud.ended(runId)).toMatchObject({ state: 'succeeded', promoted: true });
    }
    expect(cloud.lambdas.throttled).toEqual([]);
    expect(cloud.lambdas.peakTraining).toBeLessThanOrEqual(7);
  });
});

import { randomUUID } from 'node:crypto';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { paginateGetExecutionHistory, SFNClient } from '@aws-sdk/client-sfn';
import { afterAll, afterEach, beforeAll, expect, vi } from 'vitest';
import { BATCH_ENDED, EVENT_SOURCE, RUN_ENDED } from '../../../functions/events.ts';
import { servedEntry } from '../../../shared/registry/served.ts';
import { keys } from '../../../shared/store/keys.ts';
import { readRun } from '../../../shared/store/runs.ts';
import { createS3Client, createS3Store } from '../../../shared/store/s3.ts';
import { readJson } from '../../../shared/store/store.ts';
import { describeUpload } from '../../../shared/store/uploads.ts';
import { scratchFolders } from '../../support/cli.ts';
import { findOnLocalStack } from './on-localstack.ts';
import { deployOnMoto } from './on-moto.ts';
import { subscribe } from './provision.ts';

/** LocalStack runs the functions itself, so tests that put a fault into one are for moto only. */
export const onLocalStack = Boolean(process.env.AWS_ENDPOINT_URL);

export const eventually = (check, timeout = 500_000) => vi.waitFor(check, { timeout, interval: 100 });

/** Holds the function's next invocation until `release`; `reached` gives its event. It then runs, or gives `outcome` without running. */
export function hold(cloud, name, outcome) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const reached = new Promise((resolve) => {
    cloud.lambdas.interceptors.set(name, async (event, run) => {
      cloud.lambdas.interceptors.delete(name);
      resolve(event);
      await released;
      return outcome ?? run();
    });
  });
  return { reached, release };
}

/** Call at the top of a test file: the result is a deployed stack by the time that its tests run. */
export function useCloud(context = {}) {
  const folder = scratchFolders();
  const life = new AbortController();
  const cloud = {
    /** The details of the "Run Ended" events so far. */
    events: [],
    /** Those of the "Batch Ended" events. */
    batchEvents: [],

    /** Gives the ID of the run or batch that the upload should start. */
    async upload(key, content, metadata) {
      const { s3, bucket } = cloud;
      const { VersionId } = await s3.send(
        new PutObjectCommand({ Bucket: bucket, Key: key, Body: content, Metadata: metadata }),
      );
      return (await describeUpload(s3, { bucket, key, version: VersionId })).runId;
    },
    configure: (name, settings) => cloud.store.write(keys.settings(name), JSON.stringify(settings)),

    /** Waits for the run's event, as a subscriber would, and gives its status with its summary. */
    async ended(runId) {
      await eventIn(cloud.events, (event) => event.runId === runId);
      return { ...(await readRun(cloud.store, runId)), summary: await readJson(cloud.store, keys.summary(runId)) };
    },
    /** Waits for the batch's event, and gives it with the status and a reader of the files beside that. */
    async batchEnded(batchId) {
      const event = await eventIn(cloud.batchEvents, (each) => each.batchId === batchId);
      const folder = event.status.replace(cloud.store.locate(''), '').replace(/status\.json$/, '');
      const read = async (file) => {
        const bytes = await cloud.store.read(folder + file);
        return bytes && new TextDecoder().decode(bytes);
      };
      return { event, read, status: JSON.parse(await read('status.json')) };
    },
    score: async (key, content, metadata) => cloud.batchEnded(await cloud.upload(`batches/${key}`, content, metadata)),
    train: async (name, content) => cloud.ended(await cloud.upload(keys.upload(name, 'export.csv'), content)),
    async historyOf({ executionArn }) {
      const history = [];
      const pages = paginateGetExecutionHistory({ client: new SFNClient() }, { executionArn });
      for await (const { events } of pages) history.push(...events);
      return history;
    },
    served: async (name) => (await servedEntry(cloud.store, name))?.version,
  };

  /** A call that a role does not allow ends the wait, since the event may then never come. */
  async function eventIn(events, isWanted) {
    await eventually(() => expect(cloud.gateway?.denied.length || events.some(isWanted)).toBeTruthy());
    expect(cloud.gateway?.denied ?? []).toEqual([]);
    return events.find(isWanted);
  }

  beforeAll(async () => {
    Object.assign(cloud, await (onLocalStack ? findOnLocalStack() : deployOnMoto(folder(), life.signal, context)));
    cloud.s3 = createS3Client();
    cloud.store = createS3Store(cloud.bucket, cloud.s3);
    const heard = { [RUN_ENDED]: cloud.events, [BATCH_ENDED]: cloud.batchEvents };
    const hear = (event) => heard[event['detail-type']].push(event.detail);
    await subscribe(`test-${randomUUID()}`, { source: [EVENT_SOURCE] }, life.signal, hear);
  });

  afterEach(() => {
    cloud.lambdas?.interceptors.clear();
    expect(cloud.gateway?.denied.splice(0) ?? [], 'calls that the roles do not allow').toEqual([]);
  });
  afterAll(() => life.abort());
  return cloud;
}

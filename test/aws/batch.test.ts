import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { S3Client } from '@aws-sdk/client-s3';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { beforeAll, describe, expect, it } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { createS3Store } from '../../shared/store/s3.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';
import { eventually, hold, onLocalStack, useCloud } from './support/cloud.ts';
import { patients, QUICK, table, toCsv } from './support/tables.ts';

describe.skipIf(onLocalStack)('a table put under batches/', () => {
  const folder = scratchFolders();
  const cloud = useCloud();
  const list = patients({ rows: 300, seed: 2 }).map(({ stroke: _, ...patient }) => patient);
  const changed = (change) => toCsv(list.map((patient, row) => ({ ...patient, ...change(patient, row) })));
  const inMillimoles = changed((patient) => ({ avg_glucose_level: (patient.avg_glucose_level / 18).toFixed(2) }));
  const published = (name) => cloud.lambdas.jsonLogs().filter((line) => line._aws && name in line);
  let version = '';
  let predicted = '';

  beforeAll(async () => {
    await cloud.configure('clinic', QUICK);
    ({ version } = await cloud.train('clinic', table({ rows: 1500 })));
    const file = join(folder(), 'list.csv');
    writeFileSync(file, toCsv(list));
    predicted = (await strokecast(['predict', file, '--store', `s3://${cloud.bucket}`, '--name', 'clinic'])).stdout;
    expect(predicted).toContain(version);
  });

  it('gets the risks that predict gives, a report, an event and metrics', async () => {
    const { event, read } = await cloud.score('clinic/Ward 3 (é+1).csv', toCsv(list));
    const results = `s3://${cloud.bucket}/scores/clinic/Ward 3 (é+1).csv/${event.batchId}`;
    const flagged = predicted.split('\n').filter((line) => line.includes(',true,')).length;
    expect(event).toEqual({
      bucket: cloud.bucket,
      batchId: event.batchId,
      name: 'clinic',
      file: 'Ward 3 (é+1).csv',
      state: 'succeeded',
      version,
      counts: expect.objectContaining({ scored: 300, refused: 0, flagged }),
      hasFindings: false,
      findings: [],
      scores: `${results}/risks.csv`,
      status: `${results}/status.json`,
    });
    expect(await read('risks.csv')).toBe(predicted);
    expect(JSON.parse(await read('monitoring.json'))).toMatchObject({ rows: 300, findings: [] });
    expect(await read('monitoring.html')).toContain('<html');
    await eventually(() =>
      expect(published('Scored')).toMatchObject([{ model: 'clinic', source: 'batch', Scored: 300 }]),
    );
  });

  it.each([
    ['gzip', () => gzipSync(toCsv(list))],
    ['a workbook', () => writeWorkbook([Object.keys(list[0]), ...list.map(Object.values)]).toBuffer()],
    [
      'Parquet',
      () => {
        const columnOf = (name) => ({ name, data: list.map((patient) => String(patient[name])) });
        return Buffer.from(parquetWriteBuffer({ columnData: Object.keys(list[0]).map(columnOf) }));
      },
    ],
  ])('may be %s', async (_, save) => {
    const { read } = await cloud.score('clinic/list', await save());
    expect(await read('risks.csv')).toBe(predicted);
  });

  it('is scored once, though its event is repeated during the batch and after it', async () => {
    const deliveries = [];
    cloud.lambdas.interceptors.set('starter', (event, run) => {
      deliveries.push(event);
      return run();
    });
    const scorer = hold(cloud, 'batch');
    const id = await cloud.upload('batches/clinic/repeated.csv', toCsv(list));
    const message = await scorer.reached;
    const repeat = async () =>
      expect((await cloud.lambdas.invoke('starter', deliveries[0])).result).toEqual({ batchItemFailures: [] });
    await repeat();
    scorer.release();
    const { status } = await cloud.batchEnded(id);
    await repeat();
    // The queue keeps order, so whatever the repeats had added would come before this.
    await cloud.score('clinic/later.csv', toCsv(list));
    expect(cloud.batchEvents.filter(({ batchId }) => batchId === id)).toHaveLength(1);

    expect(await cloud.lambdas.invoke('batch', message)).not.toHaveProperty('error');
    expect((await cloud.batchEnded(id)).status).toEqual({ ...status, state: 'succeeded', attempts: 1 });
    expect(await cloud.store.list('scores/clinic/repeated.csv/')).toHaveLength(4);
  });

  it('waits for the batch before it, keeps its own bytes and scores, and holds up no run or caller', async () => {
    const scorer = hold(cloud, 'batch');
    const ids = [];
    for (const rows of [10, 20, 30])
      ids.push(await cloud.upload('batches/clinic/daily.csv', toCsv(list.slice(0, rows))));
    await scorer.reached;
    await cloud.configure('other', QUICK);
    expect(await cloud.train('other', table())).toMatchObject({ state: 'succeeded' });
    expect((await cloud.request('POST', '/v1/models/clinic/predictions', { patients: [list[0]] })).status).toBe(200);
    expect(cloud.batchEvents.filter(({ file }) => file === 'daily.csv')).toEqual([]);
    scorer.release();
    const ended = await Promise.all(ids.map(cloud.batchEnded));
    expect(ended.map(({ status }) => status.counts.scored)).toEqual([10, 20, 30]);
  });

  it('gets no risks where a unit has changed, and monitoring names the column', async () => {
    const { event, status, read } = await cloud.score('clinic/mmol.csv', inMillimoles);
    expect(event).toMatchObject({
      state: 'failed',
      cause: 'input',
      hasFindings: true,
      findings: expect.arrayContaining(['unit-change']),
    });
    expect(status.cause.message).toMatch(/avg_glucose_level.*metadata/);
    expect(await read('risks.csv')).toBeUndefined();
    const { warnings } = JSON.parse(await read('monitoring.json'));
    expect(warnings).toContainEqual(expect.objectContaining({ code: 'unit-change', columns: ['avg_glucose_level'] }));

    const alarm = cloud.template
      .ofType('CloudWatch::Alarm')
      .find(({ MetricName }) => MetricName === 'BatchesWithFindings');
    await eventually(() => expect(published(alarm.MetricName)).toHaveLength(1));
    const [line] = published(alarm.MetricName);
    expect(line._aws.CloudWatchMetrics).toMatchObject([{ Namespace: alarm.Namespace, Dimensions: [['service']] }]);
    expect(alarm.Dimensions).toEqual([{ Name: 'service', Value: line.service }]);
  });

  it('is scored as it is, where its metadata keeps that column', async () => {
    const metadata = { 'strokecast-settings': '{"keep":["avg_glucose_level"]}' };
    const { status } = await cloud.score('clinic/mmol.csv', inMillimoles, metadata);
    expect(status).toMatchObject({ state: 'succeeded', scores: expect.any(String) });
  });

  it('is scored, with a finding, where the patients have changed', async () => {
    const { event } = await cloud.score(
      'clinic/older.csv',
      toCsv(patients({ rows: 2000, seed: 3 }).filter(({ age }) => age > 60)),
    );
    expect(event).toMatchObject({
      state: 'succeeded',
      hasFindings: true,
      findings: expect.arrayContaining(['input-shift']),
    });
  });

  it('says why a row was refused beside that row, and in no log or event', async () => {
    const { status, read } = await cloud.score(
      'clinic/typo.csv',
      changed((_, row) => row === 7 && { age: 'secret' }),
    );
    expect(status).toMatchObject({ state: 'succeeded', counts: { scored: 299, refused: 1 } });
    expect((await read('risks.csv')).split('\n')[8]).toMatch(/age/);
    expect(JSON.stringify([cloud.lambdas.logs, cloud.batchEvents])).not.toContain('secret');
  });

  it.each([
    ['a corrupt file', 'clinic', () => Uint8Array.from({ length: 4000 }, (_, at) => (at * at) % 251), /CSV|header/],
    ['an empty file', 'clinic', () => Buffer.alloc(0), /empty/],
    ['a missing column', 'clinic', () => toCsv(list.map(({ age: _, ...rest }) => rest)), /age/],
    ['no row that can be scored', 'clinic', () => changed(() => ({ age: 'old' })), /No patient/],
    ['a model that is not served', 'absent', () => toCsv(list), /No model named "absent"/],
    ['a folder that cannot name a model', 'My clinic', () => toCsv(list), /name/],
  ])('leaves a cause and no risks for %s, without a retry', async (_, name, save, message) => {
    const { event, status, read } = await cloud.score(`${name}/bad.csv`, save());
    expect(event).toMatchObject({ state: 'failed', cause: 'input' });
    expect(status).toMatchObject({ attempts: 1, cause: { message: expect.stringMatching(message) } });
    expect([event.scores, await read('risks.csv')]).toEqual([undefined, undefined]);
  });

  it('discards the parts that it has written, where a long file turns out to be cut short', async () => {
    const cutShort = gzipSync(table({ rows: 150_000 })).subarray(0, -5000);
    const { status, read } = await cloud.score('clinic/long.csv.gz', cutShort);
    expect(status.cause).toEqual({ kind: 'input', message: expect.stringContaining('cut short') });
    expect(await read('risks.csv')).toBeUndefined();
    expect(cloud.gateway.calls).toContainEqual({ caller: 'batch', action: 's3:AbortMultipartUpload' });
  });

  it("cannot be read by the API's role, nor can its scores", async () => {
    const credentials = { accessKeyId: 'inference', secretAccessKey: 'test' };
    const asInference = createS3Store(cloud.bucket, new S3Client({ endpoint: cloud.gateway.url, credentials }));
    for (const prefix of ['batches/', 'scores/']) {
      const [key] = await cloud.store.list(prefix);
      await expect(asInference.read(key)).rejects.toThrow('Access Denied');
      await expect(asInference.list(prefix)).rejects.toThrow('Access Denied');
    }
    expect(cloud.gateway.denied.splice(0)).toHaveLength(4);
  });
});

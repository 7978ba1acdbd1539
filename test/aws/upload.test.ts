import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadModel } from '../../dist/index.js';
import { keys } from '../../shared/store/keys.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';
import { eventually, onLocalStack, useCloud } from './support/cloud.ts';
import { patients, QUICK, table } from './support/tables.ts';

const folder = scratchFolders();
const cloud = useCloud();

function saved(name, content) {
  const path = join(folder(), name);
  writeFileSync(path, content);
  return path;
}

async function json(args) {
  const { status, stdout, stderr } = await strokecast([...args, '--json']);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

describe('a table copied to uploads/', () => {
  const file = 'My cohort (é+1).csv';
  let run = null;

  it('is trained on and served, with no other call', async () => {
    run = await cloud.ended(await cloud.upload(`uploads/clinic/${file}`, table()));
    expect(run).toMatchObject({ state: 'succeeded', name: 'clinic', file, promoted: true });
    expect(await cloud.served('clinic')).toBe(run.version);
    expect(await cloud.store.list(keys.work(run.id))).toEqual([]);
    expect(cloud.events.find(({ runId }) => runId === run.id)).toEqual({
      bucket: cloud.bucket,
      runId: run.id,
      name: 'clinic',
      file,
      state: 'succeeded',
      version: run.version,
      promoted: true,
      status: `s3://${cloud.bucket}/runs/${run.id}/status.json`,
    });
  });

  it('gives the same risks through API Gateway as a local run does', async () => {
    const local = await json(['train', saved(file, table()), '--store', folder()]);
    const callers = patients({ rows: 20, seed: 2 });
    const model = await loadModel(local.paths.model);
    const response = await cloud.request('POST', '/v1/models/clinic/predictions', { patients: callers });
    const { version, predictions } = await response.json();
    expect(version).toBe(local.version);
    expect(predictions.map(({ risk }) => risk)).toEqual(callers.map((patient) => model.predict(patient).risk));
    expect(predictions[0].risk).toBeGreaterThan(0);
    expect(run.summary.metrics).toEqual(local.metrics);
  });

  it('answers on every other route', async () => {
    const get = async (path) => {
      const response = await cloud.request('GET', path);
      return [response.status, await response.text()];
    };
    expect(await get('/health')).toEqual([200, expect.stringContaining('ok')]);
    expect(await get(`/v1/models/clinic?version=${run.version}`)).toEqual([200, expect.stringContaining(run.version)]);
    expect(await get('/v1/models/clinic/report')).toEqual([200, expect.stringContaining('<html')]);
    expect(await get('/v1/runs?model=clinic')).toEqual([200, expect.stringContaining(file)]);
    expect(await get(`/v1/runs/${run.id}`)).toEqual([200, expect.stringContaining('succeeded')]);
    expect(await get('/openapi.json?model=clinic')).toEqual([200, expect.stringContaining('avg_glucose_level')]);
    expect(await get('/openapi.json')).toEqual([200, expect.stringContaining('awsSigv4')]);
    for (const path of ['/v1/models/other', '/v1/models/clinic?version=0', '/v1/runs/0']) {
      expect(await get(path)).toEqual([404, expect.stringContaining('detail')]);
    }
    const request = { patients: patients({ rows: 1 }), explain: true };
    const { predictions } = await (await cloud.request('POST', '/v1/models/clinic/predictions', request)).json();
    expect(predictions[0].contributions).toHaveProperty('age');
  });

  it.skipIf(onLocalStack)("logs each request's model, version and counts, and none of its values", async () => {
    const callers = [...patients({ rows: 6 }), { ...patients({ rows: 1 })[0], id: 'secret-id', age: 'secret' }];
    await cloud.request('POST', '/v1/models/clinic/predictions', { patients: callers });
    const line = await eventually(() => cloud.lambdas.jsonLogs().find((each) => each.patients === 7) ?? expect.fail());
    expect(line).toMatchObject({ model: 'clinic', source: 'api', version: run.version, Scored: 6, Refused: 1 });
    expect(line._aws.CloudWatchMetrics[0].Dimensions[0].sort()).toEqual(['model', 'service', 'source']);
    expect(cloud.lambdas.logs.join('')).not.toContain('secret');
  });

  it('can be read by the other commands', async () => {
    const store = ['--store', `s3://${cloud.bucket}`, '--name', 'clinic'];
    expect(JSON.stringify(await json(['runs', ...store]))).toContain(run.id);
    expect(JSON.stringify(await json(['models', ...store]))).toContain(run.version);
    const { stdout, stderr } = await strokecast(['predict', saved('new.csv', table({ rows: 2 })), ...store]);
    expect(stdout, stderr).toContain(run.version);
  });
});

describe('a table with follow-up', () => {
  it('trains, from an upload, the ten-year model that a local run does', async () => {
    const settings = { ...QUICK, time: 'years', horizon: 10, competing: ['died'] };
    const content = table({ rows: 1500, deaths: true });
    await cloud.configure('ten-year', settings);
    const { summary } = await cloud.train('ten-year', content);
    const config = saved('ten-year.json', JSON.stringify(settings));
    const local = await json(['train', saved('followed.csv', content), '--config', config, '--store', folder()]);
    expect(summary).toMatchObject({ promoted: true, version: local.version, metrics: local.metrics });
    expect(summary.data.followUp).toMatchObject({ time: 'years', horizon: 10 });
    for (const ending of ['events', 'competing', 'censored']) expect(summary.data.followUp[ending]).toBeGreaterThan(0);

    const callers = patients({ rows: 5, seed: 2 });
    const response = await cloud.request('POST', '/v1/models/ten-year/predictions', { patients: callers });
    const risks = (predictions) => predictions.map(({ risk }) => risk);
    expect(risks((await response.json()).predictions)).toEqual(
      risks((await loadModel(local.paths.model)).predict(callers)),
    );
  });
});

describe('train --store s3://BUCKET', () => {
  const inCloud = () => ['--store', `s3://${cloud.bucket}`, '--name', 'flags'];

  it("lays its flags over the model's settings, and prints the summary that a local run does", async () => {
    await cloud.configure('flags', { ...QUICK, seed: 3 });
    const args = ['train', saved('cohort.csv', table().replace('stroke', 'décès')), '--target', 'décès', '--seed', '7'];
    const remote = await json([...args, ...inCloud()]);
    const local = await json([
      ...args,
      '--config',
      saved('quick.json', JSON.stringify(QUICK)),
      '--store',
      folder(),
      '--name',
      'flags',
    ]);
    expect(remote).toEqual({ ...local, runId: expect.any(String), paths: expect.anything() });
    expect(remote.paths.model).toBe(cloud.store.locate(keys.model('flags', local.version)));
  });

  it('exits 2 with the cause when the cloud run refuses the table', async () => {
    const { status, stdout, stderr } = await strokecast([
      'train',
      saved('a.csv', table()),
      '--target',
      'absent',
      ...inCloud(),
    ]);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toContain('absent');
  });
});

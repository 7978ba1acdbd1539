import { brotliCompressSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { createApp } from '../../shared/api/app.ts';
import { createMetrics } from '../../shared/api/metrics.ts';
import { servedModel } from '../../shared/registry/served.ts';
import { openStore } from '../../shared/store/open.ts';
import { patients, variantOf } from '../support/served.ts';
import { callDocumented } from './documented.ts';

const stored = await servedModel(await openStore('test/fixtures/stores/0.1.0/store'), 'default');
const followUp = { time: 'years', horizon: 10, competing: ['died'] };
const model = variantOf(stored, { identifier: 'MRN', outcome: { ...stored.outcome, followUp } });
const app = createApp({ model });
const document = await (await app.request('/openapi.json')).json();
const { id: _, ...patient } = { ...patients[0], age: 80, bmi: 30, smoking_status: 'smokes', avg_glucose_level: 200 };

const send = (body, headers = {}, to = app) =>
  callDocumented(to, document, '/v1/models/default/predictions', { method: 'POST', body, headers });
const request = (...some) => JSON.stringify({ patients: some });

it("echoes a patient's id, scored or not, unless it may have lost digits", async () => {
  const ids = [{ id: 'a' }, { id: 0 }, { MRN: '007' }, { id: 'b', age: 'old' }, { id: 2 ** 60 }, { id: ['c'] }, {}];
  const { body } = await send(request(...ids.map((members) => ({ ...patient, ...members }))));
  expect(body.predictions.map(({ id }) => id)).toEqual(['a', 0, '007', 'b', undefined, undefined, undefined]);
  expect(body.predictions[0]).toMatchObject({ risk: expect.any(Number), riskLow: null, riskHigh: null });
});

it('shows the horizon', async () => {
  expect((await callDocumented(app, document, '/v1/models/default')).body.outcome.followUp).toEqual(followUp);
});

it('describes how callers are recognised, except on /health', async () => {
  const securityScheme = { type: 'http', scheme: 'bearer' };
  const secured = await (await createApp({ model, securityScheme }).request('/openapi.json')).json();
  expect(secured).toMatchObject({
    security: [{ caller: [] }],
    components: { securitySchemes: { caller: securityScheme } },
  });
  expect([secured.paths['/health'].get.security, document.security]).toEqual([[], undefined]);
});

it('counts patients by model and version, those of a 422 included', async () => {
  const metrics = createMetrics();
  const counting = createApp({ model, onPredictions: metrics.record });
  const changes = [{}, { bmi: null }, { age: 101 }, { age: 5, avg_glucose_level: 80 }, { age: 'old' }];
  await send(request(...changes.map((change) => ({ ...patient, ...change }))), {}, counting);
  expect((await send(request({}), {}, counting)).status).toBe(422);
  const lines = (await metrics.respond().text()).split('\n').filter((line) => !line.startsWith('#'));
  const counts = Object.entries({ scored: 4, flagged: 3, refused: 2, imputed: 1, out_of_range: 1 });
  const labels = `{model="default",version="${model.version}"}`;
  expect(lines).toEqual([...counts.map(([name, count]) => `strokecast_patients_${name}_total${labels} ${count}`), '']);
});

describe('a body', () => {
  const gzip = { 'content-encoding': 'gzip' };

  it('gives the same answer gzipped', async () => {
    expect((await send(gzipSync(request(patient)), gzip)).body).toEqual((await send(request(patient))).body);
  });

  it.each([
    ['that unpacks to too much', gzipSync(' '.repeat(5e6)), gzip, 413, '4 MB'],
    ['of cut gzip', gzipSync(request(patient)).subarray(0, 40), gzip, 400, 'cut short'],
    ['in another compression', brotliCompressSync(request(patient)), { 'content-encoding': 'br' }, 415, 'gzip'],
  ])('%s is refused by its cause', async (_, bytes, headers, status, cause) => {
    expect((await send(bytes, headers)).body).toMatchObject({ status, detail: expect.stringContaining(cause) });
  });

  it('that is no JSON is not quoted back', async () => {
    expect((await send('{"patients": [{"name": Ada}]}')).body.detail).not.toContain('Ada');
  });
});

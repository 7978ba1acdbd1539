import { setImmediate } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { createApp } from '../../shared/api/app.ts';
import { sum } from '../../shared/core/numbers.ts';
import { openStore } from '../../shared/store/open.ts';
import { scratchFolders } from '../support/cli.ts';
import { patients, trainSample, variantOf } from '../support/served.ts';
import { callDocumented, validatorOf } from './documented.ts';

const PREDICTIONS = '/v1/models/default/predictions';
const scratch = scratchFolders();
const patient = { ...patients[0], age: 67, bmi: 31, smoking_status: 'smokes' };
const { model, summary, store } = await trainSample(scratch(), {
  outcome: { meaning: 'a stroke', period: 'within a year' },
  columns: { age: { unit: 'years' } },
});
const app = createApp({ store: await openStore(store) });
const document = await (await app.request('/openapi.json')).json();

const get = (path, to = app) => callDocumented(to, document, path);
const send = (body, to = app, init = {}) =>
  callDocumented(to, document, PREDICTIONS, { method: 'POST', body, ...init });
const post = (body, to) => send(JSON.stringify(body), to);
const withFields = (change) => createApp({ model: variantOf(model, { fields: model.fields.map(change) }) });

describe('predictions', () => {
  it('are the same alone or in a batch, and flagged by the threshold', async () => {
    const { status, body } = await post({ patients });
    expect([status, body.version, body.threshold]).toEqual([200, summary.version, summary.threshold]);
    expect(body.predictions.map(({ flagged }) => flagged)).toEqual(
      body.predictions.map(({ risk }) => risk >= summary.threshold),
    );
    for (const at of [0, 63, 64, 599]) {
      expect((await post({ patients: [patients[at]] })).body.predictions).toEqual([body.predictions[at]]);
    }
  });

  it('list what was imputed and what is unusual, and go on past a patient who cannot be scored', async () => {
    const batch = [{ ...patient, age: 700 }, { ...patient, bmi: null }, 'text', { ...patient, age: 95 }, patient];
    const { status, body } = await post({ patients: batch });
    expect(status).toBe(200);
    expect(body.predictions).toMatchObject([
      { risk: null, flagged: null, error: expect.stringMatching(/age.*unit/), faults: [{ field: 'age' }] },
      { risk: expect.any(Number), imputed: ['bmi'] },
      { risk: null, error: expect.stringContaining('object') },
      { risk: expect.any(Number), warnings: [expect.stringContaining('age')] },
      (await post({ patients: [patient] })).body.predictions[0],
    ]);
  });

  it('are a 422 that names each field when nobody can be scored', async () => {
    const { age: _, ...ageless } = patient;
    const { status, body } = await post({ patients: [ageless, { ...patient, bmi: 'heavy', work_type: 'Astronaut' }] });
    expect(status).toBe(422);
    expect(body.errors.map(({ pointer, field }) => [pointer, field]).sort()).toEqual([
      ['#/patients/0/age', 'age'],
      ['#/patients/1/bmi', 'bmi'],
      ['#/patients/1/work_type', 'work_type'],
    ]);
  });

  it('are explained by contributions that add up to the same risk', async () => {
    const batch = [{}, { ...patient, bmi: null }];
    const [refused, explained] = (await post({ patients: batch, explain: true })).body.predictions;
    const { baseline, contributions, approximate, ...rest } = explained;
    expect([refused, rest]).toEqual((await post({ patients: batch })).body.predictions);
    expect(Object.keys(contributions)).toEqual(model.fields.map(({ name }) => name));
    expect(baseline + sum(Object.values(contributions))).toBeCloseTo(explained.risk, 9);
    expect(contributions.age).toBeGreaterThan(0);
    expect(approximate).toBe(false);
  });

  it('go on during a large explained batch, which stops when its caller leaves', async () => {
    const { explainedPatients } = (await get('/v1/models/default')).body.limits;
    const caller = new AbortController();
    const body = JSON.stringify({ patients: patients.slice(0, explainedPatients), explain: true });
    const batch = send(body, app, { signal: caller.signal });
    for (let turn = 0; turn < 3; turn++) {
      await setImmediate();
      expect((await post({ patients: [patient] })).status).toBe(200);
    }
    caller.abort();
    expect((await batch).body.detail).toContain('closed the connection');
  });

  it('treat odd column names as plain names', async () => {
    const names = { age: '__proto__', bmi: '<script>alert(1)</script>' };
    const odd = withFields((field) => ({ ...field, name: names[field.name] ?? field.name }));
    const renamed = Object.fromEntries(Object.entries(patient).map(([name, value]) => [names[name] ?? name, value]));
    const [expected] = (await post({ patients: [patient], explain: true })).body.predictions;
    const [{ contributions }] = (await post({ patients: [renamed], explain: true }, odd)).body.predictions;
    expect(Object.entries(contributions)).toContainEqual(['__proto__', expected.contributions.age]);
    const { errors } = (await post({ patients: [patient] }, odd)).body;
    expect(errors.map(({ pointer }) => decodeURIComponent(pointer)).sort()).toEqual([
      '#/patients/0/<script>alert(1)<~1script>',
      '#/patients/0/__proto__',
    ]);
    const { components } = (await get('/openapi.json', odd)).body;
    expect(Object.keys(components.schemas.Patient.properties)).toContain('__proto__');
  });
});

describe('a bad request', () => {
  const deep = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;

  it.each([
    ['no body', undefined, 400, 'not valid JSON'],
    ['cut-off JSON', '{"patients": [', 400, 'not valid JSON'],
    ['a list', '[]', 422, 'must be a JSON object'],
    ['null', 'null', 422, 'must be a JSON object'],
    ['a bare patient', '{"age": 67}', 422, '"patients" must be a list'],
    ['no patients', '{"patients": []}', 422, 'at least one patient'],
    ['a misspelt member', '{"patients": [{}], "explian": true}', 422, '"explian" is not part'],
    ['half a character', '{"patients": [{}], "\\ud800": 1}', 422, 'is not part'],
    ['explain as text', '{"patients": [{}], "explain": "false"}', 422, 'true or false'],
    ['deep nesting', `{"patients": [{"age": ${deep}, "bmi": {"toString": 1}}]}`, 422, 'No patient could be scored'],
    ['too many patients', JSON.stringify({ patients: Array(10_001).fill({}) }), 413, '10000 patients'],
    ['too many bytes', ' '.repeat(4_000_001), 413, '4 MB'],
  ])('%s', async (_, text, expected, cause) => {
    const { status, body } = await send(text);
    expect([status, body.status, body.detail]).toEqual([expected, expected, expect.stringContaining(cause)]);
  });

  it('with an endless body is refused without reading it all', async () => {
    const endless = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(100_000)) });
    expect((await send(endless, app, { duplex: 'half' })).status).toBe(413);
  });

  it('with more explained patients than the model states is refused', async () => {
    const { explainedPatients } = (await get('/v1/models/default')).body.limits;
    const { status, body } = await post({ patients: Array(explainedPatients + 1).fill(patient), explain: true });
    expect([status, body.detail]).toEqual([413, expect.stringContaining(`explain ${explainedPatients} patients`)]);
  });

  it("whose errors would overflow a Lambda's answer is refused", async () => {
    const empty = Array(9999).fill({});
    const { status, body } = await post({ patients: [...empty, patient] });
    expect([status, body.detail]).toEqual([413, expect.stringContaining('6 MB')]);
    expect((await post({ patients: empty })).body.errors).toHaveLength(100);
  });

  it('to no route, or with the wrong method, gets a problem document', async () => {
    const [nowhere, wrong] = [await app.request('/v2'), await app.request(PREDICTIONS)];
    expect([nowhere.status, wrong.status, wrong.headers.get('allow')]).toEqual([404, 405, 'POST']);
    expect(nowhere.headers.get('content-type')).toBe('application/problem+json');
  });

  it.each(['models/other', 'models/..%2Fruns', 'models/%E0%A4', 'models/default?version=..', 'runs/%00'])(
    'for %s finds nothing',
    async (path) => expect((await get(`/v1/${path}`)).status).toBe(404),
  );
});

describe('the other routes', () => {
  it('describe the model', async () => {
    const { body } = await get('/v1/models/default');
    expect(body).toMatchObject({ version: summary.version, metrics: summary.metrics });
    expect(body.outcome).toMatchObject({ target: 'stroke', meaning: 'a stroke', period: 'within a year' });
    const { seen } = model.fields.find(({ name }) => name === 'age');
    expect(seen[1]).toBeGreaterThanOrEqual(Math.max(...patients.map(({ age }) => age)));
    expect(body.fields.find(({ name }) => name === 'age')).toMatchObject({
      unit: 'years',
      range: seen,
    });
    expect(body.fields.find(({ name }) => name === 'ever_married').levels.toSorted()).toEqual(['No', 'Yes']);
  });

  it('give the report, under a policy that runs no script', async () => {
    const { body, headers } = await get('/v1/models/default/report');
    expect(body).toContain(summary.version);
    expect(headers.get('content-security-policy')).toContain("default-src 'none'");
  });

  it("list runs with their uploads' names", async () => {
    const run = { id: summary.runId, file: 'sample.csv', state: 'succeeded', version: summary.version };
    expect((await get('/v1/runs?model=default')).body.runs).toMatchObject([run]);
    expect((await get('/v1/runs?model=other')).body.runs).toEqual([]);
    expect((await get(`/v1/runs/${summary.runId}`)).body).toMatchObject(run);
  });

  it('work before anything is trained', async () => {
    const empty = createApp({ store: await openStore(scratch()) });
    for (const path of ['/health', '/openapi.json', '/v1/runs']) expect((await get(path, empty)).status).toBe(200);
    expect((await post({ patients: [patient] }, empty)).body.detail).toContain('strokecast train');
  });
});

describe('/openapi.json', () => {
  it('has exactly the routes of the application', () => {
    const documented = Object.entries(document.paths).flatMap(([path, operations]) =>
      Object.keys(operations).map((method) => `${method.toUpperCase()} ${path.replace(/\{(\w+)\}/g, ':$1')}`),
    );
    expect(documented.sort()).toEqual(app.routes.map(({ method, path }) => `${method} ${path}`).sort());
  });

  it("has the model's fields, and an example that is scored without a warning", async () => {
    const { schema, example } =
      document.paths['/v1/models/{name}/predictions'].post.requestBody.content['application/json'];
    const validator = validatorOf(document, schema);
    expect(document.components.schemas.Patient.required).toEqual(model.fields.map(({ name }) => name));
    expect((await post(validator.parse(example))).body.predictions).toMatchObject([{ imputed: [], warnings: [] }]);
    expect(validator.safeParse({ patients: [{ ...example.patients[0], age: 700 }] }).success).toBe(false);
  });
});

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { describe, expect, it, vi } from 'vitest';
import { withAnswer } from '../../cli/serve/choices/answers.ts';
import { freeName } from '../../cli/serve/choices/belonging.ts';
import { inspect } from '../../cli/serve/jobs/inspect.ts';
import { sampleCsv } from '../../shared/sample/sample.ts';
import { keys } from '../../shared/store/keys.ts';
import { openStore } from '../../shared/store/open.ts';
import { scratchFolders } from '../support/cli.ts';
import { startServe } from '../support/serve.ts';
import { keep, ONE_MEMBER, patients, SMALL_SAMPLE, trainSample, variantOf } from '../support/served.ts';

const LIGHT = { ...ONE_MEMBER, repeats: 1 };
const CSV = sampleCsv(SMALL_SAMPLE);
const scratch = scratchFolders();
const trained = await trainSample(scratch(), { ...LIGHT, ignore: ['bmi'] });
const store = await openStore(trained.store);

const get = async (url) => (await fetch(url)).json();
const post = (url, request) => fetch(url, { method: 'POST', body: JSON.stringify(request) });

function postFile(url, content, request) {
  const json = Buffer.from(JSON.stringify({ file: 'My cohort.csv', ...request }));
  return fetch(url, { method: 'POST', body: new Blob([json, content]), headers: { 'json-length': json.length } });
}

describe('a dropped file', () => {
  const SAVED = { ...LIGHT, ignore: ['BMI'], outcome: { meaning: 'a stroke' } };
  const look = (csv, request = {}, saved = SAVED) => {
    const source = { name: 'Héart study.csv', open: () => Readable.from([Buffer.from(csv)]) };
    const job = { shown: 'default', ownName: 'default', choices: {}, recall: true, ...request };
    return store.write(keys.settings('default'), JSON.stringify(saved)).then(() => inspect({ source, store }, job));
  };
  const otherTable = CSV.replace(/^.*/, 'id,a,b,c,d,e,f,g,h,bmi,i,stroke');

  it("starts from its model's choices, in its own spelling", async () => {
    const { name, choices, clashes } = await look(CSV);
    expect({ name, clashes }).toEqual({ name: 'default', clashes: [] });
    expect(choices).toMatchObject({ ...SAVED, ignore: ['bmi'], target: 'stroke' });
  });

  it("takes no choice from another table's model, even if it is trained under that name", async () => {
    expect(await look(otherTable)).toEqual(expect.objectContaining({ name: 'heart-study', choices: {} }));
    const forced = await look(otherTable, { name: 'default' });
    expect(forced.choices).toEqual(LIGHT);
    expect(forced.relation.tone).toBe('warn');
  });

  it('shows a clash with the served model, and an answer that settles it', async () => {
    const { clashes } = await look(CSV, {}, LIGHT);
    expect(clashes).toMatchObject([{ message: expect.stringContaining('"bmi"') }]);
    expect((await look(CSV, { choices: clashes[0].answers[0].choices, recall: false })).clashes).toEqual([]);
  });

  it('asks before it forgets a column that was left out and has gone', async () => {
    const renamed = CSV.replace('bmi', 'body_mass');
    const { refusal } = await look(renamed);
    const { label, choices } = refusal.answers.at(-1);
    expect(label).toContain('"BMI"');
    expect((await look(renamed, { choices, recall: false })).refusal).toBeUndefined();
  });
});

it('adds an answer to the choices, and lets it overrule an earlier one', () => {
  const choices = { keep: ['a', 'b'], ignore: ['c'], columns: { d: { missing: [9], range: [0, 5] } } };
  expect(withAnswer(choices, { ignore: ['a'], columns: { d: { missing: [99], range: [0, 8] } } })).toEqual({
    keep: ['b'],
    ignore: ['c', 'a'],
    columns: { d: { missing: [9, 99], range: [0, 8] } },
  });
});

it.each([
  ['cohort.csv.gz', 'cohort-3'],
  ['卒中.xlsx', 'model'],
  ['../A b.csv', 'model'],
])('names a new model after %s', (file, name) => {
  expect(freeName(file, ['cohort', 'cohort-2'])).toBe(name);
});

it('trains one file at a time, saves its choices, and leaves the served version', async () => {
  const { url } = await startServe(['--store', trained.store, '--threads', '1']);
  const choices = { ...LIGHT, ignore: ['bmi', 'gender'] };
  const train = (ticket, more) =>
    postFile(`${url}/page/runs?ticket=${ticket}`, CSV, { name: 'default', choices, ...more });
  const saved = () => JSON.parse(readFileSync(join(trained.store, keys.settings('default')), 'utf8'));
  writeFileSync(join(trained.store, keys.settings('default')), '{"site": "gone"}');

  const refused = await (await train('a', { choices: { target: 'death' } })).json();
  expect(refused).toMatchObject({ status: 422, detail: expect.stringContaining('death') });
  expect(saved()).toEqual({ site: 'gone' });

  const answers = await Promise.all([train('b'), train('c')]);
  expect(answers.map(({ status }) => status).sort()).toEqual([202, 409]);
  const { id } = await answers.find(({ ok }) => ok).json();
  const finished = async () => expect(await get(`${url}/page/runs/${id}`)).toMatchObject({ state: 'succeeded' });
  await vi.waitFor(finished, { timeout: 60_000, interval: 100 });
  expect(saved()).toEqual(choices);
  const { served, versions } = await get(`${url}/page/overview`);
  expect([served.version, versions[0].file]).toEqual([trained.model.version, 'My cohort.csv']);
});

it('serves a version only with a reason, only over what was seen, and once however often it is asked', async () => {
  const { url, log } = await startServe(['--store', trained.store]);
  const other = variantOf(trained.model, { threshold: 0.5 });
  await keep(store, other);
  const serve = async (request) =>
    (await post(`${url}/page/models/default/${other.version}/promotion`, request)).status;
  const request = { replacing: trained.model.version, reason: 'Fewer flags' };

  expect(await serve({ ...request, reason: ' ' })).toBe(422);
  expect(await serve({ ...request, replacing: null })).toBe(422);
  expect(await serve({ reason: 7 })).toBe(400);
  expect([await serve(request), await serve(request)]).toEqual([200, 200]);
  const overview = await get(`${url}/page/overview`);
  expect(overview.log).toMatchObject([{ reason: 'Fewer flags' }, { version: trained.model.version }]);
  expect(overview.served).toMatchObject({ version: other.version, replaced: trained.model.version });

  const bare = await fetch(`${url}/page/inspections`, { method: 'POST', body: 'a-private-value' });
  expect(bare.status).toBe(400);
  expect((await bare.text()) + log()).not.toContain('a-private-value');
});

it('opens a store of release 0.1.0, whose risks have no interval', async () => {
  const { url } = await startServe(['--store', 'test/fixtures/stores/0.1.0/store']);
  const { served, log, runs } = await get(`${url}/page/overview`);
  const path = `${url}/page/models/default/${served.version}`;
  expect(log).toMatchObject([{ by: 'Not recorded' }]);
  expect(await get(`${url}/page/runs/${runs[0].id}`)).toMatchObject({ version: served.version, result: {} });
  expect(await get(`${path}/comparison`)).toMatchObject({ standing: { tone: 'good' } });

  const result = await (await post(`${path}/risk`, { patient: patients[0] })).json();
  const [{ risk }] = (await (await post(`${url}/v1/models/default/predictions`, { patients })).json()).predictions;
  expect(Number.parseFloat(result.risk)).toBeCloseTo(100 * risk, 1);
  expect(result.interval).toBeUndefined();
});

it('stops a run on SIGTERM, and leaves it marked as failed', async () => {
  const folder = scratch();
  const { url, child, exited } = await startServe(['--store', folder, '--threads', '1']);
  const { id } = await (await postFile(`${url}/page/runs`, CSV, { name: 'default', choices: {} })).json();
  child.kill('SIGTERM');
  expect(await exited).toBe(0);
  expect(JSON.parse(readFileSync(join(folder, keys.status(id)), 'utf8'))).toMatchObject({ state: 'failed' });
});

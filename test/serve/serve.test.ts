import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import Papa from 'papaparse';
import { expect, it, vi } from 'vitest';
import { keys } from '../../shared/store/keys.ts';
import { openStore } from '../../shared/store/open.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';
import { startServe } from '../support/serve.ts';
import { keepAndPromote, ONE_MEMBER, patients, trainSample, variantOf } from '../support/served.ts';

const PREDICTIONS = '/v1/models/default/predictions';
const scratch = scratchFolders();
const trained = await trainSample(scratch(), ONE_MEMBER);

const get = async (url) => (await fetch(url)).json();
const predict = (url, body) => fetch(url + PREDICTIONS, { method: 'POST', body: JSON.stringify(body) });
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

it('serves a model file without a store, with the risks of predict', async () => {
  const cwd = scratch();
  const { url } = await startServe(['--model', trained.summary.paths.model], { cwd });
  const { predictions } = await (await predict(url, { patients })).json();
  const { stdout } = await strokecast(['predict', trained.table, '--store', trained.store]);
  const rows = Papa.parse(stdout.trim(), { header: true }).data;
  expect(predictions.map(({ risk }) => risk)).toEqual(rows.map(({ risk }) => expect.closeTo(Number(risk), 9)));
  expect((await fetch(`${url}/page/uploads`, { method: 'POST', body: 'a' })).status).toBe(404);
  expect(existsSync(join(cwd, '.strokecast'))).toBe(false);
});

it('starts on an empty store and picks up promotions', async () => {
  const folder = join(scratch(), 'store');
  const { url, log } = await startServe(['--store', folder]);
  expect((await predict(url, { patients })).status).toBe(404);
  for (const model of [trained.model, variantOf(trained.model, { threshold: 0.5 })]) {
    await keepAndPromote(await openStore(folder), model);
    await eventually(async () => expect((await get(`${url}/v1/models/default`)).version).toBe(model.version));
  }
  await predict(url, { patients: [{ ...patients[0], age: 'a-private-value' }] });
  expect(log()).not.toContain('a-private-value');
});

it('finishes a request that is under way on SIGTERM, and exits with 0', async () => {
  const { url, child, exited } = await startServe(['--store', trained.store]);
  const slow = request(url + PREDICTIONS, { method: 'POST', headers: { expect: '100-continue' } });
  await once(slow, 'continue');
  child.kill('SIGTERM');
  await eventually(() => expect(fetch(`${url}/health`)).rejects.toThrow());
  const [response] = await once(
    slow.end(JSON.stringify({ patients: patients.slice(0, 3), explain: true })),
    'response',
  );
  expect((await json(response)).predictions).toHaveLength(3);
  expect(await exited).toBe(0);
});

it('refuses a large body from its declared length, or as it arrives', async () => {
  const { url } = await startServe(['--store', trained.store]);
  const declared = request(url + PREDICTIONS, { method: 'POST', headers: { 'content-length': 1e9 } });
  const chunked = request(url + PREDICTIONS, { method: 'POST' });
  declared.write('{');
  chunked.write(Buffer.alloc(4_100_000));
  const answers = await Promise.all([declared, chunked].map(async (sent) => json((await once(sent, 'response'))[0])));
  expect(answers).toMatchObject([{ status: 413 }, { status: 413 }]);
  for (const sent of [declared, chunked]) sent.destroy();
});

it('gives its refusal to a client that reads only when it has sent everything, as urllib does', async () => {
  const { url } = await startServe(['--store', trained.store]);
  const body = Buffer.alloc(30_000_000);
  for (const [status, path, origin] of [
    [413, PREDICTIONS, url],
    [404, '/v1/nothing', url],
    [403, PREDICTIONS, 'https://other.example'],
  ]) {
    const { host, hostname, port } = new URL(url);
    const socket = connect(port, hostname).pause();
    const headers = [`Host: ${host}`, `Origin: ${origin}`, 'Connection: close', `Content-Length: ${body.length}`];
    socket.write([`POST ${path} HTTP/1.1`, ...headers, '', ''].join('\r\n'));
    await promisify(socket.write).call(socket, body);
    expect(await text(socket)).toContain(`"status":${status}`);
  }
});

it('guards every route', async () => {
  const token = 'a-long-enough-secret';
  const { url } = await startServe(['--store', trained.store], { env: { ...process.env, STROKECAST_TOKEN: token } });
  const statuses = (headers) =>
    Promise.all(['/', '/v1/runs', '/page/overview'].map(async (path) => (await fetch(url + path, { headers })).status));
  const authorization = `Bearer ${token}`;
  expect(await statuses({})).toEqual([401, 401, 401]);
  expect(await statuses({ authorization })).toEqual([200, 200, 200]);
  expect(await statuses({ authorization, origin: 'https://other.example' })).toEqual([403, 403, 403]);
});

it('exits with 2 and a remedy when it cannot start', async () => {
  const { url } = await startServe(['--store', trained.store]);
  for (const [args, remedy] of [
    [['--port', new URL(url).port], 'Choose another with --port'],
    [['--host', '0.0.0.0'], 'STROKECAST_TOKEN'],
    [['--model', trained.table], 'sample.csv'],
  ]) {
    expect(await strokecast(['serve', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(remedy) });
  }
});

it("trains one upload at a time, adding the page's answers to the stored settings", async () => {
  const store = scratch();
  mkdirSync(join(store, 'settings'));
  writeFileSync(join(store, 'settings/clinic.json'), JSON.stringify({ ...ONE_MEMBER, ignore: ['bmi'] }));
  const { url } = await startServe(['--store', store, '--threads', '1']);
  const upload = (query) =>
    fetch(`${url}/page/uploads?name=clinic&file=My+cohort.csv&${query}`, {
      method: 'POST',
      body: readFileSync(trained.table),
    });

  expect(await (await upload('target=death')).json()).toMatchObject({
    status: 422,
    detail: expect.stringContaining('death'),
  });
  const answers = await Promise.all([upload('ignore=gender'), upload('ignore=gender')]);
  expect(answers.map(({ status }) => status).sort()).toEqual([202, 409]);
  await eventually(async () =>
    expect((await get(`${url}/v1/runs`)).runs).toMatchObject([{ file: 'My cohort.csv', state: 'succeeded' }]),
  );
  const names = (await get(`${url}/v1/models/clinic`)).fields.map(({ name }) => name);
  expect(['age', 'bmi', 'gender'].filter((name) => names.includes(name))).toEqual(['age']);
});

it("stops an upload's run on SIGTERM, and leaves it marked as failed", async () => {
  const store = scratch();
  const { url, child, exited } = await startServe(['--store', store, '--threads', '1']);
  const { id } = await (
    await fetch(`${url}/page/uploads`, { method: 'POST', body: readFileSync(trained.table) })
  ).json();
  child.kill('SIGTERM');
  expect(await exited).toBe(0);
  expect(JSON.parse(readFileSync(join(store, keys.status(id)), 'utf8'))).toMatchObject({ state: 'failed' });
});

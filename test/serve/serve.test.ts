import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import Papa from 'papaparse';
import { expect, it, vi } from 'vitest';
import { openStore } from '../../shared/store/open.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';
import { startServe } from '../support/serve.ts';
import { keepAndPromote, ONE_MEMBER, patients, trainSample, variantOf } from '../support/served.ts';

const PREDICTIONS = '/v1/models/default/predictions';
const scratch = scratchFolders();
const trained = await trainSample(scratch(), { ...ONE_MEMBER, repeats: 1 });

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
  expect((await fetch(`${url}/page/runs`, { method: 'POST', body: 'a' })).status).toBe(404);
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
  const upload = request(`${url}/page/inspections`, { method: 'POST', headers: { 'content-length': 3e8 } });
  const requests = [declared, chunked, upload];
  declared.write('{');
  upload.write('{');
  chunked.write(Buffer.alloc(4_100_000));
  const answers = await Promise.all(requests.map(async (sent) => json((await once(sent, 'response'))[0])));
  expect(answers).toMatchObject(requests.map(() => ({ status: 413 })));
  for (const sent of requests) sent.destroy();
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
  const paths = ['/', '/v1/runs', '/metrics', '/page/overview', '/page/sample'];
  const statuses = async (headers) =>
    new Set(await Promise.all(paths.map(async (path) => (await fetch(url + path, { headers })).status)));
  const authorization = `Bearer ${token}`;
  expect(await statuses({})).toEqual(new Set([401]));
  expect(await statuses({ authorization })).toEqual(new Set([200]));
  expect(await statuses({ authorization, origin: 'https://other.example' })).toEqual(new Set([403]));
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

it('counts predictions under /metrics', async () => {
  const { url } = await startServe(['--store', trained.store]);
  await predict(url, { patients: patients.slice(0, 7) });
  const lines = (await (await fetch(`${url}/metrics`)).text()).split('\n');
  expect(lines.filter((line) => /^\w*scored/.test(line))).toEqual([
    expect.stringMatching(new RegExp(`model="default".*version="${trained.model.version}".* 7$`)),
  ]);
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { reconcile } from '../../cli/runner/reconcile.ts';
import { createDiskStore } from '../../shared/store/disk.ts';
import { thisProcess } from '../../shared/store/owner.ts';
import { completeRun, failRun, listRuns, newRunId, openRun, readRun, writeProgress } from '../../shared/store/runs.ts';
import { scratchFolders, strokecast } from '../support/cli.ts';

const folder = scratchFolders();
const cause = { kind: 'system', message: 'It broke.' };

async function open(store, fields = {}) {
  const { startedAt = new Date().toISOString() } = fields;
  const id = newRunId(startedAt);
  await openRun(store, { id, name: 'default', file: 'cohort.csv', startedAt, ...fields });
  return id;
}

async function stateOf(fields) {
  const store = createDiskStore(folder());
  return (await readRun(store, await open(store, fields))).state;
}

afterEach(() => vi.unstubAllEnvs());

test('an ID repeats only for the same time and identity', () => {
  const time = '2027-01-02T03:04:05.678Z';
  expect(newRunId(time, 'upload')).toMatch(/^20270102-030405678-[0-9a-f]{10}$/);
  expect(newRunId(time, 'upload')).toBe(newRunId(time, 'upload'));
  expect(newRunId(time)).not.toBe(newRunId(time));
});

test('neither late progress nor a second failure changes a run that has ended', async () => {
  const store = createDiskStore(folder());
  const [failed, succeeded] = [await open(store), await open(store)];
  await writeProgress(store, failed, { phase: 'Evaluating' });
  await failRun(store, failed, cause);
  await completeRun(store, succeeded, { version: 'v', promoted: true });
  for (const id of [failed, succeeded]) {
    await writeProgress(store, id, { phase: 'A straggler' });
    await failRun(store, id, { kind: 'input', message: 'Later.' });
  }
  expect(await readRun(store, failed)).toMatchObject({ state: 'failed', progress: 'Evaluating', cause });
  expect(await readRun(store, succeeded)).toMatchObject({ state: 'succeeded', version: 'v' });
});

test('runs are listed newest first, by model and up to a limit', async () => {
  const store = createDiskStore(folder());
  for (let day = 1; day <= 30; day++) {
    await open(store, { name: day > 3 ? 'a' : 'b', file: `${day}`, startedAt: new Date(2027, 0, day).toISOString() });
  }
  const files = async (filter) => (await listRuns(store, filter)).map(({ file }) => file);
  expect(await files({})).toHaveLength(30);
  expect(await files({ limit: 2 })).toEqual(['30', '29']);
  expect(await files({ name: 'b', limit: 2 })).toEqual(['3', '2']);
  expect(await readRun(store, '../runs')).toBeUndefined();
});

describe('a local run', () => {
  test('is running while its process lives', async () => {
    expect(await stateOf({ owner: await thisProcess() })).toBe('running');
  });

  test('has failed once its process is gone', async () => {
    const child = spawn(process.execPath, ['--version']);
    await once(child, 'exit');
    const { host } = await thisProcess();
    expect(await stateOf({ owner: { host, pid: child.pid } })).toBe('failed');
  });

  test("has failed where another process has its process's number", async () => {
    expect(await stateOf({ owner: { ...(await thisProcess()), birth: '1' } })).toBe('failed');
  });

  test('on another machine has failed once it has fallen silent', async () => {
    const owner = { host: 'elsewhere', pid: 1 };
    expect(await stateOf({ owner })).toBe('running');
    expect(await stateOf({ owner, startedAt: '2020-01-01T00:00:00.000Z' })).toBe('failed');
  });
});

test.each([
  [200, { status: 'RUNNING' }, 'running'],
  [200, { status: 'TIMED_OUT', stopDate: 1_800_000_000 }, 'failed'],
  [200, { status: 'ABORTED', stopDate: 1_800_000_000 }, 'failed'],
  [400, { __type: 'ExecutionDoesNotExist' }, 'running'],
])('a cloud run whose execution answers %i %j is %s', async (code, body, state) => {
  const server = createServer((_, response) => response.writeHead(code).end(JSON.stringify(body)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  vi.stubEnv('AWS_ENDPOINT_URL', `http://127.0.0.1:${server.address().port}`);
  const store = createDiskStore(folder());
  const id = await open(store, { executionArn: 'arn:aws:states:us-east-1:000000000000:execution:workflow:run' });
  const run = await reconcile(store, await readRun(store, id)).finally(() => server.close());
  expect(run.state).toBe(state);
});

test("the runs command lists every model's runs, with file names as plain text", async () => {
  const location = folder();
  const store = createDiskStore(location);
  await failRun(store, await open(store, { name: 'clinic', file: 'a\x1b[2J.csv' }), cause);
  await open(store);
  const { stdout } = await strokecast(['runs', '--store', location]);
  expect(stdout).toMatch(/clinic +a\\u001b\[2J\.csv +failed +It broke\./);
  const named = await strokecast(['runs', '--store', location, '--name', 'default', '--json']);
  expect(JSON.parse(named.stdout)).toMatchObject([{ name: 'default', state: 'running' }]);
});

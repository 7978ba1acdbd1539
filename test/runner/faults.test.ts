import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { servedEntry } from '../../shared/registry/served.ts';
import { createDiskStore } from '../../shared/store/disk.ts';
import { listRuns } from '../../shared/store/runs.ts';
import { BIN, scratchFolders } from '../support/cli.ts';
import { trainingFolder } from '../support/training.ts';

const here = trainingFolder(scratchFolders()());
const store = createDiskStore(here.store);
const lastRun = async () => (await listRuns(store))[0];
let served = '';

beforeAll(async () => {
  served = JSON.parse((await here.train(['--json'])).stdout).version;
});

afterEach(async () => {
  expect((await servedEntry(store, 'default')).version).toBe(served);
  expect((await listRuns(store)).map(({ state }) => state)).not.toContain('running');
});

test('a killed run resumes from its finished stages, to the same model', async () => {
  expect(await here.train([], { kind: 'SIGKILL', stage: 'combine' })).toMatchObject({ status: 'SIGKILL' });
  expect(await lastRun()).toMatchObject({ state: 'failed', cause: { message: expect.stringContaining('killed') } });
  const writeTimes = () => here.files('work').map((file) => statSync(join(here.store, 'work', file)).mtimeMs);
  const before = writeTimes();

  const resumed = await here.train([], { kind: 'SIGKILL', stage: 'combine' });
  expect(resumed.stderr).toContain('Resuming');
  // Only the run's own input is written again.
  expect(writeTimes().filter((time) => !before.includes(time))).toHaveLength(1);

  expect(JSON.parse((await here.train(['--json'])).stdout).version).toBe(served);
  expect(here.files('work')).toEqual([]);
});

test('damaged scratch data fails only the run that inherits it', async () => {
  await here.train([], { kind: 'SIGKILL', stage: 'resample' });
  for (const file of here.files('work').filter((file) => file.includes('fold'))) {
    truncateSync(join(here.store, 'work', file), 10);
  }
  expect(await here.train()).toMatchObject({ status: 1, stderr: expect.stringContaining('now starts afresh') });
  expect(here.files('work')).toEqual([]);
});

test('Ctrl-C stops a run whose worker would never finish', async () => {
  const { marker, ...options } = here.faultOptions({ kind: 'endless work', stage: 'prepare' });
  const child = spawn(process.execPath, [BIN, ...here.trainArguments, '--seed', '2'], options);
  try {
    await vi.waitUntil(() => existsSync(`${marker}.busy`), { timeout: 60_000 });
    expect(await lastRun()).toMatchObject({ state: 'running' });
  } finally {
    child.kill('SIGINT');
  }
  const [code, signal] = await once(child, 'exit');
  expect([130, 'SIGINT']).toContain(code ?? signal);
  expect((await lastRun()).cause.message).toContain('again to resume');
});

test('a full disk is named', async () => {
  const { status, stderr } = await here.train(['--seed', '3'], { kind: 'full disk', stage: 'prepare' });
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining('The disk is full') });
  expect(here.files('work')).toEqual([]);
});

test('a worker that crashes once is replaced', async () => {
  const { stdout } = await here.train(['--json'], { kind: 'throw', stage: 'prepare', once: true });
  expect(JSON.parse(stdout).version).toBe(served);
});

test('a worker that always crashes is named', async () => {
  const { status, stderr } = await here.train(['--seed', '4'], { kind: 'exit', stage: 'preprocess' });
  const message = expect.stringContaining('A worker thread crashed: it exited with code 7');
  expect({ status, stderr }).toEqual({ status: 1, stderr: message });
});

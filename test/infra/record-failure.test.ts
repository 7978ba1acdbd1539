import { expect, it } from 'vitest';
import { handler } from '../../functions/stages/record-failure.ts';
import { createDiskStore } from '../../shared/store/disk.ts';
import { openRun, readRun } from '../../shared/store/runs.ts';
import { scratchFolders } from '../support/cli.ts';

const folder = scratchFolders();

it.each([
  ['States.Timeout', /^A stage ran out of time/],
  ['States.Runtime', /^States.Runtime$/],
])('records %s, whose Cause is null', async (name, message) => {
  const store = createDiskStore(folder());
  await openRun(store, { id: '1', name: 'clinic', file: 'a.csv', startedAt: '2025-03-01T10:00:00Z' });
  await handler({ runId: '1', failure: { Error: name, Cause: null } }, { local: { store } });
  expect((await readRun(store, '1')).cause).toEqual({ kind: 'system', message: expect.stringMatching(message) });
});

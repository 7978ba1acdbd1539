import { expect, test, vi } from 'vitest';
import { inheritWork } from '../../cli/runner/resume.ts';
import { createDiskStore } from '../../shared/store/disk.ts';
import { thisProcess } from '../../shared/store/owner.ts';
import { failRun, openRun } from '../../shared/store/runs.ts';
import { scratchFolders } from '../support/cli.ts';

const folder = scratchFolders();

async function begin(store, id, { age = 50, seed = 1, name = 'default', code = 'code' } = {}) {
  const startedAt = new Date().toISOString();
  const cohort = { fields: [], columns: [Float64Array.of(age)], outcome: Uint8Array.of(1), groups: Int32Array.of(0) };
  await openRun(store, { id, name, file: id, startedAt, owner: await thisProcess() });
  return inheritWork(store, id, { cohort, input: { name, file: id, uploadedAt: id, settings: { seed } } }, code);
}

async function storeWithRun({ stopped }) {
  const store = createDiskStore(folder());
  await begin(store, 'old');
  for (const artifact of ['input', 'fold']) await store.create(`work/old/${artifact}`, '');
  if (stopped) await failRun(store, 'old', { kind: 'system', message: 'It was stopped.' });
  return store;
}

test("the same recipe takes over a stopped run's work, but not its time", async () => {
  const store = await storeWithRun({ stopped: true });
  expect(await begin(store, 'new')).toBe(true);
  expect(await store.list('work/')).toEqual(['work/new/fold', 'work/new/recipe']);
});

test.each([{ age: 51 }, { seed: 2 }, { code: 'newer' }])('%j starts afresh and removes that work', async (change) => {
  const store = await storeWithRun({ stopped: true });
  expect(await begin(store, 'new', change)).toBe(false);
  expect(await store.list('work/')).toEqual(['work/new/recipe']);
});

test('of two runs that want the same work, one gets all of it', async () => {
  const store = await storeWithRun({ stopped: true });
  const resumed = await Promise.all([begin(store, 'a'), begin(store, 'b')]);
  expect(resumed.toSorted()).toEqual([false, true]);
  expect(await store.has(`work/${resumed[0] ? 'a' : 'b'}/fold`)).toBe(true);
});

test("a live run's work, and a folder that is no run's, are left alone", async () => {
  const store = await storeWithRun({ stopped: false });
  await store.create('work/notes/mine.txt', '');
  expect(await begin(store, 'new')).toBe(false);
  expect(await store.list('work/')).toEqual(expect.arrayContaining(['work/old/fold', 'work/notes/mine.txt']));
});

test("another model's stopped run keeps its work for a day", async () => {
  const store = await storeWithRun({ stopped: true });
  await begin(store, 'today', { name: 'other' });
  expect(await store.has('work/old/fold')).toBe(true);
  vi.setSystemTime(Date.now() + 25 * 60 * 60 * 1000);
  await begin(store, 'tomorrow', { name: 'other' }).finally(() => vi.useRealTimers());
  expect(await store.has('work/old/fold')).toBe(false);
});

import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { createApp } from '../../shared/api/app.ts';
import { promoteVersion } from '../../shared/registry/registry.ts';
import { keys } from '../../shared/store/keys.ts';
import { openStore } from '../../shared/store/open.ts';
import { scratchFolders } from '../support/cli.ts';
import { keep, keepAndPromote, ONE_MEMBER, patients, trainSample, variantOf } from '../support/served.ts';

const scratch = scratchFolders();
const { model: first } = await trainSample(scratch(), ONE_MEMBER);
const second = variantOf(first, { threshold: 0.5 });

beforeEach(() => vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => vi.useRealTimers());
const halfAMinuteLater = () => vi.setSystemTime(Date.now() + 30_000);

async function servingFirst() {
  const store = await openStore(scratch());
  await keepAndPromote(store, first);
  const errors = [];
  const app = createApp({ store, onError: (error) => errors.push(error.message) });
  const damage = (model) => store.write(keys.model('default', model.version), 'not a model');
  /** The version that answers, or the status of the refusal. */
  async function ask(query = '') {
    const body = JSON.stringify({ patients: [patients[0]] });
    const response = await app.request(`/v1/models/default/predictions${query}`, { method: 'POST', body });
    return response.ok ? (await response.json()).version : response.status;
  }
  return { app, ask, damage, errors, store };
}

it('reads a model once, however many callers ask at once or later', async () => {
  const { ask, store } = await servingFirst();
  const [read, list] = [vi.spyOn(store, 'read'), vi.spyOn(store, 'list')];
  await Promise.all([ask(), ask(), ask()]);
  await ask();
  await ask(`?version=${first.version}`);
  expect(list).toHaveBeenCalledTimes(1);
  halfAMinuteLater();
  await ask();
  expect(read.mock.calls.filter(([key]) => key === keys.model('default', first.version))).toHaveLength(1);
});

it('gives every caller a promotion, and a rollback, within half a minute', async () => {
  const { ask, store } = await servingFirst();
  expect(await ask()).toBe(first.version);
  await keepAndPromote(store, second);
  halfAMinuteLater();
  expect(await Promise.all([ask(), ask()])).toEqual([second.version, second.version]);
  await promoteVersion(store, 'default', first.version);
  halfAMinuteLater();
  expect(await ask()).toBe(first.version);
});

it('pins a version only once it has been served', async () => {
  const { app, ask, store } = await servingFirst();
  await keep(store, second);
  expect(await ask(`?version=${second.version}`)).toBe(404);
  expect((await app.request(`/v1/models/default/report?version=${second.version}`)).status).toBe(404);
  await promoteVersion(store, 'default', second.version);
  expect([await ask(), await ask(`?version=${first.version}`)]).toEqual([second.version, first.version]);
  expect(await (await app.request(`/v1/models/default/report?version=${first.version}`)).text()).toContain(
    first.version,
  );
  expect(await ask('?version=')).toBe(404);
});

it('keeps its good model while the new one is damaged, says so once, and recovers', async () => {
  const { ask, damage, errors, store } = await servingFirst();
  await ask();
  await keepAndPromote(store, second);
  await damage(second);
  for (let check = 0; check < 2; check++) {
    halfAMinuteLater();
    expect(await ask()).toBe(first.version);
  }
  expect(errors).toEqual([expect.stringContaining(second.version)]);
  expect(await ask(`?version=${second.version}`)).toBe(503);
  await keep(store, second);
  halfAMinuteLater();
  expect([await ask(), await ask(`?version=${second.version}`)]).toEqual([second.version, second.version]);
});

it('keeps its model while the store is out of reach', async () => {
  const { ask, errors, store } = await servingFirst();
  await ask();
  vi.spyOn(store, 'list').mockRejectedValue(new Error('Slow down'));
  halfAMinuteLater();
  expect([await ask(), errors]).toEqual([first.version, ['Slow down']]);
});

it('answers 503, and stays up, with only a damaged model', async () => {
  const { app, ask, damage } = await servingFirst();
  await damage(first);
  expect([await ask(), (await app.request('/health')).status]).toEqual([503, 200]);
});

it('notices a store that was emptied and trained again', async () => {
  const { ask, store } = await servingFirst();
  await ask();
  await store.clear('models/');
  halfAMinuteLater();
  expect(await ask()).toBe(404);
  await keepAndPromote(store, second);
  expect(await ask()).toBe(second.version);
});

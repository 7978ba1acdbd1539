import { cpSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, it, vi } from 'vitest';
import { settleBatch } from '../../shared/batch/attempts.ts';
import { scoreBatch } from '../../shared/batch/score-batch.ts';
import { batchKeys } from '../../shared/batch/status.ts';
import { createDiskStore } from '../../shared/store/disk.ts';
import { table } from '../aws/support/tables.ts';
import { scratchFolders } from '../support/cli.ts';

const folder = scratchFolders();
const batch = {
  id: '1',
  name: 'clinic',
  file: 'a.csv',
  uploadedAt: '2025-03-01T10:00:00Z',
  key: 'batches/clinic/a.csv',
};
const settle = (attempt, store = createDiskStore(folder())) =>
  settleBatch(store, batch, new AbortController().signal, attempt);

it('tries a batch again after a fault that is not its own, but only once', async () => {
  const flaky = vi.fn().mockRejectedValueOnce(new Error('socket hang up')).mockResolvedValue(undefined);
  expect(await settle(flaky)).toMatchObject({ state: 'succeeded', attempts: 2, cause: undefined });
  const broken = vi.fn().mockRejectedValue(new Error('socket hang up'));
  expect((await settle(broken)).cause).toEqual({ kind: 'system', message: expect.stringContaining('hang up') });
  expect(broken).toHaveBeenCalledTimes(2);
});

/** Scores the sample with the model that release 0.1.0 stored. */
async function scoreSample(deadline) {
  const root = folder();
  cpSync('test/fixtures/stores/0.1.0/store', root, { recursive: true });
  const store = createDiskStore(root);
  await store.write(batch.key, table({ rows: 60, logOddsShift: 0 }));
  const writeStream = async (key, chunks) => store.write(key, await text(chunks));
  return scoreBatch({ store, writeStream, deadline }, { ...batch, name: 'default' });
}

it('scores and monitors with a model of format 1', async () => {
  const status = await scoreSample(new AbortController().signal);
  expect(status).toMatchObject({ state: 'succeeded', counts: { scored: 60 }, findings: expect.any(Array) });
});

it('stops reading when its time is up, and does not try again', async () => {
  const status = await scoreSample(AbortSignal.abort());
  expect(status).toMatchObject({ attempts: 1, cause: { message: expect.stringMatching(/out of time. Split/) } });
  expect(status.scores).toBeUndefined();
});

it('gives up on a batch whose function has died twice', async () => {
  const store = createDiskStore(folder());
  const neverEnds = (started) => () => new Promise(() => started());
  for (let death = 0; death < 2; death++) await new Promise((started) => settle(neverEnds(started), store));
  const attempt = vi.fn();
  expect((await settle(attempt, store)).cause.message).toMatch(/memory/);
  expect(attempt).not.toHaveBeenCalled();
});

it("keeps a batch's keys within S3's limit, however long its own", () => {
  const keys = batchKeys({ id: '20250301-100000000-0123456789', name: '🫀'.repeat(120), file: '🫀'.repeat(130) });
  for (const key of Object.values(keys)) expect(Buffer.byteLength(key)).toBeLessThanOrEqual(1024);
});

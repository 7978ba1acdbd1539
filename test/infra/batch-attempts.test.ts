import { expect, it, vi } from 'vitest';
import { settleBatch } from '../../shared/batch/attempts.ts';
import { batchKeys } from '../../shared/batch/status.ts';
import { createDiskStore } from '../../shared/store/disk.ts';
import { scratchFolders } from '../support/cli.ts';

const folder = scratchFolders();
const batch = {
  id: '1',
  name: 'clinic',
  file: 'a.csv',
  uploadedAt: '2025-03-01T10:00:00Z',
  key: 'batches/clinic/a.csv',
};
const settle = (attempt, { store = createDiskStore(folder()), deadline = new AbortController().signal } = {}) =>
  settleBatch(store, batch, deadline, attempt);

it('tries a batch again after a fault that is not its own, but only once', async () => {
  const flaky = vi.fn().mockRejectedValueOnce(new Error('socket hang up')).mockResolvedValue(undefined);
  expect(await settle(flaky)).toMatchObject({ state: 'succeeded', attempts: 2, cause: undefined });
  const broken = vi.fn().mockRejectedValue(new Error('socket hang up'));
  expect((await settle(broken)).cause).toEqual({ kind: 'system', message: expect.stringContaining('hang up') });
  expect(broken).toHaveBeenCalledTimes(2);
});

it('does not repeat a batch that ran out of time', async () => {
  const status = await settle(() => Promise.reject(new Error('aborted')), { deadline: AbortSignal.abort() });
  expect(status).toMatchObject({ attempts: 1, cause: { message: expect.stringMatching(/out of time. Split/) } });
});

it('gives up on a batch whose function has died twice', async () => {
  const store = createDiskStore(folder());
  const neverEnds = (started) => () => new Promise(() => started());
  for (let death = 0; death < 2; death++) await new Promise((started) => settle(neverEnds(started), { store }));
  const attempt = vi.fn();
  expect((await settle(attempt, { store })).cause.message).toMatch(/memory/);
  expect(attempt).not.toHaveBeenCalled();
});

it("keeps a batch's keys within S3's limit, however long its own", () => {
  const keys = batchKeys({ id: '20250301-100000000-0123456789', name: '🫀'.repeat(120), file: '🫀'.repeat(130) });
  for (const key of Object.values(keys)) expect(Buffer.byteLength(key)).toBeLessThanOrEqual(1024);
});

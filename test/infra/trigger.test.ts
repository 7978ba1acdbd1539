import { describe, expect, it } from 'vitest';
import { settingsMetadata } from '../../cli/train/in-cloud.ts';
import { openRunQueue } from '../../functions/trigger/run-queue.ts';
import { uploadsIn } from '../../functions/trigger/upload-events.ts';
import { createDiskStore } from '../../shared/store/disk.ts';
import { failRun, openRun } from '../../shared/store/runs.ts';
import { scratchFolders } from '../support/cli.ts';

const folder = scratchFolders();

describe('a message from S3', () => {
  const about = (key) => {
    const s3 = { bucket: { name: 'b' }, object: { key, versionId: 'v1' } };
    return uploadsIn(JSON.stringify({ Records: [{ eventTime: '2025-03-01T10:00:00.123Z', s3 }] }));
  };

  it('names the object version, with its key decoded', () => {
    expect(about('uploads/clinic/My+cohort+%28%C3%A9%2B1%29+100%25.csv')).toEqual([
      {
        bucket: 'b',
        key: 'uploads/clinic/My cohort (é+1) 100%.csv',
        version: 'v1',
        prefix: 'uploads',
        name: 'clinic',
        file: 'My cohort (é+1) 100%.csv',
        uploadedAt: '2025-03-01T10:00:00.123Z',
      },
    ]);
  });

  it.each([
    ['uploads/a.csv', 'default', 'a.csv'],
    ['batches/clinic/list.csv', 'clinic', 'list.csv'],
    ['uploads/clinic/2025/march.csv', 'clinic', '2025/march.csv'],
  ])('takes the model of %s from its first folder', (key, name, file) => {
    expect(about(key)).toMatchObject([{ name, file }]);
  });

  it.each([
    'uploads/',
    'uploads/clinic/',
    'uploads/clinic_%24folder%24',
    'uploads/clinic/.DS_Store',
    'uploads/clinic/~%24cohort.xlsx',
    'batches/clinic/',
    'scores/clinic/list.csv/1/risks.csv',
    'work/1/cohort',
  ])('finds no table in %s', (key) => {
    expect(about(key)).toEqual([]);
  });

  it('may be a test event, but nothing else', () => {
    expect(uploadsIn('{"Service":"Amazon S3","Event":"s3:TestEvent"}')).toEqual([]);
    expect(() => uploadsIn('{"hello":1}')).toThrow();
  });
});

describe('the run queue', () => {
  it.each([1, 3])('starts each of 20 racing runs once, %i at a time', async (maxRuns) => {
    const queue = openRunQueue(createDiskStore(folder()), maxRuns);
    const ids = Array.from({ length: 20 }, (_, index) => `run-${100 + index}`);
    const [started, closers] = [[], []];
    let [running, peak] = [0, 0];
    async function start(id) {
      started.push(id);
      peak = Math.max(peak, ++running);
      closers.push(close(id));
    }
    async function close(id) {
      expect(await queue.admitted()).toContain(id);
      running--;
      await queue.leave(id);
      await queue.admit(start);
    }
    await Promise.all(ids.map((id) => queue.join(id).then(() => queue.admit(start))));
    while (closers.length > 0) await closers.shift();
    expect(started.sort()).toEqual(ids);
    expect(peak).toBeLessThanOrEqual(maxRuns);
  });

  it('admits the oldest first, and remembers a run whose start failed', async () => {
    const queue = openRunQueue(createDiskStore(folder()), 2);
    for (const id of ['c', 'a', 'b', 'a']) await queue.join(id);
    await expect(queue.admit(() => Promise.reject(new Error('crash')))).rejects.toThrow('crash');
    expect(await queue.admit(async () => {})).toEqual(['c']);
    expect(await queue.admitted()).toEqual(['a', 'b']);
  });

  it('gives the turn of a run that has ended to the next, before it is closed', async () => {
    const store = createDiskStore(folder());
    const queue = openRunQueue(store, 1);
    await openRun(store, { id: 'a', name: 'clinic', file: 'a.csv', startedAt: '2025-03-01T10:00:00Z' });
    for (const id of ['a', 'b', 'c']) await queue.join(id);
    expect(await queue.admit(async () => {})).toEqual(['b', 'c']);
    await failRun(store, 'a', { kind: 'input', message: 'Empty.' });
    expect(await queue.admit(async () => {})).toEqual(['c']);
  });
});

describe('settings sent with an upload', () => {
  it('come back the same from a header of plain ASCII', () => {
    const settings = { target: 'décès  à 30 j 🫀', ignore: ['a\tb'] };
    const [header] = Object.values(settingsMetadata(settings, 'clinic'));
    expect(header).toMatch(/^[!-~]+( [!-~]+)*$/);
    expect(JSON.parse(header)).toEqual(settings);
  });

  it('are refused where S3 would refuse them', () => {
    expect(() => settingsMetadata({ ignore: ['x'.repeat(2048)] }, 'clinic')).toThrow(/settings\/clinic\.json/);
  });
});

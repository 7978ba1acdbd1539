import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { CreateBucketCommand, PutBucketVersioningCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import { beforeAll, expect, it } from 'vitest';
import { createS3Client, createS3Store } from '../../shared/store/s3.ts';
import { createS3Reader } from '../../shared/store/s3-reader.ts';
import { storeContract } from '../support/store-contract.ts';
import { startMoto } from './support/moto.ts';

beforeAll(async () => {
  if (process.env.AWS_ENDPOINT_URL) return;
  const moto = await startMoto();
  process.env.AWS_ENDPOINT_URL = moto.url;
  return moto.stop;
});

async function emptyBucket() {
  const [client, Bucket] = [createS3Client(), randomUUID()];
  await client.send(new CreateBucketCommand({ Bucket }));
  await client.send(new PutBucketVersioningCommand({ Bucket, VersioningConfiguration: { Status: 'Enabled' } }));
  return { client, Bucket, store: createS3Store(Bucket, client) };
}

storeContract('The S3 store', async () => (await emptyBucket()).store);

it('lists across pages', async () => {
  const { client, store } = await emptyBucket();
  const keys = Array.from({ length: 7 }, (_, index) => `runs/${index}/status.json`);
  for (const key of keys) await store.write(key, key);
  let pages = 0;
  const smallPages =
    (next, { commandName }) =>
    (call) => {
      if (commandName !== 'ListObjectsV2Command') return next(call);
      pages++;
      return next({ ...call, input: { ...call.input, MaxKeys: 2 } });
    };
  client.middlewareStack.add(smallPages, { step: 'initialize' });
  expect(await store.list('runs/')).toEqual(keys);
  expect(pages).toBe(4);
});

it('streams the version that is asked for', async () => {
  const { client, Bucket, store } = await emptyBucket();
  const { VersionId } = await client.send(new PutObjectCommand({ Bucket, Key: 'uploads/a.csv', Body: 'first' }));
  await store.write('uploads/a.csv', 'second');
  expect(await text(await store.stream('uploads/a.csv', VersionId))).toBe('first');
});

it('does not take a missing bucket for an empty one', async () => {
  await expect(createS3Store('no-such-bucket').read('settings/default.json')).rejects.toThrow(/no such bucket/);
});

it("gives inference's reader the same answers", async () => {
  const { Bucket, store } = await emptyBucket();
  const reader = createS3Reader(Bucket);
  const keys = ['models/a/log/000001.json', 'models/a/log/000002.json', 'runs/a b+é&<c>/status.json'];
  for (const key of keys) await store.write(key, key);
  for (const key of keys) expect(String(await reader.read(key))).toBe(key);
  expect(await reader.list('runs/')).toEqual([keys[2]]);
  expect(await reader.list('models/b/')).toEqual([]);
  expect([await reader.has(keys[0]), await reader.has('models/b')]).toEqual([true, false]);
  await expect(createS3Reader('no-such-bucket').read('key')).rejects.toThrow('NoSuchBucket');
});

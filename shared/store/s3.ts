import { randomUUID } from 'node:crypto';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  DeleteObjectsCommand,
  GetObjectCommand,
  HeadObjectCommand,
  PutObjectCommand,
  paginateListObjectsV2,
  S3Client,
  type S3ServiceException,
} from '@aws-sdk/client-s3';
import { InputError } from '../core/errors.ts';
import type { Store } from './store.ts';

const MAX_KEYS_PER_DELETE = 1000;
const MAX_ATTEMPTS_ON_CONFLICT = 8;

export function createS3Client(): S3Client {
  // The SDK warns of what its future releases need, and this one is bundled.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  const client = new S3Client({
    // Emulators have no host name per bucket.
    forcePathStyle: Boolean(process.env.AWS_ENDPOINT_URL),
    followRegionRedirects: true,
    // By default the SDK waits for ever on a connection that has gone silent.
    requestHandler: { connectionTimeout: 30_000, socketTimeout: 120_000 },
  });
  client.middlewareStack.add((next) => (call) => next(call).catch(explainSetUp), { step: 'initialize' });
  return client;
}

/** The faults that come from a user's own shell, which the SDK reports without a remedy. */
function explainSetUp(error: Error): never {
  if (error.name === 'NoSuchBucket') {
    throw new InputError('There is no such bucket. Give the BucketName that "cdk deploy" printed, as s3://BUCKET.');
  }
  if (error.name === 'CredentialsProviderError') {
    throw new InputError(`AWS credentials are needed (${error.message}). Sign in, or set AWS_PROFILE.`);
  }
  if (error.message === 'Region is missing') {
    throw new InputError("No AWS region is set. Set AWS_REGION to the bucket's region.");
  }
  throw error;
}

/** A missing bucket is a 404 too, and stays an error. */
export function absent(error: S3ServiceException): undefined {
  if (error.name === 'NoSuchKey' || error.name === 'NotFound') return undefined;
  throw error;
}

/** An upload is read by its version, which the bucket drops some days after it is deleted or replaced. */
function explainLostVersion(error: Error): never {
  if (error.name !== 'NoSuchVersion') throw error;
  throw new InputError('The uploaded file was deleted for good before its turn came. Upload it again.');
}

export function createS3Store(bucket: string, client: S3Client = createS3Client()): Store {
  const get = (key: string, version?: string) =>
    client.send(new GetObjectCommand({ Bucket: bucket, Key: key, VersionId: version }));
  const head = (key: string) => client.send(new HeadObjectCommand({ Bucket: bucket, Key: key })).catch(absent);

  async function create(key: string, content: Uint8Array | string): Promise<boolean> {
    const writer = randomUUID();
    const request = { Bucket: bucket, Key: key, Body: content, IfNoneMatch: '*', Metadata: { writer } };
    for (let attempt = 1; ; attempt++) {
      try {
        await client.send(new PutObjectCommand(request));
        return true;
      } catch (error) {
        const { httpStatusCode, attempts = 1 } = (error as S3ServiceException).$metadata ?? {};
        // When a reply is lost, the SDK sends the write again, and that one loses to our own first.
        if (httpStatusCode === 412) return attempts > 1 && (await head(key))?.Metadata?.writer === writer;
        // 409 means that another request for the key was under way, and says nothing of who won.
        if (httpStatusCode !== 409 || attempt === MAX_ATTEMPTS_ON_CONFLICT) throw error;
        await sleep(Math.random() * 20 * 2 ** attempt);
      }
    }
  }

  async function list(prefix: string): Promise<string[]> {
    const keys: string[] = [];
    for await (const page of paginateListObjectsV2({ client }, { Bucket: bucket, Prefix: prefix })) {
      for (const object of page.Contents ?? []) keys.push(object.Key as string);
    }
    return keys;
  }

  async function clear(prefix: string): Promise<void> {
    const keys = await list(prefix);
    for (let start = 0; start < keys.length; start += MAX_KEYS_PER_DELETE) {
      const objects = keys.slice(start, start + MAX_KEYS_PER_DELETE).map((key) => ({ Key: key }));
      // A key that could not be removed is reported inside a successful reply.
      const { Errors: [refused] = [] } = await client.send(
        new DeleteObjectsCommand({ Bucket: bucket, Delete: { Objects: objects, Quiet: true } }),
      );
      if (refused) throw new Error(`Could not remove s3://${bucket}/${refused.Key}: ${refused.Message}`);
    }
  }

  return {
    locate: (key) => `s3://${bucket}/${key}`,
    read: async (key) => (await get(key).catch(absent))?.Body?.transformToByteArray(),
    stream: async (key, version) => (await get(key, version).catch(explainLostVersion)).Body as Readable,
    has: async (key) => (await head(key)) !== undefined,
    async write(key, content) {
      await client.send(new PutObjectCommand({ Bucket: bucket, Key: key, Body: content }));
    },
    create,
    list,
    clear,
  };
}

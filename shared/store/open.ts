import { InputError } from '../core/errors.ts';
import { createDiskStore } from './disk.ts';
import type { Store } from './store.ts';

/** The bucket's name, or `undefined` where the location is a folder. */
export function bucketOf(location: string): string | undefined {
  const bucket = /^s3:\/\/([a-z0-9][a-z0-9.-]+)\/?$/.exec(location)?.[1];
  if (!bucket && /^$|^[a-z][a-z0-9]+:\/\//i.test(location)) {
    throw new InputError(`"${location}" is not a store. Give a folder, or s3://BUCKET with nothing after the bucket.`);
  }
  return bucket;
}

/** A folder, or `s3://BUCKET`. Opening writes nothing, and only a bucket loads the AWS SDK. */
export async function openStore(location: string): Promise<Store> {
  const bucket = bucketOf(location);
  return bucket ? (await import('./s3.ts')).createS3Store(bucket) : createDiskStore(location);
}

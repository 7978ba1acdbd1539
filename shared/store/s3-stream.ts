import { Readable } from 'node:stream';
import type { S3Client } from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';

/** S3 takes 10,000 parts, so this allows 80 GB, with three parts in memory at most. */
const PART_BYTES = 8 * 2 ** 20;

/** Writes text of any length. The object appears whole, or not at all if `chunks` throws. */
export async function streamToS3(client: S3Client, bucket: string, key: string, chunks: AsyncIterable<string>) {
  const params = { Bucket: bucket, Key: key, Body: Readable.from(chunks, { objectMode: false }) };
  await new Upload({ client, params, partSize: PART_BYTES, queueSize: 2 }).done();
}

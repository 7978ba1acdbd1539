import { HeadObjectCommand, type S3Client } from '@aws-sdk/client-s3';
import { newRunId } from './runs.ts';
import { absent } from './s3.ts';

/** The object metadata whose JSON overrides `settings/NAME.json`, for that upload alone. */
export const SETTINGS_METADATA = 'strokecast-settings';

export interface ObjectVersion {
  bucket: string;
  key: string;
  version?: string;
}

export interface UploadedObject {
  runId: string;
  version?: string;
  overrides?: string;
}

/**
 * The run that an object version starts, or `undefined` once the version is deleted.
 * The starter and a waiting `train` each work it out for themselves, and so does a repeated event.
 */
export async function describeUpload(
  client: S3Client,
  { bucket, key, version }: ObjectVersion,
): Promise<UploadedObject | undefined> {
  const head = await client.send(new HeadObjectCommand({ Bucket: bucket, Key: key, VersionId: version })).catch(absent);
  if (!head) return undefined;
  const identity = JSON.stringify([bucket, key, head.VersionId]);
  return {
    runId: newRunId((head.LastModified as Date).toISOString(), identity),
    version: head.VersionId,
    overrides: head.Metadata?.[SETTINGS_METADATA],
  };
}

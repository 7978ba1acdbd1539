import { z } from 'zod';
import type { ObjectVersion } from '../../shared/store/uploads.ts';

export interface UploadEvent extends ObjectVersion {
  /** The model to train. */
  name: string;
  file: string;
  uploadedAt: string;
}

const testEvent = z.object({ Event: z.literal('s3:TestEvent') });
const notification = z.object({
  Records: z.array(
    z.object({
      eventTime: z.coerce.date(),
      s3: z.object({
        bucket: z.object({ name: z.string() }),
        object: z.object({ key: z.string(), versionId: z.string().nullish() }),
      }),
    }),
  ),
});

const UPLOAD_KEY = /^uploads\/(?:(?<name>[^/]*)\/)?(?<file>.+)$/s;
/** The console's and Hadoop's folder markers, and the hidden files that `aws s3 sync` sweeps up. */
const NOT_A_TABLE = /\/$|_\$folder\$$|\/(\.|~\$)[^/]*$/;

/** The tables that a message from S3 announces. Any other kind of message is an error. */
export function uploadsIn(body: string): UploadEvent[] {
  const message: unknown = JSON.parse(body);
  if (testEvent.safeParse(message).success) return [];
  return notification.parse(message).Records.flatMap(({ eventTime, s3: { bucket, object } }) => {
    // Keys are encoded as in a form, where a plus sign is a space.
    const key = decodeURIComponent(object.key.replaceAll('+', ' '));
    const { name = 'default', file } = UPLOAD_KEY.exec(key)?.groups ?? {};
    if (!file || NOT_A_TABLE.test(key)) return [];
    const version = object.versionId ?? undefined;
    return [{ bucket: bucket.name, key, version, name, file, uploadedAt: eventTime.toISOString() }];
  });
}

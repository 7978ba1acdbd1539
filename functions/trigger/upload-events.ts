import * as z from 'zod';
import type { ObjectVersion } from '../../shared/store/uploads.ts';

export interface UploadEvent extends ObjectVersion {
  /** Tables under `uploads/` are trained on, and those under `batches/` are scored. */
  prefix: 'uploads' | 'batches';
  /** The model's name. */
  name: string;
  file: string;
  uploadedAt: string;
  /** The IAM principal that put the object. */
  uploadedBy?: string;
}

const testEvent = z.object({ Event: z.literal('s3:TestEvent') });
const notification = z.object({
  Records: z.array(
    z.object({
      eventTime: z.coerce.date(),
      userIdentity: z.object({ principalId: z.string().optional() }).optional(),
      s3: z.object({
        bucket: z.object({ name: z.string() }),
        object: z.object({ key: z.string(), versionId: z.string().nullish() }),
      }),
    }),
  ),
});

const UPLOAD_KEY = /^(?<prefix>uploads|batches)\/(?:(?<name>[^/]*)\/)?(?<file>.+)$/s;
/** The console's and Hadoop's folder markers, and the hidden files that `aws s3 sync` sweeps up. */
const NOT_A_TABLE = /\/$|_\$folder\$$|\/(\.|~\$)[^/]*$/;

/** The tables that a message from S3 announces. Any other kind of message is an error. */
export function uploadsIn(body: string): UploadEvent[] {
  const message: unknown = JSON.parse(body);
  if (testEvent.safeParse(message).success) return [];
  return notification.parse(message).Records.flatMap(({ eventTime, userIdentity, s3: { bucket, object } }) => {
    // Keys are encoded as in a form, where a plus sign is a space.
    const key = decodeURIComponent(object.key.replaceAll('+', ' '));
    const { prefix, name = 'default', file } = UPLOAD_KEY.exec(key)?.groups ?? {};
    if (!file || NOT_A_TABLE.test(key)) return [];
    const version = object.versionId ?? undefined;
    const origin = { uploadedAt: eventTime.toISOString(), uploadedBy: userIdentity?.principalId };
    return [{ bucket: bucket.name, key, version, prefix: prefix as UploadEvent['prefix'], name, file, ...origin }];
  });
}

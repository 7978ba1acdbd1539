import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Upload } from '@aws-sdk/lib-storage';
import { InputError } from '../../shared/core/errors.ts';
import type { Summary } from '../../shared/results/summary.ts';
import { keys } from '../../shared/store/keys.ts';
import { bucketOf } from '../../shared/store/open.ts';
import { type RunStatus, readRun } from '../../shared/store/runs.ts';
import { createS3Client, createS3Store } from '../../shared/store/s3.ts';
import { readJson, type Store } from '../../shared/store/store.ts';
import { describeUpload, SETTINGS_METADATA } from '../../shared/store/uploads.ts';
import type { Progress } from '../../shared/text/progress.ts';

export interface CloudTraining {
  /** A path on this machine. */
  file: string;
  /** `s3://BUCKET`, the deployed stack's. */
  store: string;
  name: string;
  /** Settings without defaults, to lay over the bucket's `settings/NAME.json`. */
  settings: object;
  onProgress?(step: Progress): void;
  /** Stops the upload or the following. A run that has started goes on. */
  signal?: AbortSignal;
}

/** S3 allows 2 KB of metadata, names included. */
const MAX_METADATA_BYTES = 2000;
const POLL_MS = 1000;
/** Time for a slow notification, and for one redelivery by the queue. */
const PATIENCE_MS = 5 * 60_000;

/** A header carries only ASCII, and runs of spaces may be squeezed on the way; JSON can escape both. */
export function settingsMetadata(overrides: object, name: string): Record<string, string> {
  const json = JSON.stringify(overrides).replace(
    /[^ -~]|(?<= ) /g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  if (json.length > MAX_METADATA_BYTES) {
    throw new InputError(
      `These settings take ${json.length} bytes, and an upload can carry ${MAX_METADATA_BYTES}. Copy the settings file to ${keys.settings(name)} in the bucket, and leave out --config.`,
    );
  }
  return { [SETTINGS_METADATA]: json };
}

/** Uploads the table, which starts a run, and follows that run to its end. */
export async function trainInCloud(training: CloudTraining): Promise<Summary> {
  const { file, name, settings, onProgress, signal } = training;
  const bucket = bucketOf(training.store) as string;
  const client = createS3Client();
  const store = createS3Store(bucket, client);
  // The starter passes over hidden files.
  const key = keys.upload(name, basename(file).replace(/^[.~]+/, ''));
  const metadata = settingsMetadata(settings, name);

  onProgress?.({ phase: 'Uploading the table' });
  const upload = new Upload({
    client,
    params: { Bucket: bucket, Key: key, Body: createReadStream(file), Metadata: metadata },
  });
  signal?.addEventListener('abort', () => upload.abort());
  const { VersionId: version } = await upload.done();
  // The stack's bucket is versioned.
  const uploaded = version && (await describeUpload(client, { bucket, key, version }));
  const ended = uploaded && (await follow(store, uploaded.runId, training));
  if (!ended) throw notDeployed(store.locate(key));

  const { id, cause } = ended;
  if (cause?.kind === 'input') throw new InputError(cause.message);
  if (cause) throw new Error(`Run ${id} failed. ${cause.message}`);
  return (await readJson<Summary>(store, keys.summary(id))) as Summary;
}

/** `undefined` where the run never appears. */
async function follow(
  store: Store,
  runId: string,
  { onProgress, signal }: CloudTraining,
): Promise<RunStatus | undefined> {
  const deadline = Date.now() + PATIENCE_MS;
  while (true) {
    const status = await readRun(store, runId);
    if (status && status.state !== 'running') return status;
    if (!status && Date.now() > deadline) return undefined;
    onProgress?.(status?.step ?? { phase: 'Waiting for its turn' });
    await sleep(POLL_MS, undefined, { signal });
  }
}

function notDeployed(upload: string): InputError {
  return new InputError(
    `${upload} was uploaded, but no run started. Check that the bucket is the BucketName that "cdk deploy" printed, and the stack's dead-letter queue. If it is the wrong bucket, delete the upload.`,
  );
}

import middy from '@middy/core';
import type { SQSBatchResponse, SQSEvent } from 'aws-lambda';
import { requestRun } from '../../shared/run/request.ts';
import { readRun } from '../../shared/store/runs.ts';
import { describeUpload } from '../../shared/store/uploads.ts';
import { bucket, executionArnOf, logger, queue, s3, startExecution, store } from './deployment.ts';
import { type UploadEvent, uploadsIn } from './upload-events.ts';

/** Safe to repeat, whether the run is waiting, training or over. */
async function queueRun(event: UploadEvent): Promise<void> {
  if (event.bucket !== bucket) throw new Error(`The event is from the bucket ${event.bucket}, not from ${bucket}.`);
  const uploaded = await describeUpload(s3, event);
  if (!uploaded) return logger.warn('An upload was deleted before its run could start');
  const { runId, version, overrides } = uploaded;
  const { key, name, file, uploadedAt } = event;
  await requestRun(
    store,
    runId,
    { key, version, name, file, uploadedAt, overrides },
    { executionArn: executionArnOf(runId), progress: 'Waiting for its turn' },
  );
  if ((await readRun(store, runId))?.state === 'running') await queue.join(runId);
}

export const handler = middy(async ({ Records: messages }: SQSEvent): Promise<SQSBatchResponse> => {
  const batchItemFailures = [];
  for (const { messageId, body } of messages) {
    try {
      for (const upload of uploadsIn(body)) await queueRun(upload);
    } catch (error) {
      logger.error('Could not queue an upload', { messageId, error });
      batchItemFailures.push({ itemIdentifier: messageId });
    }
  }
  await queue.admit(startExecution);
  return { batchItemFailures };
});

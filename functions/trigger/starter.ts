import { SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import middy from '@middy/core';
import type { SQSBatchResponse, SQSEvent } from 'aws-lambda';
import { type Batch, hasEnded, openBatch } from '../../shared/batch/status.ts';
import { requestRun } from '../../shared/run/request.ts';
import { readRun } from '../../shared/store/runs.ts';
import { describeUpload, type UploadedObject } from '../../shared/store/uploads.ts';
import { bucket, logger, s3, store } from '../deployment.ts';
import { executionArnOf, queue, startExecution } from './executions.ts';
import { type UploadEvent, uploadsIn } from './upload-events.ts';

// An emulator's queues may name a host that its functions cannot reach.
const sqs = new SQSClient({ useQueueUrlAsEndpoint: false });

async function queueRun(event: UploadEvent, { runId, version, overrides }: UploadedObject): Promise<void> {
  const { key, name, file, uploadedAt, uploadedBy } = event;
  await requestRun(
    store,
    runId,
    { key, version, name, file, uploadedAt, overrides },
    { executionArn: executionArnOf(runId), progress: 'Waiting for its turn', startedBy: uploadedBy },
  );
  if ((await readRun(store, runId))?.state === 'running') await queue.join(runId);
}

async function queueBatch(event: UploadEvent, { runId: id, version, overrides }: UploadedObject): Promise<void> {
  const { key, name, file, uploadedAt } = event;
  const batch: Batch = { id, name, file, uploadedAt, key, objectVersion: version, overrides };
  if (hasEnded(await openBatch(store, batch))) return;
  const message = new SendMessageCommand({
    QueueUrl: process.env.STROKECAST_BATCHES,
    MessageBody: JSON.stringify(batch),
    // One group, so one batch at a time.
    MessageGroupId: 'batches',
    MessageDeduplicationId: id,
  });
  await sqs.send(message);
}

/** Safe to repeat, whether the file is waiting, under way or done with. */
async function queueFile(event: UploadEvent): Promise<void> {
  if (event.bucket !== bucket) throw new Error(`The event is from the bucket ${event.bucket}, not from ${bucket}.`);
  const uploaded = await describeUpload(s3, event);
  if (!uploaded) return logger.warn('A file was deleted before it could be queued');
  await (event.prefix === 'batches' ? queueBatch : queueRun)(event, uploaded);
}

export const handler = middy(async ({ Records: messages }: SQSEvent): Promise<SQSBatchResponse> => {
  const batchItemFailures = [];
  for (const { messageId, body } of messages) {
    try {
      for (const upload of uploadsIn(body)) await queueFile(upload);
    } catch (error) {
      logger.error('Could not queue a file', { messageId, error });
      batchItemFailures.push({ itemIdentifier: messageId });
    }
  }
  await queue.admit(startExecution);
  return { batchItemFailures };
});

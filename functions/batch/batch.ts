import type { Context, SQSEvent } from 'aws-lambda';
import { scoreBatch } from '../../shared/batch/score-batch.ts';
import { type BatchStatus, batchKeys } from '../../shared/batch/status.ts';
import { streamToS3 } from '../../shared/store/s3-stream.ts';
import { announce, bucket, logger, s3, store } from '../deployment.ts';
import { BATCH_ENDED } from '../events.ts';
import { publishCounts, publishMetric } from '../metrics.ts';

/** Kept back from Lambda's limit, to discard a partial file and record why. */
const CLOSING_MS = 30_000;

const writeStream = (key: string, text: AsyncIterable<string>) => streamToS3(s3, bucket, key, text);

async function report(ended: BatchStatus): Promise<void> {
  const { id: batchId, name, file, state, version, counts, scores, findings } = ended;
  const cause = ended.cause?.kind;
  const hasFindings = Boolean(findings?.length);
  const status = store.locate(batchKeys(ended).status);
  await announce(BATCH_ENDED, {
    batchId,
    name,
    file,
    state,
    version,
    counts,
    scores,
    hasFindings,
    findings,
    cause,
    status,
  });
  logger.info('Closed a batch', { batchId, state, cause, findings });
  publishMetric('Batches', 1);
  if (cause) publishMetric('FailedBatches', 1);
  if (hasFindings) publishMetric('BatchesWithFindings', 1);
  if (counts) publishCounts({ model: name, source: 'batch' }, counts, { version, batchId });
}

/** The message stays in the queue until this returns, so a crash at any point is made good by its next delivery. */
export async function handler({ Records: [{ body }] }: SQSEvent, context: Context): Promise<void> {
  const deadline = AbortSignal.timeout(Math.max(0, context.getRemainingTimeInMillis() - CLOSING_MS));
  await report(await scoreBatch({ store, writeStream, deadline }, JSON.parse(body)));
}

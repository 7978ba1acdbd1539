import { Duration } from 'aws-cdk-lib';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import { type IQueue, Queue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { createHandler, grantAnnounce, type PartProps } from './handler.ts';
import { SAFE_QUEUE } from './queues.ts';

const TIMEOUT = Duration.minutes(15);

export interface Batching {
  batches: IQueue;
  deadBatches: IQueue;
}

/**
 * Scores the files under `batches/`, one at a time. The starter gives them all one message group, and a FIFO queue
 * hands out nothing more of a group while a message of it is in use. Other ways to hold Lambda to one instance need
 * reserved concurrency, which a new account has none of.
 */
export function createBatching(parent: Construct, part: PartProps): Batching {
  const scope = new Construct(parent, 'Batching');
  const deadBatches = new Queue(scope, 'DeadLetters', { ...SAFE_QUEUE, fifo: true });
  const batches = new Queue(scope, 'Batches', {
    ...SAFE_QUEUE,
    fifo: true,
    // Lambda advises six time-outs, but every later batch waits this long behind one whose function has died.
    visibilityTimeout: TIMEOUT.plus(Duration.minutes(1)),
    deadLetterQueue: { queue: deadBatches, maxReceiveCount: 8 },
  });
  const scorer = createHandler(scope, 'Scorer', part, {
    bundle: 'trigger',
    module: 'batch',
    description: 'Scores and monitors a table of patients with the served model',
    memorySize: part.inferenceMemory,
    timeout: TIMEOUT,
    access: {
      read: ['batches/*', 'models/*', 'settings/*', 'private/*', 'scores/*/status.json'],
      write: ['scores/*/status.json', 'scores/*/monitoring.*'],
      stream: ['scores/*/risks.csv'],
    },
  });
  grantAnnounce(scorer);
  // Two is the least that Lambda allows. It is a second guard, should anything else send to the queue.
  scorer.addEventSource(new SqsEventSource(batches, { batchSize: 1, maxConcurrency: 2 }));
  return { batches, deadBatches };
}

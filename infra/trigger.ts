import { Duration, Stack } from 'aws-cdk-lib';
import { Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import type { CfnBucket, IBucket } from 'aws-cdk-lib/aws-s3';
import { type IQueue, Queue } from 'aws-cdk-lib/aws-sqs';
import type { IStateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import { createHandler, grantAnnounce, type PartProps } from './handler.ts';
import { SAFE_QUEUE } from './queues.ts';

const STARTER_TIMEOUT = Duration.seconds(30);

export interface Trigger {
  deadLetters: IQueue;
  closer: IFunction;
}

/** What starts a run or queues a batch for each file that arrives, and what closes a run. */
export function createTrigger(parent: Construct, part: PartProps, workflow: IStateMachine, batches: IQueue): Trigger {
  const scope = new Construct(parent, 'Trigger');
  const common = {
    bundle: 'trigger',
    memorySize: 512,
    environment: { STROKECAST_WORKFLOW: workflow.stateMachineArn, STROKECAST_MAX_RUNS: String(part.maxRuns ?? 1) },
  };
  const records = ['queue/*', 'work/*/request', 'runs/*/status.json', 'scores/*/status.json'];
  const starter = createHandler(scope, 'Starter', part, {
    ...common,
    module: 'starter',
    description: 'Queues each upload and batch, and starts a run if there is room',
    environment: { ...common.environment, STROKECAST_BATCHES: batches.queueUrl },
    timeout: STARTER_TIMEOUT,
    access: {
      read: ['uploads/*', 'batches/*', 'settings/*', ...records, 'runs/*/progress.json'],
      write: records,
    },
  });
  const closer = createHandler(scope, 'Closer', part, {
    ...common,
    module: 'closer',
    description: 'Records and announces the end of a run, and starts the next',
    timeout: Duration.minutes(2),
    access: {
      read: ['queue/*', 'runs/*/status.json', 'runs/*/progress.json'],
      write: ['queue/turns/*', 'runs/*/status.json'],
      remove: ['queue/tickets/*', 'work/*'],
    },
  });
  workflow.grantStartExecution(starter);
  workflow.grantStartExecution(closer);
  workflow.grantExecution(closer, 'states:DescribeExecution');
  grantAnnounce(closer);
  batches.grant(starter, 'sqs:SendMessage');

  const deadLetters = new Queue(scope, 'DeadLetters', SAFE_QUEUE);
  const uploads = new Queue(scope, 'Uploads', {
    ...SAFE_QUEUE,
    // Lambda asks for six time-outs, to leave room for its own retries when throttled.
    visibilityTimeout: Duration.seconds(6 * STARTER_TIMEOUT.toSeconds()),
    deadLetterQueue: { queue: deadLetters, maxReceiveCount: 8 },
  });
  notifyOfUploads(part.bucket, uploads);
  // Two at once is the least that Lambda allows.
  starter.addEventSource(new SqsEventSource(uploads, { maxConcurrency: 2, reportBatchItemFailures: true }));

  new Rule(scope, 'ExecutionEnded', {
    eventPattern: {
      source: ['aws.states'],
      detailType: ['Step Functions Execution Status Change'],
      detail: { stateMachineArn: [workflow.stateMachineArn], status: ['SUCCEEDED', 'FAILED', 'TIMED_OUT', 'ABORTED'] },
    },
    targets: [new LambdaFunction(closer)],
  });
  // Those events are best effort, and a lost one would hold up every later upload.
  new Rule(scope, 'Sweep', { schedule: Schedule.rate(Duration.minutes(5)), targets: [new LambdaFunction(closer)] });
  return { deadLetters, closer };
}

/** Set on the bucket itself: `addEventNotification` would add a Lambda that can change any bucket's notifications. */
function notifyOfUploads(bucket: IBucket, queue: Queue): void {
  const { policyDependable } = queue.addToResourcePolicy(
    new PolicyStatement({
      principals: [new ServicePrincipal('s3.amazonaws.com')],
      actions: ['sqs:SendMessage'],
      resources: [queue.queueArn],
      // Naming the bucket would be a cycle, since S3 tests this policy as the bucket is made. The starter checks it.
      conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(queue).account } },
    }),
  );
  const resource = bucket.node.defaultChild as CfnBucket;
  if (policyDependable) resource.node.addDependency(policyDependable);
  resource.notificationConfiguration = {
    queueConfigurations: ['uploads/', 'batches/'].map((prefix) => ({
      event: 's3:ObjectCreated:*',
      queue: queue.queueArn,
      filter: { s3Key: { rules: [{ name: 'prefix', value: prefix }] } },
    })),
  };
}

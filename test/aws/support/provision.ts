import { EventBridgeClient, PutRuleCommand, PutTargetsCommand } from '@aws-sdk/client-eventbridge';
import {
  CreateBucketCommand,
  PutBucketNotificationConfigurationCommand,
  PutBucketVersioningCommand,
} from '@aws-sdk/client-s3';
import { CreateStateMachineCommand, SFNClient } from '@aws-sdk/client-sfn';
import {
  CreateQueueCommand,
  DeleteMessageCommand,
  GetQueueAttributesCommand,
  ReceiveMessageCommand,
  SQSClient,
} from '@aws-sdk/client-sqs';
import { createS3Client } from '../../../shared/store/s3.ts';

/** Calls `consume` with each batch of a queue's messages until `signal` aborts. It gives the IDs that failed, if any. */
export async function poll(queueUrl, signal, consume, batchSize = 10) {
  const sqs = new SQSClient();
  const receive = new ReceiveMessageCommand({
    QueueUrl: queueUrl,
    MaxNumberOfMessages: batchSize,
    WaitTimeSeconds: 20,
  });
  try {
    while (!signal.aborted) {
      const { Messages = [] } = await sqs.send(receive, { abortSignal: signal });
      const failed = (Messages.length > 0 && (await consume(Messages))) || [];
      for (const { MessageId, ReceiptHandle } of Messages) {
        if (!failed.includes(MessageId))
          await sqs.send(new DeleteMessageCommand({ QueueUrl: queueUrl, ReceiptHandle }));
      }
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/** Calls `hear` with each event on the default bus that matches the pattern, by way of a rule and a queue. */
export async function subscribe(name, pattern, signal, hear) {
  const [sqs, events] = [new SQSClient(), new EventBridgeClient()];
  const { QueueUrl } = await sqs.send(new CreateQueueCommand({ QueueName: name }));
  const { Attributes } = await sqs.send(new GetQueueAttributesCommand({ QueueUrl, AttributeNames: ['QueueArn'] }));
  await events.send(new PutRuleCommand({ Name: name, EventPattern: JSON.stringify(pattern) }));
  await events.send(new PutTargetsCommand({ Rule: name, Targets: [{ Id: 'queue', Arn: Attributes.QueueArn }] }));
  poll(QueueUrl, signal, (messages) => {
    for (const { Body } of messages) hear(JSON.parse(Body));
  });
}

/** `cdk deploy` does not work against moto, so the template's queues, bucket and workflow are made with the SDK. */
export async function provision(template) {
  const [s3, sqs] = [createS3Client(), new SQSClient()];
  const queueUrls = new Map();
  for (const { queueName, arn, VisibilityTimeout = 30, RedrivePolicy, FifoQueue } of template.ofType('SQS::Queue')) {
    const Attributes = {
      VisibilityTimeout: String(VisibilityTimeout),
      RedrivePolicy: JSON.stringify(RedrivePolicy),
      FifoQueue: FifoQueue?.toString(),
    };
    queueUrls.set(arn, (await sqs.send(new CreateQueueCommand({ QueueName: queueName, Attributes }))).QueueUrl);
  }

  const Bucket = template.outputs.BucketName.Value;
  const { VersioningConfiguration, NotificationConfiguration } = template
    .ofType('S3::Bucket')
    .find(({ ref }) => ref === Bucket);
  const QueueConfigurations = NotificationConfiguration.QueueConfigurations.map(({ Event, Queue, Filter }) => ({
    Events: [Event],
    QueueArn: Queue,
    Filter: { Key: { FilterRules: Filter.S3Key.Rules } },
  }));
  await s3.send(new CreateBucketCommand({ Bucket }));
  await s3.send(new PutBucketVersioningCommand({ Bucket, VersioningConfiguration }));
  await s3.send(
    new PutBucketNotificationConfigurationCommand({ Bucket, NotificationConfiguration: { QueueConfigurations } }),
  );

  const [{ id, DefinitionString, RoleArn }] = template.ofType('StepFunctions::StateMachine');
  await new SFNClient().send(
    new CreateStateMachineCommand({ name: id, definition: DefinitionString, roleArn: RoleArn }),
  );
  return { bucket: Bucket, queueUrls };
}

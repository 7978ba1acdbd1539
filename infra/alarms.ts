import { Stack } from 'aws-cdk-lib';
import { Alarm, type Metric, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { type ITopic, Topic } from 'aws-cdk-lib/aws-sns';
import { Construct } from 'constructs';
import { ownMetric, type Watched } from './watched.ts';

/** Not encrypted: CloudWatch cannot use the key that SNS manages, and an alarm holds no patient's data. */
function createTopic(scope: Construct): ITopic {
  const topic = new Topic(scope, 'Topic', { enforceSSL: true });
  // Requiring TLS replaces the default policy, which is what lets CloudWatch publish.
  topic.addToResourcePolicy(
    new PolicyStatement({
      principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
      actions: ['sns:Publish'],
      resources: [topic.topicArn],
      conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(scope).account } },
    }),
  );
  return topic;
}

/** Gives the topic that hears of the alarms. */
export function createAlarms(parent: Construct, watched: Watched, givenTopic?: ITopic): ITopic {
  const scope = new Construct(parent, 'Alarms');
  const topic = givenTopic ?? createTopic(scope);
  const alarm = (id: string, metric: Metric, alarmDescription: string, evaluationPeriods = 1): void =>
    new Alarm(scope, id, {
      metric,
      alarmDescription,
      threshold: 1,
      evaluationPeriods,
      treatMissingData: TreatMissingData.NOT_BREACHING,
    }).addAlarmAction(new SnsAction(topic));

  const { workflow, deadLetters, closer, api, inference, deadBatches } = watched;
  const seeRuns = '"strokecast runs --store s3://BUCKET" gives the cause.';
  alarm('FailedRuns', workflow.metricFailed(), `A run failed. ${seeRuns}`);
  alarm('TimedOutRuns', workflow.metricTimedOut(), `A run passed its time limit. ${seeRuns}`);
  alarm('StoppedRuns', workflow.metricAborted(), 'Someone stopped a run. Upload the file again to restart it.');
  alarm(
    'DeadLetters',
    deadLetters.metricApproximateNumberOfMessagesVisible(),
    "A file could not be queued. Read the starter's log, then redrive the dead-letter queue.",
  );
  alarm('CloserErrors', closer.metricErrors(), "Runs are not being closed, so uploads wait. Read the closer's log.", 2);
  alarm(
    'ServerErrors',
    api.metricServerError(),
    "The API answered 5xx. Read integrationError in its access log, or else the inference function's log.",
  );
  alarm(
    'Throttles',
    inference.metricThrottles(),
    "Lambda turned the API's callers away. Raise the account's concurrency quota, or lower maxRuns or concurrency.",
  );
  alarm(
    'FailedBatches',
    ownMetric(watched, 'FailedBatches'),
    'A batch could not be scored. Its status.json under scores/ gives the cause.',
  );
  alarm(
    'BatchFindings',
    ownMetric(watched, 'BatchesWithFindings'),
    'Monitoring found a change that matters in a batch. Read its monitoring.html under scores/.',
  );
  alarm(
    'DeadBatches',
    deadBatches.metricApproximateNumberOfMessagesVisible(),
    "A batch could not be closed. Read the batch function's log, then redrive its dead-letter queue.",
  );
  return topic;
}

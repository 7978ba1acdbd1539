import { Duration, Stack } from 'aws-cdk-lib';
import type { RestApi } from 'aws-cdk-lib/aws-apigateway';
import { Alarm, type IMetric, MathExpression, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { type ITopic, Topic } from 'aws-cdk-lib/aws-sns';
import type { IStateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import type { Trigger } from './trigger.ts';

interface Watched extends Trigger {
  workflow: IStateMachine;
  api: RestApi;
}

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
  const alarm = (id: string, metric: IMetric, alarmDescription: string, evaluationPeriods = 1): void =>
    new Alarm(scope, id, {
      metric,
      alarmDescription,
      threshold: 1,
      evaluationPeriods,
      treatMissingData: TreatMissingData.NOT_BREACHING,
    }).addAlarmAction(new SnsAction(topic));

  const { workflow, deadLetters, closer, api } = watched;
  const failedRuns = new MathExpression({
    expression: 'FILL(failed, 0) + FILL(timedOut, 0) + FILL(aborted, 0)',
    usingMetrics: {
      failed: workflow.metricFailed(),
      timedOut: workflow.metricTimedOut(),
      aborted: workflow.metricAborted(),
    },
    period: Duration.minutes(5),
  });
  alarm('FailedRuns', failedRuns, 'A run failed. "strokecast runs --store s3://BUCKET" gives the cause.');
  alarm(
    'DeadLetters',
    deadLetters.metricApproximateNumberOfMessagesVisible(),
    "An upload could not be queued. Read the starter's log, then redrive the dead-letter queue.",
  );
  alarm('CloserErrors', closer.metricErrors(), "Runs are not being closed, so uploads wait. Read the closer's log.", 2);
  alarm('ServerErrors', api.metricServerError(), "The API answered 5xx. Read the inference function's log.");
  return topic;
}

import { type App, CfnOutput, Stack, Tags, Validations } from 'aws-cdk-lib';
import { UserPool } from 'aws-cdk-lib/aws-cognito';
import { Key } from 'aws-cdk-lib/aws-kms';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import { AwsSolutionsChecks } from 'cdk-nag';
import { readContext } from './context.ts';
import { Strokecast } from './strokecast.ts';

/** The construct in a stack of its own, with the options that `cdk deploy -c NAME=VALUE` gives. */
export function addStack(app: App): Stack {
  const { stackName, alarmEmail, tags, userPoolId, encryptionKey, alarmTopic: topicArn, ...plain } = readContext(app);
  const stack = new Stack(app, stackName, {
    description: 'strokecast: an upload trains a clinical risk model, and an API serves it',
  });
  const { bucket, api, alarmTopic, dashboard } = new Strokecast(stack, 'Default', {
    ...plain,
    userPool: userPoolId ? UserPool.fromUserPoolId(stack, 'UserPool', userPoolId) : undefined,
    encryptionKey: encryptionKey ? Key.fromKeyArn(stack, 'Key', encryptionKey) : undefined,
    alarmTopic: topicArn ? Topic.fromTopicArn(stack, 'AlarmTopic', topicArn) : undefined,
  });
  if (alarmEmail) alarmTopic.addSubscription(new EmailSubscription(alarmEmail));
  // A dashboard's tags are newer than cfn-lint's schema.
  const tagging = { excludeResourceTypes: ['AWS::CloudWatch::Dashboard'] };
  for (const [key, value] of tags) Tags.of(stack).add(key, value, tagging);

  new CfnOutput(stack, 'BucketName', { value: bucket.bucketName });
  new CfnOutput(stack, 'ApiUrl', { value: api.url });
  new CfnOutput(stack, 'AlarmTopicArn', { value: alarmTopic.topicArn });
  new CfnOutput(stack, 'DashboardName', { value: dashboard.dashboardName });
  // The CDK makes each function depend on its role, which cfn-lint finds redundant.
  stack.addMetadata('cfn-lint', { config: { ignore_checks: ['W3005'] } });
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  return stack;
}

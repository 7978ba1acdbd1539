import { type App, CfnOutput, Stack, Validations } from 'aws-cdk-lib';
import { UserPool } from 'aws-cdk-lib/aws-cognito';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import { AwsSolutionsChecks } from 'cdk-nag';
import { Strokecast } from './strokecast.ts';

/** The construct in a stack of its own, with the options that `cdk deploy -c NAME=VALUE` can give. */
export function addStack(app: App): Stack {
  const option = (name: string): string | undefined => app.node.tryGetContext(name)?.toString();
  const count = (name: string): number | undefined => (option(name) ? Number(option(name)) : undefined);
  const stack = new Stack(app, option('stackName') ?? 'Strokecast', {
    description: 'strokecast: an upload trains a clinical risk model, and an API serves it',
  });

  const userPoolId = option('userPoolId');
  const { bucket, api, alarmTopic } = new Strokecast(stack, 'Default', {
    userPool: userPoolId ? UserPool.fromUserPoolId(stack, 'UserPool', userPoolId) : undefined,
    maxRuns: count('maxRuns'),
    concurrency: count('concurrency'),
    trainingMemory: count('trainingMemory'),
    apiLoggingRole: option('apiLoggingRole') !== 'false',
  });
  const alarmEmail = option('alarmEmail');
  if (alarmEmail) alarmTopic.addSubscription(new EmailSubscription(alarmEmail));

  new CfnOutput(stack, 'BucketName', { value: bucket.bucketName });
  new CfnOutput(stack, 'ApiUrl', { value: api.url });
  new CfnOutput(stack, 'AlarmTopicArn', { value: alarmTopic.topicArn });
  // The CDK makes each function depend on its role, which cfn-lint finds redundant.
  stack.addMetadata('cfn-lint', { config: { ignore_checks: ['W3005'] } });
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  return stack;
}

import type { RestApi } from 'aws-cdk-lib/aws-apigateway';
import { type OnEventOptions, Rule } from 'aws-cdk-lib/aws-events';
import { Grant, type IGrantable } from 'aws-cdk-lib/aws-iam';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { IStateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import { RUN_ENDED } from '../functions/trigger/run-ended.ts';
import { createAlarms } from './alarms.ts';
import { createApi } from './api.ts';
import { createBucket, WORK_LIFETIME } from './bucket.ts';
import type { StrokecastProps } from './options.ts';
import { createTraining } from './training.ts';
import { createTrigger } from './trigger.ts';

/** An inline Map runs no more items at once than this. */
const MAX_CONCURRENCY = 40;

function checkProps({ maxRuns = 1, concurrency = 1, runTimeout, scopes, userPool }: StrokecastProps): void {
  if (!(Number.isInteger(maxRuns) && maxRuns >= 1)) {
    throw new Error(`maxRuns is ${maxRuns}. Give a whole number, 1 or more.`);
  }
  if (!(Number.isInteger(concurrency) && concurrency >= 1 && concurrency <= MAX_CONCURRENCY)) {
    throw new Error(`concurrency is ${concurrency}. Give a whole number from 1 to ${MAX_CONCURRENCY}.`);
  }
  if (runTimeout && runTimeout.toSeconds() > WORK_LIFETIME.toSeconds()) {
    throw new Error(`runTimeout can be at most ${WORK_LIFETIME.toHumanString()}, when a run's scratch data expires.`);
  }
  if (scopes && !userPool) throw new Error('scopes need a userPool. Give one, or leave them out to use IAM.');
}

/** A bucket whose uploads train risk models, and an API that serves them. */
export class Strokecast extends Construct {
  /** Copy a table to `uploads/NAME/` in it to train model NAME. It outlives the stack. */
  readonly bucket: IBucket;
  readonly api: RestApi;
  readonly workflow: IStateMachine;
  readonly alarmTopic: ITopic;

  constructor(scope: Construct, id: string, props: StrokecastProps = {}) {
    super(scope, id);
    checkProps(props);
    // An importing app may lack this flag, and would then grant log delivery by an ACL.
    this.node.setContext('@aws-cdk/aws-s3:serverAccessLogsUseBucketPolicy', true);
    this.bucket = createBucket(this, props);
    const part = { ...props, bucket: this.bucket };
    this.workflow = createTraining(this, part);
    const trigger = createTrigger(this, part, this.workflow);
    this.api = createApi(this, part);
    this.alarmTopic = createAlarms(this, { ...trigger, workflow: this.workflow, api: this.api }, props.alarmTopic);
  }

  /** Lets an application call the API with IAM credentials. */
  grantCall(grantee: IGrantable): Grant {
    const routes = this.api.arnForExecuteApi('*', '/*', this.api.deploymentStage.stageName);
    return Grant.addToPrincipal({ grantee, actions: ['execute-api:Invoke'], resourceArns: [routes] });
  }

  /** A rule that fires when a run of this construct ends, however it ends. */
  onRunEnded(id: string, { target, ...options }: OnEventOptions = {}): Rule {
    const rule = new Rule(this, id, options);
    rule.addEventPattern({
      source: [RUN_ENDED.source],
      detailType: [RUN_ENDED.detailType],
      detail: { bucket: [this.bucket.bucketName] },
    });
    rule.addTarget(target);
    return rule;
  }
}

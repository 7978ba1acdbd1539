import { Annotations, Names, Token } from 'aws-cdk-lib';
import type { RestApi } from 'aws-cdk-lib/aws-apigateway';
import type { Dashboard } from 'aws-cdk-lib/aws-cloudwatch';
import { type OnEventOptions, Rule } from 'aws-cdk-lib/aws-events';
import { Grant, type IGrantable } from 'aws-cdk-lib/aws-iam';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { IStateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import { BATCH_ENDED, EVENT_SOURCE, RUN_ENDED } from '../functions/events.ts';
import { checkModelName } from '../shared/store/names.ts';
import { createAlarms } from './alarms.ts';
import { createApi } from './api.ts';
import { createBatching } from './batching.ts';
import { createBucket, WORK_LIFETIME } from './bucket.ts';
import { createDashboard } from './dashboard.ts';
import type { StrokecastProps } from './options.ts';
import { createTraining } from './training.ts';
import { createTrigger } from './trigger.ts';

/** An inline Map runs no more items at once than this. */
const MAX_CONCURRENCY = 40;
const MAX_SERVICE_NAME = 64;
const ONE_VCPU_MB = 1769;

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

/** Whole paths: a wildcard would also match a longer name, or a path that climbs out of this one. */
function routesOf(modelName: string): string[][] {
  const model = `/v1/models/${Token.isUnresolved(modelName) ? modelName : checkModelName(modelName)}`;
  return [
    ['POST', `${model}/predictions`],
    ['GET', model],
    ['GET', `${model}/report`],
  ];
}

/** A bucket whose uploads train risk models, and an API that serves them. */
export class Strokecast extends Construct {
  /** Copy a table to `uploads/NAME/` in it to train model NAME, or to `batches/NAME/` to score it. It outlives the stack. */
  readonly bucket: IBucket;
  readonly api: RestApi;
  readonly workflow: IStateMachine;
  readonly alarmTopic: ITopic;
  readonly dashboard: Dashboard;
  private readonly takesTokens: boolean;

  constructor(scope: Construct, id: string, props: StrokecastProps = {}) {
    super(scope, id);
    checkProps(props);
    // An importing app may lack this flag, and would then grant log delivery by an ACL.
    this.node.setContext('@aws-cdk/aws-s3:serverAccessLogsUseBucketPolicy', true);
    this.bucket = createBucket(this, props);
    const serviceName = Names.uniqueResourceName(this, {
      maxLength: MAX_SERVICE_NAME,
      separator: '-',
      allowedSpecialCharacters: '-',
    });
    const part = { ...props, bucket: this.bucket, serviceName, inferenceMemory: props.inferenceMemory ?? ONE_VCPU_MB };
    this.workflow = createTraining(this, part);
    const batching = createBatching(this, part);
    const trigger = createTrigger(this, part, this.workflow, batching.batches);
    const serving = createApi(this, part);
    this.api = serving.api;
    this.takesTokens = props.userPool !== undefined;

    const watched = { ...trigger, ...batching, ...serving, workflow: this.workflow, serviceName };
    this.alarmTopic = createAlarms(this, watched, props.alarmTopic);
    this.dashboard = createDashboard(this, watched);
  }

  /** Lets an application call the API with IAM credentials: every route, or only those of one model. */
  grantCall(grantee: IGrantable, modelName?: string): Grant {
    if (this.takesTokens) {
      Annotations.of(this).addWarningV2(
        'strokecast:grantCallWithUserPool',
        "grantCall has no effect with a userPool: each of the pool's users can call every model.",
      );
    }
    const routes = modelName === undefined ? [['*', '/*']] : routesOf(modelName);
    const { stageName } = this.api.deploymentStage;
    const resourceArns = routes.map(([method, path]) => this.api.arnForExecuteApi(method, path, stageName));
    return Grant.addToPrincipal({ grantee, actions: ['execute-api:Invoke'], resourceArns });
  }

  /** A rule that fires when a run of this construct ends, however it ends. */
  onRunEnded(id: string, options?: OnEventOptions): Rule {
    return this.onEvent(RUN_ENDED, id, options);
  }

  /** A rule that fires when a batch of this construct ends, however it ends. */
  onBatchEnded(id: string, options?: OnEventOptions): Rule {
    return this.onEvent(BATCH_ENDED, id, options);
  }

  private onEvent(detailType: string, id: string, { target, ...options }: OnEventOptions = {}): Rule {
    const rule = new Rule(this, id, options);
    rule.addEventPattern({
      source: [EVENT_SOURCE],
      detailType: [detailType],
      detail: { bucket: [this.bucket.bucketName] },
    });
    rule.addTarget(target);
    return rule;
  }
}

import { Duration } from 'aws-cdk-lib';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import * as sfn from 'aws-cdk-lib/aws-stepfunctions';
import { LambdaInvoke } from 'aws-cdk-lib/aws-stepfunctions-tasks';
import type { Construct } from 'constructs';
import type { Stage } from '../shared/run/stages.ts';

export interface WorkflowOptions {
  functionFor(stage: Stage): IFunction;
  /** How many items of a Map run at once. Default: 4, since a new account may run only 10 Lambdas. */
  concurrency?: number;
}

/** Where a task's result goes in the state. Without a path, it becomes the state. */
type Result = { resultPath?: string };

const { JsonPath } = sfn;
/** A little above Lambda's own limit, which should be the one that ends a task. */
const TASK_TIMEOUT = Duration.minutes(16);

function backOff(errors: string[], maxAttempts: number): sfn.RetryProps {
  const delays = { interval: Duration.seconds(2), backoffRate: 2, maxDelay: Duration.minutes(2) };
  return { errors, maxAttempts, ...delays, jitterStrategy: sfn.JitterType.FULL };
}

/** The first match decides. */
const RETRIES: sfn.RetryProps[] = [
  // The same task would be refused, or run out of time or memory, again.
  { errors: ['InputError', 'Sandbox.Timedout', 'States.Timeout', 'Runtime.OutOfMemory'], maxAttempts: 0 },
  // Together these outlast a full-length task of another run that holds the account's last Lambda.
  backOff(['Lambda.TooManyRequestsException'], 30),
  backOff(
    [
      'Lambda.ServiceException',
      'Lambda.AWSLambdaException',
      'Lambda.SdkClientException',
      'Lambda.ClientExecutionTimeoutException',
    ],
    6,
  ),
  backOff([sfn.Errors.ALL], 3),
];

/**
 * The one workflow, for AWS and for the local runner, which reads its rendering in workflow.asl.json.
 * Its input is `{ runId }`, and its state never holds more than that and numbers.
 */
export function defineWorkflow(scope: Construct, { functionFor, concurrency = 4 }: WorkflowOptions): sfn.IChainable {
  /** `paths` picks the event's fields from the state. */
  function task(
    stage: Stage,
    paths: Record<string, string>,
    result: Result = { resultPath: JsonPath.DISCARD },
  ): LambdaInvoke {
    const invoke = new LambdaInvoke(scope, stage, {
      lambdaFunction: functionFor(stage),
      payload: sfn.TaskInput.fromObject(pick(paths)),
      payloadResponseOnly: true,
      ...result,
      taskTimeout: sfn.Timeout.duration(TASK_TIMEOUT),
      retryOnServiceExceptions: false,
    });
    for (const retry of RETRIES) invoke.addRetry(retry);
    return invoke;
  }

  /** Runs the stages in turn on each item, which they get as the field `item`. */
  function forEach(name: string, itemsPath: string, item: string, stages: Stage[], paths = {}): sfn.Map {
    const itemSelector = pick({ ...paths, [item]: '$$.Map.Item.Value' });
    const fields = Object.fromEntries(Object.keys(itemSelector).map((field) => [field, `$.${field}`]));
    const [first, ...rest] = stages.map((stage) => task(stage, fields));
    const props = { itemsPath, itemSelector, maxConcurrency: concurrency, resultPath: JsonPath.DISCARD };
    return new sfn.Map(scope, name, props).itemProcessor(
      rest.reduce((chain, next) => chain.next(next), sfn.Chain.start(first)),
    );
  }

  const preprocess = task('preprocess', {}, {});
  const prepare = forEach('prepare each fold', '$.folds', 'fold', ['prepare', 'resample']);
  const step = task('step', { round: '$.search.next' }, { resultPath: '$.search' });
  const score = forEach('score each batch', '$.search.batches', 'batch', ['fitness'], { round: '$.search.round' });
  const train = forEach('train each member', '$.search.members', 'member', ['train']);
  const combine = forEach('combine each fold', '$.folds', 'fold', ['combine']);
  const [evaluate, report, promote] = (['evaluate', 'report', 'promote'] as const).map((stage) => task(stage, {}));

  const failed = new sfn.Fail(scope, 'failed', { error: 'RunFailed', cause: "The run's status.json has the cause." });
  const recordFailure = task('record-failure', { failure: '$.failure' }).next(failed);
  for (const state of [preprocess, prepare, step, score, train, combine, evaluate, report, promote]) {
    state.addCatch(recordFailure, { resultPath: '$.failure' });
  }

  const selected = new sfn.Choice(scope, 'columns selected?')
    .when(sfn.Condition.booleanEquals('$.search.finished', false), score.next(step))
    .otherwise(train.next(combine).next(evaluate).next(report).next(promote));
  return preprocess.next(prepare).next(step).next(selected);
}

function pick(paths: Record<string, string>): Record<string, string> {
  const entries = Object.entries({ runId: '$.runId', ...paths });
  return Object.fromEntries(entries.map(([field, path]) => [field, JsonPath.stringAt(path)]));
}

import { Metric } from 'aws-cdk-lib/aws-cloudwatch';
import type { IStateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { NAMESPACE, type StackMetric } from '../functions/metric-names.ts';
import type { Serving } from './api.ts';
import type { Batching } from './batching.ts';
import type { Trigger } from './trigger.ts';

/** The parts of the stack that the alarms and the dashboard look at. */
export interface Watched extends Trigger, Batching, Serving {
  workflow: IStateMachine;
  serviceName: string;
}

/** A metric that the functions write to their logs, from which CloudWatch takes it. */
export function ownMetric({ serviceName }: Watched, metricName: StackMetric): Metric {
  return new Metric({ namespace: NAMESPACE, metricName, dimensionsMap: { service: serviceName }, statistic: 'Sum' });
}

import { Duration } from 'aws-cdk-lib';
import { Dashboard, GraphWidget, type IMetric, SearchExpression } from 'aws-cdk-lib/aws-cloudwatch';
import type { Construct } from 'constructs';
import { MODEL_METRICS, NAMESPACE } from '../functions/metric-names.ts';
import { ownMetric, type Watched } from './watched.ts';

const graph = (title: string, left: IMetric[]): GraphWidget =>
  new GraphWidget({ title, left, width: 8, leftYAxis: { min: 0 } });

/** Models are made after the stack is, so their lines are searched for. */
function byModel({ serviceName }: Watched, metricName: string): IMetric {
  const terms = `{${NAMESPACE},service,model,source} service="${serviceName}" MetricName="${metricName}"`;
  return new SearchExpression({
    expression: `SEARCH('${terms}', 'Sum')`,
    // biome-ignore lint/suspicious/noTemplateCurlyInString: CloudWatch fills these in.
    label: "${PROP('Dim.model')} (${PROP('Dim.source')})",
  });
}

export function createDashboard(scope: Construct, watched: Watched): Dashboard {
  const { api, inference, workflow, batches } = watched;
  const widgets = [
    graph('Requests', [
      api.metricCount({ label: 'All' }),
      api.metricClientError({ label: '4xx, with those over the rate limit' }),
      api.metricServerError({ label: '5xx' }),
    ]),
    graph(
      'Latency',
      ['p50', 'p99'].map((statistic) => api.metricLatency({ statistic, label: statistic })),
    ),
    graph('Throttles', [inference.metricThrottles({ label: 'Calls that Lambda turned away' })]),
    graph('Runs', [
      workflow.metricSucceeded({ label: 'Succeeded' }),
      workflow.metricFailed({ label: 'Failed' }),
      workflow.metricTimedOut({ label: 'Timed out' }),
      workflow.metricAborted({ label: 'Stopped' }),
    ]),
    graph('Batches', [
      ownMetric(watched, 'Batches').with({ label: 'Ended' }),
      ownMetric(watched, 'FailedBatches').with({ label: 'Failed' }),
      ownMetric(watched, 'BatchesWithFindings').with({ label: 'With findings' }),
    ]),
    graph('Queue age, in seconds', [
      ownMetric(watched, 'RunQueueAge').with({ label: 'Oldest waiting run', statistic: 'Maximum' }),
      batches.metricApproximateAgeOfOldestMessage({ label: 'Oldest batch' }),
    ]),
    ...Object.values(MODEL_METRICS).map((metricName) =>
      graph(`${metricName}, by model`, [byModel(watched, metricName)]),
    ),
  ];
  return new Dashboard(scope, 'Dashboard', { widgets: [widgets], defaultInterval: Duration.days(1) });
}

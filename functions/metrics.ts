import { Metrics, MetricUnit } from '@aws-lambda-powertools/metrics';
import type { PredictionCounts } from '../shared/drift/counts.ts';
import { MODEL_METRICS, NAMESPACE, type StackMetric } from './metric-names.ts';

/** Each publication is one line of the function's log, from which CloudWatch takes the metrics. */
const metrics = new Metrics({ namespace: NAMESPACE });

export function publishMetric(name: StackMetric, value: number, unit: 'Count' | 'Seconds' = 'Count'): void {
  metrics.addMetric(name, unit, value).publishStoredMetrics();
}

/** `facts` can be searched for in the log, and make no metric. */
export function publishCounts(
  dimensions: { model: string; source: 'api' | 'batch' },
  counts: PredictionCounts,
  facts: Record<string, string | number | undefined>,
): void {
  for (const [name, value] of Object.entries(dimensions)) metrics.addDimension(name, value);
  for (const [name, value] of Object.entries(facts)) metrics.addMetadata(name, value as string);
  for (const [count, name] of Object.entries(MODEL_METRICS)) {
    metrics.addMetric(name, MetricUnit.Count, counts[count as keyof PredictionCounts]);
  }
  metrics.publishStoredMetrics();
}

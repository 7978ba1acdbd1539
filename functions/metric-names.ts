import type { PredictionCounts } from '../shared/drift/counts.ts';

// What the functions publish and the stack's alarms and dashboard read. Every metric has the dimension `service`.

export const NAMESPACE = 'Strokecast';

export type StackMetric = 'Batches' | 'FailedBatches' | 'BatchesWithFindings' | 'RunQueueAge';

/** Counts of patients, which also have the dimensions `model` and `source`. */
export const MODEL_METRICS: Record<keyof PredictionCounts, string> = {
  scored: 'Scored',
  flagged: 'Flagged',
  refused: 'Refused',
  imputed: 'Imputed',
  outOfRange: 'OutOfRange',
};

/** A warning, or a reason for holding a model back. The message says what to do. */
export interface Notice {
  code: string;
  message: string;
  /** The columns that it is about. */
  columns?: string[];
}

/** An estimate with its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export const METRIC_NAMES = [
  'auc',
  'averagePrecision',
  'brier',
  'calibrationSlope',
  'observedToExpected',
  'accuracy',
  'precision',
  'recall',
  'specificity',
  'f1',
] as const;

export type MetricName = (typeof METRIC_NAMES)[number];
export type Metrics = Record<MetricName, Estimate>;

/** How a file was read. */
export interface DataSummary {
  rows: number;
  events: number;
  target: string;
  positive: string;
  /** The outcome's other value. */
  negative: string;
  /** The column that says which rows are one patient's, where rows repeat or the user named it. */
  group: string | null;
  /** The column that `predict` copies to its output. */
  identifier: string | null;
  predictors: { name: string; kind: 'number' | 'category'; missing: number }[];
  excluded: { name: string; reason: string }[];
}

/** What `train --json` prints and `runs/ID/summary.json` holds. */
export interface Summary {
  runId: string;
  name: string;
  data: DataSummary;
  selected: string[];
  threshold: number;
  metrics: Metrics;
  /** Plain logistic regression on the same folds. */
  logistic: Metrics;
  warnings: Notice[];
  version: string;
  promoted: boolean;
  heldBack: Notice[];
  /** What differs from the version that was served before. */
  changes: Notice[];
  paths: { model: string; report: string };
}

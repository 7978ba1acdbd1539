/** A warning, or a reason for holding a model back. The message says what to do. */
export interface Notice {
  code: string;
  message: string;
  /** The columns that it is about. */
  columns?: string[];
  /** Where a setting would settle it: what the user has to decide, and the choices. */
  question?: string;
  answers?: Answer[];
}

/** One way to settle a notice. Its settings are merged into the user's: lists are added to. */
export interface Answer {
  label: string;
  settings: Record<string, unknown>;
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
/** There is no slope where all risks are equal, and no precision where nobody is flagged. */
type MayBeAbsent = 'calibrationSlope' | 'precision';
export type Metrics = Record<Exclude<MetricName, MayBeAbsent>, Estimate> & Partial<Record<MayBeAbsent, Estimate>>;

/** How a file was read. */
export interface DataSummary {
  rows: number;
  events: number;
  target: string;
  positive: string;
  /** The outcome's other value; with follow-up, the commonest one that means censored. */
  negative: string;
  /** The column that says which rows are one patient's, where rows repeat or the user named it. */
  group: string | null;
  /** The column that `predict` copies to its output. */
  identifier: string | null;
  /** With `--time`: the column, and how many rows had ended in each way by the horizon. */
  followUp?: { time: string; horizon: number; events: number; competing: number; censored: number };
  /** With `--time`: the outcome's values that rule the event out. */
  competing?: string[];
  /** The columns given as `--site` and `--date`. */
  site?: string;
  date?: string;
  predictors: { name: string; kind: 'number' | 'category'; missing: number }[];
  excluded: { name: string; reason: string }[];
}

/** Figures beyond the pooled ones, each present where its option was given. */
export interface Comparisons {
  /** `metrics` is `null` for a site with too few events or non-events to be measured. */
  sites?: { name: string; rows: number; events: number; metrics: Metrics | null }[];
  /** The patients from the date `from` on, scored by a model of the earlier ones. `metrics` as for a site. */
  temporal?: { from: string; rows: number; metrics: Metrics | null };
  /** On the `rows` that have an existing score. `difference` is the model's AUC less the score's, paired. */
  baseline?: { name: string; rows: number; metrics: Metrics; difference: Estimate };
}

/** What `train --json` prints and `runs/ID/summary.json` holds. */
export interface Summary extends Comparisons {
  runId: string;
  name: string;
  data: DataSummary;
  /** The predictors that the model takes. Release 0.1.0 did not list them. */
  fields?: string[];
  selected: string[];
  threshold: number;
  metrics: Metrics;
  /** Plain logistic regression on the same folds. */
  logistic: Metrics;
  warnings: Notice[];
  version: string;
  /** For a recalibrated version, the one that it came from. */
  parent?: string;
  promoted: boolean;
  heldBack: Notice[];
  /** What differs from the version that was served before. */
  changes: Notice[];
  paths: { model: string; report: string };
}

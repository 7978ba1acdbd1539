import type { Line } from '../core/line.ts';
import type { PredictionCounts } from '../drift/counts.ts';
import type { Comparisons, DataSummary, Estimate, Metrics, Notice, Summary } from '../results/summary.ts';

interface CheckSummary {
  name: string;
  version: string;
  threshold: number;
  /** The conclusion, in one sentence. */
  verdict: string;
  warnings: Notice[];
}

/** What `validate --json` prints, apart from the paths. With shared patients, the comparisons are of the others. */
export interface ValidationSummary extends CheckSummary, Comparisons {
  data: DataSummary;
  /** Of all rows. */
  metrics: Metrics;
  /** `metrics` are those of the rows that match no training patient, where some do and enough do not. */
  overlap: { checked: boolean; rows: number; metrics: Metrics | null };
}

/** What `monitor --json` prints, apart from the paths. */
export interface MonitorSummary extends CheckSummary {
  /** Whether there is a finding. */
  changed: boolean;
  /** The warnings that matter. */
  findings: Notice[];
  rows: number;
  counts: PredictionCounts;
  /** `null` where nobody could be scored. The model's own `flagged` is unknown for format 1. */
  risk: { mean: number; flagged: number; expected: { mean: number; flagged: number | null } } | null;
  /** Each input's effect on the risk in log-odds, of its values and of its gaps, largest first. */
  shifts: { name: string; effect: number; gapEffect: number; matters: boolean }[];
  /** Where the table has outcomes. */
  metrics: Metrics | null;
}

/** What `recalibrate --json` prints. */
export interface RecalibrationSummary
  extends CheckSummary,
    Pick<Summary, 'promoted' | 'heldBack' | 'changes' | 'paths'> {
  parent: string;
  /** Of the rows that were used. */
  data: DataSummary;
  /** The new log-odds are the intercept plus the slope times the old ones. */
  line: Line;
  /** The parent's figures on these patients. */
  before: Metrics;
  /** The new version's, cross-validated. */
  metrics: Metrics;
  /** How much lower the Brier score is than before, paired. */
  brierGain: Estimate;
}

export interface ReportPaths {
  report: string;
  /** Every figure of the report, as JSON. */
  figures: string;
}

/** What nested cross-validation found. Every array has one entry per cohort row, from a model that never saw it. */
export interface HeldOut {
  /** The outer fold that held each row out. */
  folds: Uint8Array;
  risk: Float64Array;
  /** Whether the risk reached the threshold that its own fold had set. */
  flagged: Uint8Array;
  /** Further passes of the whole cross-validation, each on new folds. Empty where they would cost too much. */
  repeats?: Verdicts[];
  /** With `--date`: the latest `rows`, from the day `from` on, as a model of the earlier ones scored them. */
  temporal?: { from: number; rows: Int32Array; risk: Float64Array; flagged: Uint8Array };
  /** Plain logistic regression on the same folds, with a threshold set in the same way. */
  logistic: { risk: Float64Array; flagged: Uint8Array };
  /** The stacker alone, before the vote. */
  stack: Float64Array;
  members: HeldOutMember[];
  /** One member with and without a stage. The scores rank patients but are not calibrated. */
  stages: { stage: 'resampling' | 'selection'; member: string; with: Float64Array; without: Float64Array }[];
  /** One per outer fold, then the served model's. */
  selections: Selection[];
}

export type Verdicts = Pick<HeldOut, 'folds' | 'risk' | 'flagged'>;

export interface HeldOutMember {
  name: string;
  label: string;
  rows: 'oversampled' | 'real';
  columns: 'selected' | 'all';
  risk: Float64Array;
  /** Its share of the served stack, from 0 to 1. */
  weight: number;
}

export interface Selection {
  selected: string[];
  /** The best cost so far after each round; empty for a selector that has no rounds. */
  convergence: number[];
  masksScored: number;
}

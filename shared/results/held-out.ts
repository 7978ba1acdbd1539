/** One entry per cohort row, from a model that never saw it. */
export interface Verdicts {
  /** The outer fold that held each row out. */
  folds: Uint8Array;
  risk: Float64Array;
  /** Whether the risk reached the threshold that its own fold had set. */
  flagged: Uint8Array;
}

/** One pass of nested cross-validation. */
export interface Pass extends Verdicts {
  /** Plain logistic regression on the same folds, with a threshold set in the same way. */
  logistic: Verdicts;
  /** The stacker alone, before the vote. */
  stack: Float64Array;
  members: HeldOutMember[];
}

/** The first pass, and all else that testing found. */
export interface HeldOut extends Pass {
  /** Further passes, each on new folds. Empty where they would cost too much. */
  repeats?: Pass[];
  /** With `--date`: the latest `rows`, from the day `from` on, as a model of the earlier ones scored them. */
  temporal?: { from: number; rows: Int32Array; risk: Float64Array; flagged: Uint8Array };
  /** One member with and without a stage. Both have that member's calibration, so `without` only ranks patients. */
  stages: { stage: 'resampling' | 'selection'; member: string; with: Float64Array; without: Float64Array }[];
  /** One per outer fold of the first pass, then the served model's. */
  selections: Selection[];
}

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

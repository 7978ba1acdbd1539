import type { ThresholdRule } from '../ensemble/threshold.ts';

/** Rounded quantiles, none of them within ten patients of an end. */
export interface Quantiles {
  shares: number[];
  values: number[];
}

/** Aggregates of one input over a table. `missing`, `outOfRange` and `shares` (one per level) are fractions. */
export interface FieldProfile {
  missing: number;
  mean?: number;
  deviation?: number;
  shares?: number[];
  /** A model of format 1 has neither of these. */
  quantiles?: Quantiles;
  outOfRange?: number;
}

/** What monitoring expects of further patients: that they are like those whose outcomes last set the model's risks. */
export interface Reference {
  patients: number;
  events: number;
  /** Of risks that were given without sight of the patient's own outcome. */
  risk: FieldProfile;
  flagged: number;
  /** How the threshold was set, so that a recalibration sets it in the same way. */
  rule?: ThresholdRule;
  /** One per field, for a recalibrated model. Otherwise the model's own profile holds. */
  inputs?: FieldProfile[];
}

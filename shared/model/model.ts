import type { Field } from '../core/cohort.ts';
import type { Line } from '../core/line.ts';
import type { Matrix } from '../core/matrix.ts';
import type { Ensemble } from '../ensemble/ensemble.ts';
import type { Preparation } from '../prepare/preparation.ts';
import type { Metrics } from '../results/summary.ts';
import type { Gaps } from './gaps/blank.ts';
import type { Uncertainty } from './intervals/uncertainty.ts';
import type { FieldProfile, Reference } from './profile.ts';

/** What training makes. It is data, never code, and holds no patient's row. */
export interface TrainedModel {
  /** The model format, which decides how cells are read and scored. */
  format: number;
  /** For a recalibrated model, the version that it came from. */
  parent?: string;
  outcome: {
    target: string;
    positive: string;
    negative: string;
    /** What is predicted and over what period, where settings say. */
    meaning: string | null;
    period: string | null;
    /** For a risk within a period: the follow-up column, the horizon in its unit, and the competing values. */
    followUp?: { time: string; horizon: number; competing: string[] };
  };
  /** The training table's identifier column, which `predict` copies to its output. */
  identifier: string | null;
  /** What a caller must send. */
  fields: Field[];
  selected: string[];
  threshold: number;
  training: { rows: number; events: number };
  /** Prepared features of a few equally weighted groups of patients, each an average of at least 10. */
  background: Matrix;
  /** One per field, so that another cohort can be compared with this one. */
  profile?: FieldProfile[];
  /** What monitoring expects of further patients. */
  reference?: Reference;
  preparation: Preparation;
  ensemble: Ensemble;
  /** From format 2: what missing values might be, and how well the cohort pins a risk down. */
  gaps?: Gaps;
  uncertainty?: Uncertainty;
  /** Adjusts the final log-odds to other patients than those of training. */
  recalibration?: Line;
}

/** A trained model with its nested figures. The version is a hash of everything else. */
export interface Model extends TrainedModel {
  version: string;
  metrics: Metrics;
}

/** What a model says of some patients. Each array has one entry per patient. */
export interface Assessment {
  risk: Float64Array;
  /** The ends of a 95% interval. `null` from a model of format 1. */
  low: Float64Array | null;
  high: Float64Array | null;
  /** The patient's missing fields, as indices, whose value could put the risk on either side of the threshold. */
  flagHangsOn: (readonly number[])[];
}

/** Scores patients. Pure and synchronous: a patient's risk does not depend on the others in the batch. */
export interface Scorer {
  /** Patients in the layout of `Cohort.columns`, one array per field of the model, to risks. */
  risks(columns: ArrayLike<number>[]): Float64Array;
  /** The same risks, with what is uncertain about them. */
  assess(columns: ArrayLike<number>[]): Assessment;
  /** Encodes and scales, with one likely value in place of each missing one. */
  prepare(columns: ArrayLike<number>[]): Matrix;
  /** One patient's prepared row, and what each missing field adds to that row's risk by being averaged over. */
  prepareOne(values: Float64Array): { features: Float32Array; additions: Float64Array };
  /** The risks of complete rows: members, stack, vote and calibration. */
  risksOfFeatures(features: Matrix): Float64Array;
  /** For each field, its features in a prepared row. */
  featuresOfField: number[][];
}

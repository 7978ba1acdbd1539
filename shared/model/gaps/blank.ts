import type { Matrix } from '../../core/matrix.ts';

/** What a model knows of the values that missing fields might have. */
export interface Gaps {
  /** One per field. `null` leaves the field's means in place. */
  blanks: (Blank | null)[];
  /** One per feature: 1 or -1 where it has a declared direction, and otherwise 0. */
  directions: Int8Array;
}

/** What one field might be where it is missing: one of a few states, each an average of at least 10 patients. */
export interface Blank {
  /** The features that its value sets. */
  features: Int32Array;
  /** One row of those features per state. */
  states: Matrix;
  /** Each state's share of the patients. */
  shares: Float64Array;
  /** Each state's normal score, rising: by value for a single feature, and otherwise by effect. */
  positions: Float64Array;
  /** What each state adds to the log-odds, on average over patients. */
  effects: Float64Array;
  /** The variance of what those averages miss for one patient. */
  interaction: number;
  /** Each state's block. Within a block the averages hold for every patient, so scoring one state is enough. */
  blocks: Uint8Array;
  /** Features of other fields that tell of the position, and their means. */
  sources: Int32Array;
  sourceMeans: Float64Array;
  /** Of the sources and then the position, row after row: the upper triangle. */
  covariance: Float64Array;
  /** For a single feature, how far it moves with the position. Otherwise 0. */
  loading: number;
}

/** The variance in log-odds that the field leaves open when nothing else is known. */
export function varianceOf({
  shares,
  effects,
  interaction,
}: Pick<Blank, 'shares' | 'effects' | 'interaction'>): number {
  return effects.reduce((total, effect, state) => total + shares[state] * effect * effect, interaction);
}

import type { Matrix } from '../../core/matrix.ts';
import type { Series } from '../coalitions.ts';

/** A patient and one reference. */
export interface Pair {
  /** Two prepared rows: the reference, then the patient. */
  rows: Matrix;
  featuresOfField: number[][];
  fieldOfFeature: Int32Array;
}

/**
 * Writes one member's score for each coalition into `scores`, which are zeros. Slow work is returned as steps to be
 * run, so that its caller can pause between them.
 */
export type Game = (series: Series, scores: Float64Array) => Iterable<void> | undefined;

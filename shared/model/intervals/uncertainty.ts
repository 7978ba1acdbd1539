import type { Matrix } from '../../core/matrix.ts';

/** One column of a regression: a feature, its distance from a knot, or its product with a partner. */
export interface Term {
  kind: 'line' | 'bend' | 'product';
  feature: number;
  /** Where the feature is measured from. */
  knot: number;
  /** For a product; otherwise the feature again. */
  partner: number;
  partnerKnot: number;
  /** The term's mean, which is taken off. */
  centre: number;
}

/** A Bayesian logistic regression beside the ensemble. It gives no risk: it says how well the cohort pins one down. */
export interface Uncertainty {
  terms: Term[];
  intercept: number;
  interceptVariance: number;
  coefficients: Float64Array;
  root: Root;
  /** The features that are in a product. */
  interacting: number[];
}

/** A sparse matrix, row after row. Its product with a patient's terms has their variance as its squared length. */
export interface Root {
  /** Where each row ends. */
  ends: Int32Array;
  terms: Int32Array;
  values: Float64Array;
}

export function termAt(term: Term, values: Float32Array, start: number): number {
  const away = values[start + term.feature] - term.knot;
  if (term.kind === 'line') return away - term.centre;
  if (term.kind === 'bend') return Math.abs(away) - term.centre;
  return away * (values[start + term.partner] - term.partnerKnot) - term.centre;
}

function varianceAt({ ends, terms, values }: Root, point: number[]): number {
  let variance = 0;
  for (let row = 0, at = 0; row < ends.length; row++) {
    let along = 0;
    for (const end = ends[row]; at < end; at++) along += values[at] * point[terms[at]];
    variance += along * along;
  }
  return variance;
}

/**
 * These factors were set by simulation. On a small cohort the ensemble's tuning adds error that the regression does
 * not have, and on a large one the ensemble is the smoother of the two. What both miss grows with their distance.
 */
const VARIANCE_FACTOR = { floor: 0.6, perError: 2 };
const DISAGREEMENT_FACTOR = 2.4;

/** For each row, the expected squared error of the ensemble's log-odds: the regression's variance, plus their distance. */
export function squaredErrors(uncertainty: Uncertainty, x: Matrix, logOdds: Float64Array): Float64Array {
  const { terms, intercept, interceptVariance, coefficients, root } = uncertainty;
  const varianceFactor = VARIANCE_FACTOR.floor + VARIANCE_FACTOR.perError * Math.sqrt(interceptVariance);
  const errors = new Float64Array(x.rows);
  const point = new Array<number>(terms.length).fill(0);
  for (let row = 0; row < x.rows; row++) {
    let disagreement = intercept - logOdds[row];
    for (let term = 0; term < terms.length; term++) {
      point[term] = termAt(terms[term], x.values, row * x.width);
      disagreement += coefficients[term] * point[term];
    }
    const variance = interceptVariance + varianceAt(root, point);
    errors[row] = varianceFactor * variance + DISAGREEMENT_FACTOR * disagreement * disagreement;
  }
  return errors;
}

/** How steeply the regression's products rise with one feature of a row. */
export function interactingSlope(
  { terms, coefficients }: Uncertainty,
  feature: number,
  values: Float32Array,
  start: number,
): number {
  let slope = 0;
  for (let place = 0; place < terms.length; place++) {
    const term = terms[place];
    if (term.kind !== 'product') continue;
    if (term.feature === feature) slope += coefficients[place] * (values[start + term.partner] - term.partnerKnot);
    if (term.partner === feature) slope += coefficients[place] * (values[start + term.feature] - term.knot);
  }
  return slope;
}

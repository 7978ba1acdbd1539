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
  /** For the first `dense` terms, a lower triangle whose product with them has their variance as its squared length. */
  root: Float64Array;
  dense: number;
  /** One per term. The later terms are taken as independent. */
  variances: Float64Array;
}

export function termAt(term: Term, values: Float32Array, start: number): number {
  const away = values[start + term.feature] - term.knot;
  if (term.kind === 'line') return away - term.centre;
  if (term.kind === 'bend') return Math.abs(away) - term.centre;
  return away * (values[start + term.partner] - term.partnerKnot) - term.centre;
}

/** `dense` is a multiple of this, with zeros for padding. */
export const TERMS_AT_ONCE = 4;

/** The squared length of `root` times `point`. Four of its rows are taken at once, to share each load of the point. */
function denseVariance({ root, dense }: Uncertainty, point: number[]): number {
  let variance = 0;
  for (let term = 0; term < dense; term += TERMS_AT_ONCE) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let earlier = 0, at = term * dense; earlier < term + TERMS_AT_ONCE; earlier++, at++) {
      const value = point[earlier];
      a += root[at] * value;
      b += root[at + dense] * value;
      c += root[at + 2 * dense] * value;
      d += root[at + 3 * dense] * value;
    }
    variance += a * a + b * b + c * c + d * d;
  }
  return variance;
}

/** For each row, the expected squared error of the ensemble's log-odds: the regression's variance, plus their distance. */
export function squaredErrors(uncertainty: Uncertainty, x: Matrix, logOdds: Float64Array): Float64Array {
  const { terms, intercept, interceptVariance, coefficients, dense, variances } = uncertainty;
  const errors = new Float64Array(x.rows);
  const point = new Array<number>(Math.max(dense, terms.length)).fill(0);
  for (let row = 0; row < x.rows; row++) {
    let disagreement = intercept - logOdds[row];
    for (let term = 0; term < terms.length; term++) {
      point[term] = termAt(terms[term], x.values, row * x.width);
      disagreement += coefficients[term] * point[term];
    }
    let variance = interceptVariance + denseVariance(uncertainty, point);
    for (let term = dense; term < terms.length; term++) variance += variances[term] * point[term] * point[term];
    errors[row] = variance + disagreement * disagreement;
  }
  return errors;
}

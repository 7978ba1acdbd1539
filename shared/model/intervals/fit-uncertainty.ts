import type { Column, Dataset } from '../../core/dataset.ts';
import { type Matrix, matrixRows } from '../../core/matrix.ts';
import { logit, mean, range, sum, take } from '../../core/numbers.ts';
import { createRandom, sampleRows } from '../../core/random.ts';
import { type Target, targetRows } from '../../core/target.ts';
import { padded } from '../../kernels/kernels.ts';
import { inverseRoot } from '../../learners/linear/inverse-root.ts';
import { signsOf, solveLinear } from '../../learners/linear/solver.ts';
import { withoutFewApart } from '../fit-crowd.ts';
import { chooseTerms, type Sort, type SortedTerm } from './fit-terms.ts';
import { TERMS_AT_ONCE, termAt, type Uncertainty } from './uncertainty.ts';

const MAX_DENSE_TERMS = 48;
/** Beyond this many cells the regression sees a sample, and the intervals stay as wide as that sample's. */
const MAX_CELLS = 4_000_000;
const MIN_ROWS = 10_000;
/** What a coefficient's spread is thought to be before the cohort has spoken. It counts as one coefficient. */
const PRIOR_SPREADS: Record<Sort, number> = {
  number: 0.5,
  flag: 0.5,
  bend: 0.1,
  product: 0.1,
};
const ROUNDS = 4;

/**
 * How many independent patients a unit of weight is worth: the sandwich estimate for the mean. It is 1 for one row a
 * patient, and less with censoring weights or with rows that repeat a patient's outcome.
 */
function worthOf({ outcome, weight }: Target, groups: Int32Array, risks: Float64Array): number {
  const ofPatient = new Map<number, number>();
  let byRow = 0;
  for (let row = 0; row < groups.length; row++) {
    const residual = outcome[row] - risks[row];
    byRow += weight[row] * residual * residual;
    ofPatient.set(groups[row], (ofPatient.get(groups[row]) ?? 0) + weight[row] * residual);
  }
  const byPatient = sum([...ofPatient.values()].map((residual) => residual * residual));
  return Math.min(1, byRow / byPatient);
}

/** The columns for the solver: ones, then each term. Terms are centred, in place, so that none overlaps the ones. */
function designOf(
  terms: SortedTerm[],
  x: Matrix,
  curvatures: Float64Array,
): { whole: Float32Array; ofTerm: Float32Array[] } {
  const length = padded(x.rows);
  const whole = new Float32Array((terms.length + 1) * length).fill(1, 0, x.rows);
  const ofTerm = terms.map((term, place) => {
    const column = whole.subarray((place + 1) * length, (place + 1) * length + x.rows);
    for (let row = 0; row < x.rows; row++) column[row] = termAt(term, x.values, row * x.width);
    term.centre = mean(column, curvatures) || 0;
    for (let row = 0; row < x.rows; row++) column[row] -= term.centre;
    return column;
  });
  return { whole, ofTerm };
}

/** The information in the rows: among the first `dense` terms as a lower triangle, and for each term alone. */
function informationOf(
  columns: Float32Array[],
  curvatures: Float64Array,
  curvaturesAmong: Float64Array,
  dense: number,
): Record<'among' | 'alone', Float64Array> {
  const product = (a: Float32Array, b: Float32Array, weights: Float64Array): number => {
    let total = 0;
    for (let row = 0; row < a.length; row++) total += weights[row] * a[row] * b[row];
    return total;
  };
  const among = new Float64Array(dense * dense);
  for (let term = 0; term < Math.min(dense, columns.length); term++) {
    for (let earlier = 0; earlier <= term; earlier++)
      among[term * dense + earlier] = product(columns[term], columns[earlier], curvaturesAmong);
  }
  return { among, alone: Float64Array.from(columns, (column) => product(column, column, curvatures)) };
}

/** Laplace's approximation to the posterior. */
function posteriorOf(
  { among, alone }: Record<'among' | 'alone', Float64Array>,
  penalties: Float64Array,
  dense: number,
): Pick<Uncertainty, 'root' | 'variances'> {
  const precision = among.slice();
  for (let term = 0; term < dense; term++) precision[term * dense + term] += penalties[term] ?? 1;
  const root = inverseRoot(precision, dense);
  const variances = alone.map((information, term) => (term < dense ? 0 : 1 / (information + penalties[term])));
  for (let at = 0; at < root.length; at++) if (at % dense < variances.length) variances[at % dense] += root[at] ** 2;
  return { root, variances };
}

/** MacKay's update: a sort's variance is its coefficients' squares over the number that the data determine. */
function nextPenalties(
  terms: SortedTerm[],
  penalties: Float64Array,
  fit: Pick<Uncertainty, 'coefficients' | 'variances'>,
): Float64Array {
  const totals = Object.fromEntries(
    Object.entries(PRIOR_SPREADS).map(([sort, spread]) => [sort, { squares: spread ** 2, determined: 1 }]),
  );
  terms.forEach(({ sort }, term) => {
    totals[sort].squares += fit.coefficients[term] ** 2;
    totals[sort].determined += 1 - penalties[term] * fit.variances[term];
  });
  return Float64Array.from(terms, ({ sort }) => totals[sort].determined / totals[sort].squares);
}

/**
 * `columns` are the model's, strongest first. `risks` are held-out risks of the dataset's own rows, to whose log-odds
 * the model adds `offset`.
 */
export function fitUncertainty(data: Dataset, columns: Column[], risks: Float64Array, offset: number): Uncertainty {
  const most = Math.max(MIN_ROWS, Math.floor(MAX_CELLS / (data.x.width + MAX_DENSE_TERMS)));
  const rows = sampleRows(range(data.groups.length), most, createRandom(0, 'uncertainty'));
  const x = matrixRows(data.expected ?? data.x, rows);
  const [target, ownRisks] = [targetRows(data, rows), take(risks, rows)];
  const crowd = { x, groups: take(data.groups, rows) };
  const worth = worthOf(target, crowd.groups, ownRisks);
  const weight = target.weight.map((value) => value * worth);
  const curvatures = ownRisks.map((risk, row) => weight[row] * risk * (1 - risk));

  const terms = chooseTerms(columns, crowd);
  const dense = Math.min(TERMS_AT_ONCE * Math.ceil(terms.length / TERMS_AT_ONCE), MAX_DENSE_TERMS);
  const denseFeatures = new Set(terms.slice(0, dense).map(({ feature }) => feature));
  const ofDense = columns.filter(({ features }) => features.some((feature) => denseFeatures.has(feature)));
  const curvaturesAmong = withoutFewApart(crowd, ofDense, curvatures);
  const { whole, ofTerm } = designOf(terms, x, curvaturesAmong);
  const information = informationOf(ofTerm, curvatures, curvaturesAmong, dense);
  const problem = { loss: 'logistic' as const, columns: whole, signs: signsOf({ ...target, weight }) };

  let penalties: Float64Array = Float64Array.from(terms, ({ sort }) => 1 / PRIOR_SPREADS[sort] ** 2);
  let solution: Float64Array = new Float64Array(terms.length + 1).fill(logit(mean(ownRisks)), 0, 1);
  const refit = (): Pick<Uncertainty, 'coefficients' | 'root' | 'variances'> => {
    solution = solveLinear({ ...problem, penalties: Float64Array.of(0, ...penalties) }, solution);
    return { coefficients: solution.slice(1), ...posteriorOf(information, penalties, dense) };
  };
  for (let round = 0; round < ROUNDS; round++) penalties = nextPenalties(terms, penalties, refit());
  const fit = refit();
  const stored = terms.map(({ sort: _, ...term }) => term);
  return { ...fit, terms: stored, dense, intercept: solution[0] + offset, interceptVariance: 1 / sum(curvatures) };
}

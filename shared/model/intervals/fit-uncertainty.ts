import type { Column, Dataset } from '../../core/dataset.ts';
import { type Matrix, matrixRows } from '../../core/matrix.ts';
import { logit, mean, range, sum, take } from '../../core/numbers.ts';
import { createRandom, sampleRows } from '../../core/random.ts';
import { type Target, targetRows } from '../../core/target.ts';
import { padded } from '../../kernels/kernels.ts';
import { signsOf, solveLinear } from '../../learners/linear/solver.ts';
import { withoutFewApart } from '../fit-crowd.ts';
import { informationOf, type Posterior, posteriorOf, sparseRoot } from './fit-posterior.ts';
import { chooseTerms, type Sort, type SortedTerm } from './fit-terms.ts';
import { termAt, type Uncertainty } from './uncertainty.ts';

const MAX_DENSE_TERMS = 48;
/** Beyond this many cells the regression sees a sample, and the intervals stay as wide as that sample's. */
const MAX_CELLS = 4_000_000;
const MIN_ROWS = 10_000;
/** What a coefficient's spread is thought to be before the cohort has spoken. It counts as one coefficient. */
const PRIOR_SPREADS: Record<Sort, number> = {
  number: 0.5,
  rare: 0.1,
  flag: 0.5,
  bend: 0.1,
  product: 0.1,
};
const ROUNDS = 4;

type Fit = Posterior & Pick<Uncertainty, 'coefficients'>;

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

/** MacKay's update: a sort's variance is its coefficients' squares over the number that the data determine. */
function nextPenalties(terms: SortedTerm[], penalties: Float64Array, fit: Fit): Float64Array {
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
  const crowd = { x, groups: take(data.groups, rows), weight: target.weight };
  const worth = worthOf(target, crowd.groups, ownRisks);
  const weight = target.weight.map((value) => value * worth);
  const curvatures = ownRisks.map((risk, row) => weight[row] * risk * (1 - risk));

  const terms = chooseTerms(columns, crowd);
  const dense = Math.min(terms.length, MAX_DENSE_TERMS);
  const denseFeatures = new Set(terms.slice(0, dense).map(({ feature }) => feature));
  const ofDense = columns.filter(({ features }) => features.some((feature) => denseFeatures.has(feature)));
  const curvaturesAmong = withoutFewApart(crowd, ofDense, curvatures);
  const { whole, ofTerm } = designOf(terms, x, curvaturesAmong);
  const information = informationOf(ofTerm, curvatures, curvaturesAmong, dense);
  const problem = { loss: 'logistic' as const, columns: whole, signs: signsOf({ ...target, weight }) };

  let penalties: Float64Array = Float64Array.from(terms, ({ sort }) => 1 / PRIOR_SPREADS[sort] ** 2);
  let solution: Float64Array = new Float64Array(terms.length + 1).fill(logit(mean(ownRisks)), 0, 1);
  const refit = (): Fit => {
    solution = solveLinear({ ...problem, penalties: Float64Array.of(0, ...penalties) }, solution);
    return { coefficients: solution.slice(1), ...posteriorOf(information, penalties) };
  };
  for (let round = 0; round < ROUNDS; round++) penalties = nextPenalties(terms, penalties, refit());
  const fit = refit();
  const products = terms.filter(({ kind }) => kind === 'product');
  return {
    terms: terms.map(({ sort: _, ...term }) => term),
    intercept: solution[0] + offset,
    interceptVariance: 1 / sum(curvatures),
    coefficients: fit.coefficients,
    root: sparseRoot(information, fit),
    interacting: [...new Set(products.flatMap(({ feature, partner }) => [feature, partner]))],
  };
}

import { logit, mean, sigmoid, standardDeviation, sum } from '../core/numbers.ts';
import type { Target } from '../core/target.ts';
import { addScaled, inner } from '../core/vectors.ts';

// A normal prior that draws each weight towards its member's prior share. Members agree closely, so without it a small
// cohort would hand all the weight to whichever was luckiest, or was flattered by the selection of its columns.
const PRIOR_PRECISION = 40;
// Selection has seen every inner fold's outcomes, which flatters the members that follow it.
const EVIDENCE = { real: 0.5, resampled: 3 };
const MAX_NEWTON_STEPS = 30;
const SWEEPS = 300;

export interface Stacked {
  logOdds: Float64Array;
  priorWeight?: number;
  /** Whether it learned from resampled rows and selected columns. */
  isResampled?: boolean;
}

/** What each unit of weight costs a member that has no prior share: so many standard errors of what it adds. */
function tollsOf({ weight }: Target, members: Stacked[], shares: number[]): number[] {
  const prior = weight.map((_, row) =>
    members.reduce((total, { logOdds }, at) => total + shares[at] * logOdds[row], 0),
  );
  const information = prior.map((logOdds, row) => weight[row] * sigmoid(logOdds) * sigmoid(-logOdds));
  return members.map(({ logOdds, isResampled }, at) => {
    if (shares[at] > 0) return 0;
    const added = standardDeviation(
      logOdds.map((value, row) => value - prior[row]),
      information,
    );
    return (isResampled ? EVIDENCE.resampled : EVIDENCE.real) * added * Math.sqrt(sum(information));
  });
}

/** Of the log loss, by the columns' weights. The Hessian has its lower triangle. */
function derivativesAt(
  weights: number[],
  columns: Float64Array[],
  { outcome, weight }: Target,
): { gradient: number[]; hessian: number[][] } {
  const [margins, slopes, curves, curved] = [0, 1, 2, 3].map(() => new Float64Array(outcome.length));
  for (const [at, column] of columns.entries()) addScaled(margins, weights[at], column);
  for (let row = 0; row < outcome.length; row++) {
    const risk = sigmoid(margins[row]);
    slopes[row] = weight[row] * (risk - outcome[row]);
    curves[row] = weight[row] * risk * (1 - risk);
  }
  const hessian = columns.map((column, at) => {
    for (let row = 0; row < column.length; row++) curved[row] = curves[row] * column[row];
    return columns.slice(0, at + 1).map((other) => inner(curved, other));
  });
  return { gradient: columns.map((column) => inner(slopes, column)), hessian };
}

/** Logistic regression on the members' log-odds, with no weight below 0. */
export function fitStacker(target: Target, members: Stacked[]): { intercept: number; weights: number[] } {
  const { outcome, weight: rowWeights } = target;
  const logOdds = members.map((member) => member.logOdds);
  const priors = members.map(({ priorWeight = 0 }) => priorWeight);
  const shares = priors.map((prior) => (sum(priors) > 0 ? prior / sum(priors) : 1 / priors.length));
  const tolls = tollsOf(target, members, shares);
  // Centred columns keep the intercept apart from the weights, which coordinate descent needs.
  const centres = logOdds.map((column) => mean(column, rowWeights));
  const columns = [
    new Float64Array(outcome.length).fill(1),
    ...logOdds.map((column, member) => column.map((value) => value - centres[member])),
  ];
  const size = columns.length;
  const weights = [logOdds.length ? mean(centres) : logit(mean(outcome, rowWeights)), ...shares];
  for (let step = 0; step < MAX_NEWTON_STEPS; step++) {
    const { gradient, hessian } = derivativesAt(weights, columns, target);
    for (const [member, share] of shares.entries()) {
      gradient[member + 1] += PRIOR_PRECISION * (weights[member + 1] - share) + tolls[member];
      hessian[member + 1][member + 1] += PRIOR_PRECISION;
    }
    hessian[0][0] += 1e-9;
    // The Newton step, kept to non-negative weights.
    const move = weights.map(() => 0);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (let a = 0; a < size; a++) {
        let slope = gradient[a];
        for (let b = 0; b < size; b++) slope += hessian[Math.max(a, b)][Math.min(a, b)] * move[b];
        move[a] = Math.max(move[a] - slope / hessian[a][a], a ? -weights[a] : Number.NEGATIVE_INFINITY);
      }
    }
    const largest = Math.max(...move.map(Math.abs));
    for (let a = 0; a < size; a++) weights[a] += move[a] * Math.min(1, 1 / largest);
    if (largest < 1e-3) break;
  }
  const [level, ...slopes] = weights;
  return {
    intercept: slopes.reduce((total, slope, member) => total - slope * centres[member], level),
    weights: slopes,
  };
}

import { logit, mean } from './numbers.ts';
import { quickExp } from './quick-exp.ts';

/** Log-odds = intercept + slope × score. */
export interface Line {
  intercept: number;
  slope: number;
}

export interface LineOptions {
  /** How much each row counts. */
  weights?: ArrayLike<number>;
  /** A normal prior on the slope, which keeps it finite where the classes separate. */
  prior?: { slope: number; precision: number };
  start?: Line;
}

const MAX_STEPS = 50;

/** Logistic regression of the outcome on one score, by Newton's method: Platt scaling, and the calibration slope. */
export function fitLine(outcome: ArrayLike<number>, scores: ArrayLike<number>, options: LineOptions = {}): Line {
  const { weights, prior = { slope: 0, precision: 0 } } = options;
  let { intercept, slope } = options.start ?? { intercept: logit(mean(outcome, weights)), slope: 0 };
  for (let step = 0; step < MAX_STEPS; step++) {
    let [gradient0, gradient1] = [0, prior.precision * (prior.slope - slope)];
    let [hessian00, hessian01, hessian11] = [1e-9, 0, prior.precision + 1e-9];
    let [count, scoreSum, squareSum] = [0, 0, 0];
    for (let row = 0; row < outcome.length; row++) {
      const weight = weights ? weights[row] : 1;
      if (weight === 0) continue;
      const score = scores[row];
      const risk = 1 / (1 + quickExp(-intercept - slope * score));
      const residual = weight * (outcome[row] - risk);
      const variance = weight * risk * (1 - risk);
      gradient0 += residual;
      gradient1 += residual * score;
      hessian00 += variance;
      hessian01 += variance * score;
      hessian11 += variance * score * score;
      count += weight;
      scoreSum += weight * score;
      squareSum += weight * score * score;
    }
    const determinant = hessian00 * hessian11 - hessian01 * hessian01;
    if (!(determinant > 0)) break;
    const move0 = (hessian11 * gradient0 - hessian01 * gradient1) / determinant;
    const move1 = (hessian00 * gradient1 - hessian01 * gradient0) / determinant;
    // Newton's method overshoots far from the answer, so a step may shift the log-odds by only so much.
    const shift = Math.sqrt(
      Math.abs(move0 * move0 + (2 * move0 * move1 * scoreSum + move1 * move1 * squareSum) / count),
    );
    const damping = Math.min(1, 1.5 / shift);
    intercept += damping * move0;
    slope += damping * move1;
    // Convergence is quadratic: the step after this one would be below 1e-8.
    if (shift < 1e-4) break;
  }
  return { intercept, slope };
}

import { fitLine, type Line } from '../core/line.ts';
import { logLoss } from '../core/metrics.ts';
import { logit, mean, standardDeviation, sum } from '../core/numbers.ts';
import { eventRate, type Target } from '../core/target.ts';
import { calibrated } from './ensemble.ts';

/** Platt scaling. A score that points the wrong way is noise, and gets the event rate. */
export function calibrate(target: Target, scores: Float64Array, start?: Line): Line {
  const spread = standardDeviation(scores);
  const flat = { intercept: logit(eventRate(target)), slope: 0 };
  if (!(spread > 1e-9)) return flat;
  // Most scores are near to log-odds already, so this start saves steps.
  const slope = Math.min(1, 1 / spread);
  const guess = { intercept: flat.intercept - slope * mean(scores), slope };
  // The prior is faint: it only keeps the slope finite where the score separates the classes.
  const prior = { slope: 0, precision: 0.05 * spread ** 2 };
  const line = fitLine(target.outcome, scores, { weights: target.weight, start: start ?? guess, prior });
  return line.slope > 0 ? line : flat;
}

/** The negative log-likelihood of scores under a calibration. */
export function calibratedLoss({ outcome, weight }: Target, scores: Float64Array, line: Line): number {
  return (
    sum(weight) *
    logLoss(
      outcome,
      scores.map((score) => calibrated(line, score)),
      weight,
    )
  );
}

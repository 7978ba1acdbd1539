import { fitLine, type Line } from '../core/line.ts';
import { logit, mean, sigmoid, standardDeviation, sum } from '../core/numbers.ts';
import { classWeights, type Target } from '../core/target.ts';
import { countEvents, zOfEvents } from '../drift/event-rate.ts';
import { type ThresholdRule, thresholdBy } from '../ensemble/threshold.ts';

/** With fewer of either outcome, a slope or a threshold would be mostly noise. */
const MIN_EVENTS = 50;
/** The ranking must stay as it is. */
const MIN_SLOPE = 0.1;
/** A change is believed only beyond this squared z, and then less the nearer it is to that. */
const SQUARED_Z_OF_DOUBT = 2;
const NEWTON_STEPS = 30;

/** Local patients with the risks that a model gives them. */
export interface Local extends Target {
  risk: Float64Array;
  rowsPerPatient: number;
}

export const NO_CHANGE: Line = { intercept: 0, slope: 1 };

export function adjusted({ intercept, slope }: Line, risk: number): number {
  return sigmoid(intercept + slope * logit(risk));
}

/** Breiman's non-negative garrote: a change that could be chance becomes none, and a clear one stays nearly whole. */
function shrunk(change: number, z: number): number {
  return change * Math.max(0, 1 - SQUARED_Z_OF_DOUBT / z ** 2);
}

function patientsWith({ outcome, weight, rowsPerPatient }: Local, value: number): number {
  return weight.filter((counts, row) => counts > 0 && outcome[row] === value).length / rowsPerPatient;
}

function slopeOf(local: Local, scores: Float64Array): number {
  const { outcome, weight, rowsPerPatient } = local;
  if (Math.min(patientsWith(local, 0), patientsWith(local, 1)) < MIN_EVENTS) return 1;
  const fitted = fitLine(outcome, scores, { weights: weight, start: NO_CHANGE, prior: { slope: 1, precision: 1 } });
  const information = scores.map((score, row) => {
    const risk = sigmoid(fitted.intercept + fitted.slope * score);
    return weight[row] * risk * (1 - risk);
  });
  const spread = standardDeviation(scores, information);
  const error = Math.sqrt((rowsPerPatient * mean(weight, information)) / sum(information)) / spread;
  return Math.max(MIN_SLOPE, 1 + shrunk(fitted.slope - 1, (fitted.slope - 1) / error));
}

/** The intercept at which the mean risk has these log-odds. */
function interceptFor(level: number, slope: number, scores: Float64Array, weight: Float64Array): number {
  let intercept = level - slope * mean(scores, weight);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const risks = scores.map((score) => sigmoid(intercept + slope * score));
    const risk = mean(risks, weight);
    const steepness = 1 - standardDeviation(risks, weight) ** 2 / (risk * (1 - risk));
    const miss = level - logit(risk);
    intercept += Math.sign(miss) * Math.min(1, Math.abs(miss) / steepness);
    if (Math.abs(miss) < 1e-9) break;
  }
  return intercept;
}

/** The mean risk and the slope are each moved towards what the outcomes say, as far as the evidence goes. */
export function fitRecalibration(local: Local): Line {
  const count = countEvents(local, local.risk, local.rowsPerPatient);
  const level = logit(count.expected / count.weight);
  // Half a patient on each side keeps the log-odds finite.
  const observed = logit((count.observed + 0.5) / (count.weight + 1));
  const shift = shrunk(observed - level, zOfEvents(count));
  const scores = local.risk.map((risk) => logit(risk));
  const slope = slopeOf(local, scores);
  if (shift === 0 && slope === 1) return NO_CHANGE;
  return { intercept: interceptFor(level + shift, slope, scores, local.weight), slope };
}

/** Whether a threshold's sensitivity on these patients is within chance of what is wanted. */
function catchesAbout(sensitivity: number, threshold: number, local: Local): boolean {
  const caught = sum(local.weight.filter((_, row) => local.outcome[row] === 1 && local.risk[row] >= threshold));
  const error = Math.sqrt((sensitivity * (1 - sensitivity)) / patientsWith(local, 1));
  return !(Math.abs(caught / classWeights(local)[1] - sensitivity) > 2 * error);
}

/** A few events cannot place a threshold, so unless they speak against it the same patients stay flagged. */
export function localThreshold(rule: ThresholdRule, local: Local, line: Line, earlier: number): number {
  const isBySensitivity = rule.threshold === undefined && rule.flagShare === undefined;
  const isTooFew = isBySensitivity && patientsWith(local, 1) < MIN_EVENTS;
  if (isTooFew && catchesAbout(rule.sensitivity, earlier, local)) return adjusted(line, earlier);
  const risks = local.risk.map((risk) => adjusted(line, risk));
  return thresholdBy(rule, local, risks);
}

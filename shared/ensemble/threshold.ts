import { rankOrder } from '../core/metrics.ts';
import { mean, sum } from '../core/numbers.ts';
import { classWeights, type Target } from '../core/target.ts';

/** The settings that decide a threshold. The first that is given counts. */
export interface ThresholdRule {
  threshold?: number;
  flagShare?: number;
  sensitivity: number;
}

const EVENTS_TO_TRUST_HALF = 1000;

/** The highest value that at least this share of the weight reaches. */
function reachedBy(share: number, values: Float64Array, weights: Float64Array): number {
  const order = rankOrder(values).reverse();
  let wanted = (share - 1e-12) * sum(weights);
  for (const row of order) {
    wanted -= weights[row];
    if (wanted <= 0 && weights[row] > 0) return values[row];
  }
  return values[order[order.length - 1]];
}

/** The highest threshold that flags at least this share of the events. */
export function thresholdFor({ outcome, weight }: Target, risks: Float64Array, sensitivity: number): number {
  const ofEvents = (values: Float64Array): Float64Array => values.filter((_, row) => outcome[row] === 1);
  return reachedBy(sensitivity, ofEvents(risks), ofEvents(weight));
}

/**
 * A quantile of a few events' risks is noisy. Calibrated risks say how many events to expect below any threshold, so
 * the events that were seen are blended with those, and count for more as they grow in number.
 */
function steadyThreshold(target: Target, risks: Float64Array, sensitivity: number): number {
  const { outcome, weight } = target;
  const [, events] = classWeights(target);
  const trust = events / (events + EVENTS_TO_TRUST_HALF);
  const [perSeen, perExpected] = [trust / events, (1 - trust) / (mean(risks, weight) * sum(weight))];
  return reachedBy(
    sensitivity,
    risks,
    risks.map((risk, row) => weight[row] * (perSeen * outcome[row] + perExpected * risk)),
  );
}

/** `risks` are calibrated, and from fits that did not see their rows. */
export function thresholdBy(rule: ThresholdRule, target: Target, risks: Float64Array): number {
  if (rule.threshold !== undefined) return rule.threshold;
  if (rule.flagShare !== undefined) return reachedBy(rule.flagShare, risks, target.weight);
  return steadyThreshold(target, risks, rule.sensitivity);
}

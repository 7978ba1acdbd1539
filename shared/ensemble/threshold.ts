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
/** As a share of the events that are missed. */
const NEIGHBOURHOOD = 0.25;
const NEIGHBOURS = [-1, -0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75, 1];

/** For each of some rising shares, the highest value that at least so much of the weight reaches. */
function reachedBy(shares: number[], values: Float64Array, weights: Float64Array): number[] {
  const order = rankOrder(values).reverse();
  const total = sum(weights);
  let place = 0;
  let passed = weights[order[0]];
  return shares.map((share) => {
    const isShort = (): boolean => passed < (share - 1e-12) * total || weights[order[place]] === 0;
    while (place < order.length - 1 && isShort()) passed += weights[order[++place]];
    return values[order[place]];
  });
}

/** The highest threshold that flags at least this share of the events. */
export function thresholdFor({ outcome, weight }: Target, risks: Float64Array, sensitivity: number): number {
  const ofEvents = (values: Float64Array): Float64Array => values.filter((_, row) => outcome[row] === 1);
  return reachedBy([sensitivity], ofEvents(risks), ofEvents(weight))[0];
}

/**
 * A quantile of a few events' risks is noisy. Calibrated risks say how many events to expect below any threshold, so
 * the events that were seen are blended with those, and count for more as they grow in number. The quantiles
 * just above and below are averaged in too.
 */
function steadyThreshold(target: Target, risks: Float64Array, sensitivity: number): number {
  const { outcome, weight } = target;
  const [, events] = classWeights(target);
  const trust = events / (events + EVENTS_TO_TRUST_HALF);
  const [perSeen, perExpected] = [trust / events, (1 - trust) / (mean(risks, weight) * sum(weight))];
  const reach = NEIGHBOURHOOD * Math.min(sensitivity, 1 - sensitivity);
  const nearby = reachedBy(
    NEIGHBOURS.map((step) => sensitivity + step * reach),
    risks,
    risks.map((risk, row) => weight[row] * (perSeen * outcome[row] + perExpected * risk)),
  );
  // Rounding must not lift the mean of equal risks above them.
  return Math.min(mean(nearby), nearby[0]);
}

/** `risks` are calibrated, and from fits that did not see their rows. */
export function thresholdBy(rule: ThresholdRule, target: Target, risks: Float64Array): number {
  if (rule.threshold !== undefined) return rule.threshold;
  if (rule.flagShare !== undefined) return reachedBy([rule.flagShare], risks, target.weight)[0];
  return steadyThreshold(target, risks, rule.sensitivity);
}

import { rankOrder } from '../core/metrics.ts';
import { sum } from '../core/numbers.ts';
import type { Target } from '../core/target.ts';

/** The settings that decide a threshold. The first that is given counts. */
export interface ThresholdRule {
  threshold?: number;
  flagShare?: number;
  sensitivity: number;
}

/** The highest value that at least this share of the weight reaches. */
function reachedBy(share: number, values: Float64Array, weights: Float64Array): number {
  const order = rankOrder(values).reverse();
  let wanted = share * sum(weights) - 1e-9;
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

export function thresholdBy(rule: ThresholdRule, target: Target, risks: Float64Array): number {
  if (rule.threshold !== undefined) return rule.threshold;
  if (rule.flagShare !== undefined) return reachedBy(rule.flagShare, risks, target.weight);
  return thresholdFor(target, risks, rule.sensitivity);
}

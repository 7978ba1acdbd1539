import type { Estimate } from '../results/summary.ts';
import { percent } from './messages.ts';

/** JSON turns a figure that could not be estimated into null. */
export function interval(estimate: Estimate): string {
  const [value, low, high] = [estimate.value, estimate.low, estimate.high].map((figure) => figure?.toFixed(3) ?? '?');
  return `${value} (${low} to ${high})`;
}

export function eventRate({ rows, events }: { rows: number; events: number }): string {
  return `${percent(events / rows)} (${events} of ${rows})`;
}

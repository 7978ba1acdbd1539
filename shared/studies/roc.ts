import { rocCurve } from '../evaluate/ranking.ts';

/** The share of events caught, at a share `x` of false alarms. */
export interface RocPoint {
  x: number;
  value: number;
}

/** A ROC curve without a band, since several are drawn in one chart. */
export function rocPoints(outcome: Uint8Array, scores: Float64Array): RocPoint[] {
  const everyRowOnce = new Uint8Array(outcome.length).fill(1);
  return rocCurve(outcome, scores, [everyRowOnce]).map(({ x, value }) => ({ x, value }));
}

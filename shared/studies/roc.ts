import { unweighted } from '../core/target.ts';
import type { Point } from '../evaluate/intervals.ts';
import { rocLine } from '../evaluate/performance.ts';

export type RocPoint = Point;

export function rocPoints(outcome: Uint8Array, scores: Float64Array): RocPoint[] {
  return rocLine({ ...unweighted(outcome), risk: scores });
}

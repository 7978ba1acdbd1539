import type { Line } from '../core/line.ts';
import type { Model, TrainedModel } from './model.ts';

export const UNCHANGED: Line = { intercept: 0, slope: 1 };

/**
 * The model whose log-odds are `line` of this one's, flagged at `threshold`. The slope is positive, so the ranking
 * stays. It has no version or figures until it is sealed.
 */
export function recalibrated(model: TrainedModel | Model, line: Line, threshold: number): TrainedModel {
  const { version, metrics: _, ...trained } = model as Partial<Model> & TrainedModel;
  const earlier = model.recalibration ?? UNCHANGED;
  const recalibration = { intercept: adjusted(line, earlier.intercept), slope: line.slope * earlier.slope };
  return { ...trained, ...(version && { parent: version }), threshold, recalibration };
}

export function adjusted({ intercept, slope }: Line, logOdds: number): number {
  return intercept + slope * logOdds;
}

import type { Line } from '../core/line.ts';
import { logit, sigmoid } from '../core/numbers.ts';
import type { Model, TrainedModel } from './model.ts';

/**
 * The model whose log-odds are `line` of this one's, flagged at `threshold`. The slope is positive, so the ranking
 * stays. It has no version or figures until it is sealed.
 */
export function recalibrated(model: TrainedModel | Model, line: Line, threshold: number): TrainedModel {
  const { version, metrics: _, ...trained } = model as Partial<Model> & TrainedModel;
  const earlier = model.recalibration ?? { intercept: 0, slope: 1 };
  const recalibration = {
    intercept: line.intercept + line.slope * earlier.intercept,
    slope: line.slope * earlier.slope,
  };
  return { ...trained, ...(version && { parent: version }), threshold, recalibration };
}

/** Applies a model's recalibration, if it has one, in place. */
export function adjustRisks(risks: Float64Array, line: Line | undefined): Float64Array {
  if (!line) return risks;
  for (let row = 0; row < risks.length; row++) risks[row] = sigmoid(line.intercept + line.slope * logit(risks[row]));
  return risks;
}

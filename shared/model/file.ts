import type { Metrics } from '../core/summary.ts';
import type { Model, TrainedModel } from './model.ts';

/** Adds the figures and the version. */
export function sealModel(_model: TrainedModel, _metrics: Metrics): Model {
  throw new Error('Not built yet');
}

export function encodeModel(_model: Model): Uint8Array {
  throw new Error('Not built yet');
}

/** `origin` names the file in the `InputError` for a damaged, foreign or newer one. */
export function decodeModel(_bytes: Uint8Array, _origin: string): Model {
  throw new Error('Not built yet');
}

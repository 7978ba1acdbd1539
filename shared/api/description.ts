import type { Field } from '../core/cohort.ts';
import type { Model } from '../model/model.ts';
import type { RunStatus } from '../store/runs.ts';
import { MOST_BODY_BYTES } from './limits.ts';
import type { LoadedModel } from './model-cache.ts';
import { mostPatients } from './predictions.ts';

// What callers see is spelled out here, so that a change to a stored format does not change the API.

export type FieldDescription = { name: string; unit: string | null } & (
  | { kind: 'number'; range: [number, number]; allowed: [number | null, number | null] }
  | { kind: 'category'; levels: string[] }
);

export interface ModelDescription
  extends Pick<Model, 'version' | 'outcome' | 'threshold' | 'selected' | 'training' | 'metrics'> {
  name: string;
  fields: FieldDescription[];
  limits: { patients: number; explainedPatients: number; bodyBytes: number };
}

export type RunDescription = Pick<
  RunStatus,
  'id' | 'name' | 'file' | 'state' | 'startedAt' | 'endedAt' | 'progress' | 'cause' | 'version' | 'promoted'
>;

function describeField(field: Field): FieldDescription {
  const { name, unit = null } = field;
  return field.kind === 'number'
    ? { name, kind: 'number', unit, range: field.seen, allowed: field.allowed }
    : { name, kind: 'category', unit, levels: field.levels };
}

export function describeModel(name: string, loaded: LoadedModel): ModelDescription {
  const { version, outcome, threshold, fields, selected, training, metrics } = loaded.model;
  const limits = {
    patients: mostPatients(loaded, false),
    explainedPatients: mostPatients(loaded, true),
    bodyBytes: MOST_BODY_BYTES,
  };
  return { name, version, outcome, threshold, fields: fields.map(describeField), selected, training, metrics, limits };
}

export function describeRun(run: RunStatus): RunDescription {
  const { id, name, file, state, startedAt, endedAt, progress, cause, version, promoted } = run;
  return { id, name, file, state, startedAt, endedAt, progress, cause, version, promoted };
}

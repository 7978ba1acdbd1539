import type { Field } from '../core/cohort.ts';
import type { RunStatus } from '../store/runs.ts';
import { MAX_BODY_BYTES } from './limits.ts';
import type { LoadedModel } from './model-cache.ts';
import { maxPatients } from './predictions.ts';
import type { FieldDescription, ModelDescription, RunDescription } from './shapes.ts';

export type { FieldDescription, ModelDescription, RunDescription };

function describeField(field: Field): FieldDescription {
  const { name, label, unit = null, direction } = field;
  const common = { name, label, unit, direction };
  return field.kind === 'number'
    ? { ...common, kind: 'number', range: field.seen, allowed: field.allowed, pair: field.pair }
    : { ...common, kind: 'category', levels: field.levels };
}

export function describeModel(name: string, loaded: LoadedModel): ModelDescription {
  const { version, parent, outcome, threshold, fields, selected, training, metrics } = loaded.model;
  const limits = {
    patients: maxPatients(loaded, false),
    explainedPatients: maxPatients(loaded, true),
    bodyBytes: MAX_BODY_BYTES,
  };
  return {
    name,
    version,
    parent,
    outcome,
    threshold,
    fields: fields.map(describeField),
    selected,
    training,
    metrics,
    limits,
  };
}

export function describeRun(run: RunStatus): RunDescription {
  const { id, name, file, state, startedAt, endedAt, progress, cause, version, promoted } = run;
  return { id, name, file, state, startedAt, endedAt, progress, cause, version, promoted };
}

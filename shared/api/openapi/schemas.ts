import { METRIC_NAMES } from '../../results/summary.ts';
import type { FieldDescription } from '../description.ts';
import { MOST_PATIENTS } from '../limits.ts';

export type Schema = Record<string, unknown>;

export const ref = (name: string): Schema => ({ $ref: `#/components/schemas/${name}` });
const typed = (type: string | string[], description?: string): Schema => ({ type, description });
const list = (items: Schema, description?: string): Schema => ({ type: 'array', items, description });
const pair = (items: Schema, description: string): Schema => ({
  ...list(items, description),
  minItems: 2,
  maxItems: 2,
});
const [text, number, integer, boolean] = ['string', 'number', 'integer', 'boolean'].map((type) => typed(type));

function object(required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  return { type: 'object', properties: { ...required, ...optional }, required: Object.keys(required) };
}

function fieldSchema(field: FieldDescription): Schema {
  const unit = field.unit ? `In ${field.unit}. ` : '';
  if (field.kind === 'category') return { type: ['string', 'null'], enum: [...field.levels, null] };
  const [[low, high], [minimum, maximum]] = [field.range, field.allowed];
  return {
    type: ['number', 'null'],
    description: `${unit}The training range is ${low} to ${high}; a value beyond it is scored with a warning.`,
    minimum: minimum ?? undefined,
    maximum: maximum ?? undefined,
  };
}

function patientSchema(fields: FieldDescription[]): Schema {
  return {
    ...object(Object.fromEntries(fields.map((field) => [field.name, fieldSchema(field)]))),
    description: 'Every field of the model, with null for a value that is not known. Other members are ignored.',
    additionalProperties: true,
  };
}

/** A made-up patient: the middle of each range, and the first level of each category. */
export function examplePatient(fields: FieldDescription[]): Record<string, string | number> {
  const middle = ([low, high]: [number, number]): number => {
    const rounded = Number(((low + high) / 2).toPrecision(2));
    const whole = Number.isInteger(low) && Number.isInteger(high) ? Math.floor(rounded) : rounded;
    return Math.max(low, Math.min(high, whole));
  };
  return Object.fromEntries(
    fields.map((field) => [field.name, field.kind === 'number' ? middle(field.range) : field.levels[0]]),
  );
}

const prediction = object(
  {
    risk: typed(['number', 'null'], 'The probability of the outcome; null where the patient cannot be scored.'),
    flagged: typed(['boolean', 'null'], 'Whether the risk is at or above the threshold.'),
    imputed: list(text, 'Fields whose missing values were filled in.'),
    warnings: list(text),
  },
  {
    error: typed('string', 'Why the patient cannot be scored.'),
    faults: list(object({ field: text, message: text }), 'The same, field by field.'),
    baseline: typed('number', "With explain: the mean risk of the model's reference patients."),
    contributions: {
      ...typed('object', 'With explain: Shapley values by field, which with the baseline add up to the risk.'),
      additionalProperties: number,
    },
    approximate: typed('boolean', 'With explain: whether the contributions are sampled.'),
  },
);

const field = object(
  { name: text, kind: { type: 'string', enum: ['number', 'category'] }, unit: typed(['string', 'null']) },
  {
    levels: list(text, 'What a category may be.'),
    range: pair(number, 'The training range. A number beyond it is scored with a warning.'),
    allowed: pair(typed(['number', 'null']), 'A number beyond this is refused. Null leaves a side open.'),
  },
);

const model = object({
  name: text,
  version: text,
  outcome: object({
    target: typed('string', 'The outcome column.'),
    positive: typed('string', 'The value that means the event.'),
    negative: text,
    meaning: typed(['string', 'null'], 'What is predicted.'),
    period: typed(['string', 'null'], 'Over what time.'),
  }),
  threshold: number,
  fields: list(ref('Field')),
  selected: list(text, 'The fields that feature selection kept.'),
  training: object({ rows: integer, events: integer }),
  metrics: object(Object.fromEntries(METRIC_NAMES.map((name) => [name, ref('Estimate')]))),
  limits: object({ patients: integer, explainedPatients: integer, bodyBytes: integer }),
});

const time = { type: 'string', format: 'date-time' };
const run = object(
  {
    id: text,
    name: typed('string', "The model's name."),
    file: typed('string', "The upload's name."),
    state: { type: 'string', enum: ['running', 'succeeded', 'failed'] },
    startedAt: time,
  },
  {
    endedAt: time,
    progress: typed('string', 'The stage that is under way.'),
    cause: object({ kind: { type: 'string', enum: ['input', 'system'] }, message: text }),
    version: text,
    promoted: boolean,
  },
);

const problem = object(
  { type: text, title: text, status: integer, detail: typed('string', 'The cause and the remedy.') },
  { errors: list(object({ pointer: text, detail: text }, { field: text }), 'The parts of the request at fault.') },
);

export function schemas(fields: FieldDescription[]): Record<string, Schema> {
  return {
    Patient: patientSchema(fields),
    PredictionRequest: {
      ...object(
        { patients: { ...list(ref('Patient')), minItems: 1, maxItems: MOST_PATIENTS } },
        { explain: typed('boolean', 'Add contributions. The model states how many patients may be explained.') },
      ),
      additionalProperties: false,
    },
    Predictions: object({ version: text, threshold: number, predictions: list(ref('Prediction')) }),
    Prediction: prediction,
    Model: model,
    Field: field,
    Estimate: { ...object({ value: number, low: number, high: number }), description: 'With its 95% interval.' },
    Runs: object({ runs: list(ref('Run')) }),
    Run: run,
    Health: object({ status: { type: 'string', const: 'ok' } }),
    Problem: problem,
  };
}

import * as z from 'zod';
import { MAX_PATIENTS } from '../limits.ts';
import { type FieldDescription, SHAPES } from '../shapes.ts';

export type Schema = Record<string, unknown>;

const addressOf = (name: string): string => `#/components/schemas/${name}`;

export const ref = (name: string): Schema => ({ $ref: addressOf(name) });

function fieldSchema(field: FieldDescription): Schema {
  const unit = field.unit ? `In ${field.unit}. ` : '';
  if (field.kind === 'category') return { type: ['string', 'null'], title: field.label, enum: [...field.levels, null] };
  const [[low, high], [minimum, maximum]] = [field.range, field.allowed];
  return {
    type: ['number', 'null'],
    title: field.label,
    description: `${unit}The training range is ${low} to ${high}; a value beyond it is scored with a warning.`,
    minimum: minimum ?? undefined,
    maximum: maximum ?? undefined,
  };
}

function pairOf(field: FieldDescription): string | undefined {
  return field.kind === 'number' ? field.pair?.name : undefined;
}

function patientSchema(fields: FieldDescription[]): Schema {
  const id = { type: ['string', 'integer'], description: 'Is echoed in the prediction, and kept nowhere.' };
  const pair = { type: ['string', 'null'], description: 'Two numbers, such as 120/80, in place of their own fields.' };
  const pairs = fields.flatMap((field) => pairOf(field) ?? []).map((name) => [name, pair]);
  const own = fields.map((field) => [field.name, fieldSchema(field)]);
  return {
    type: 'object',
    properties: Object.fromEntries([['id', id], ...pairs, ...own]),
    required: fields.filter((field) => pairOf(field) === undefined).map(({ name }) => name),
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

function fixedSchemas(): Record<string, Schema> {
  const registry = z.registry<{ id: string }>();
  for (const [id, shape] of Object.entries(SHAPES)) registry.add(shape, { id });
  // As inputs, objects stay open to the members that a later release may add.
  const { schemas: all } = z.toJSONSchema(registry, { uri: addressOf, io: 'input' });
  return Object.fromEntries(Object.entries(all).map(([id, { $schema, $id, ...schema }]) => [id, schema]));
}

/** A patient depends on the model, so the request is described here, and the answers by their types. */
export function schemas(fields: FieldDescription[]): Record<string, Schema> {
  const request = {
    type: 'object',
    properties: {
      patients: { type: 'array', items: ref('Patient'), minItems: 1, maxItems: MAX_PATIENTS },
      explain: { type: 'boolean', description: 'Add contributions. The model states how many may be explained.' },
    },
    required: ['patients'],
    additionalProperties: false,
  };
  return { Patient: patientSchema(fields), PredictionRequest: request, ...fixedSchemas() };
}

import * as z from 'zod';
import { predictionSchema } from '../predict/prediction.ts';
import { METRIC_NAMES, type MetricName } from '../results/summary.ts';

// What callers see is spelled out here, so that a change to a stored format does not change the API.
// Only the OpenAPI document loads this file; everything else imports its types.

const estimate = z.object({ value: z.number(), low: z.number(), high: z.number() }).describe('With its 95% interval.');

const everyMetric = Object.fromEntries(METRIC_NAMES.map((name) => [name, estimate])) as Record<
  MetricName,
  typeof estimate
>;

const anyField = z.object({
  name: z.string(),
  label: z.string().optional().describe('A readable name.'),
  unit: z.string().nullable(),
  direction: z.enum(['rising', 'falling']).optional().describe('The only way in which the risk moves with it.'),
});
const end = z.number().nullable();
const field = z.union([
  anyField.extend({
    kind: z.literal('number'),
    range: z.tuple([z.number(), z.number()]).describe('The training range. A number beyond it gets a warning.'),
    allowed: z.tuple([end, end]).describe('A number beyond this is refused. Null leaves a side open.'),
    pair: z
      .object({ name: z.string(), part: z.literal([0, 1]) })
      .optional()
      .describe('It is this part of a value such as 120/80, which may be sent whole under that name instead.'),
  }),
  anyField.extend({ kind: z.literal('category'), levels: z.array(z.string()).describe('What it may be.') }),
]);

const model = z.object({
  name: z.string(),
  version: z.string(),
  parent: z.string().optional().describe('For a recalibrated version, the one that it came from.'),
  outcome: z.object({
    target: z.string().describe('The outcome column.'),
    positive: z.string().describe('The value that means the event.'),
    negative: z.string(),
    meaning: z.string().nullable().describe('What is predicted.'),
    period: z.string().nullable().describe('Over what time.'),
    followUp: z
      .object({
        time: z.string().describe('The follow-up column.'),
        horizon: z.number().describe("A risk is that of the event within this time, in that column's unit."),
        competing: z.array(z.string()).describe('Values of the outcome that rule the event out.'),
      })
      .optional(),
  }),
  threshold: z.number(),
  fields: z.array(field),
  selected: z.array(z.string()).describe('The fields that feature selection kept.'),
  training: z.object({ rows: z.int(), events: z.int() }),
  metrics: z.object(everyMetric).partial({ calibrationSlope: true, precision: true }),
  limits: z.object({ patients: z.int(), explainedPatients: z.int(), bodyBytes: z.int() }),
});

const time = z.string().meta({ format: 'date-time' });
const run = z.object({
  id: z.string(),
  name: z.string().describe("The model's name."),
  file: z.string().describe("The upload's name."),
  state: z.enum(['running', 'succeeded', 'failed']),
  startedAt: time,
  endedAt: time.optional(),
  progress: z.string().optional().describe('The stage that is under way.'),
  cause: z.object({ kind: z.enum(['input', 'system']), message: z.string() }).optional(),
  version: z.string().optional(),
  promoted: z.boolean().optional(),
});

const requestFault = z.object({
  pointer: z.string().describe('A JSON Pointer into the body, as a URI fragment.'),
  field: z.string().optional().describe("The model's field, or the member of the request."),
  detail: z.string(),
});

const problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string().describe('The cause and the remedy.'),
  errors: z.array(requestFault).optional().describe('The parts of the request at fault.'),
});

export const SHAPES = {
  Predictions: z.object({ version: z.string(), threshold: z.number(), predictions: z.array(predictionSchema) }),
  Prediction: predictionSchema,
  Model: model,
  Field: field,
  Estimate: estimate,
  Runs: z.object({ runs: z.array(run) }),
  Run: run,
  Health: z.object({ status: z.literal('ok') }),
  Problem: problem,
};

export type FieldDescription = z.infer<typeof field>;
export type ModelDescription = z.infer<typeof model>;
export type RunDescription = z.infer<typeof run>;
export type RequestFault = z.infer<typeof requestFault>;
export type ProblemDocument = z.infer<typeof problem>;

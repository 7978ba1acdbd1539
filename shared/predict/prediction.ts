import * as z from 'zod';

/** The one definition, for the API, the command and the library. Import only its type where zod is not wanted. */
export const predictionSchema = z.object({
  id: z.union([z.string(), z.number()]).optional().describe("The patient's identifier, where one was given."),
  risk: z.number().nullable().describe('The probability of the outcome; null where the patient cannot be scored.'),
  riskLow: z.number().nullable().describe("The lower end of the risk's 95% interval; null from a model of format 1."),
  riskHigh: z.number().nullable().describe('Its upper end.'),
  flagged: z.boolean().nullable().describe('Whether the risk is at or above the threshold.'),
  imputed: z.array(z.string()).describe('The fields whose values were missing.'),
  warnings: z.array(z.string()),
  error: z.string().optional().describe('Why the patient cannot be scored.'),
  faults: z
    .array(z.object({ field: z.string(), message: z.string() }))
    .optional()
    .describe('The same, field by field.'),
  baseline: z.number().optional().describe("With explain: the mean risk of the model's reference patients."),
  contributions: z
    .record(z.string(), z.number())
    .optional()
    .describe('With explain: Shapley values by field, which with the baseline add up to the risk.'),
  approximate: z.boolean().optional().describe('With explain: whether the contributions are sampled.'),
});

export type Prediction = z.infer<typeof predictionSchema>;

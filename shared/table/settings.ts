import { z } from 'zod';

const columnSettings = z.strictObject({
  kind: z.enum(['number', 'category']).optional(),
  levels: z.array(z.string()).min(1).optional(),
  unit: z.string().optional(),
  missing: z.array(z.union([z.string(), z.number()])).optional(),
  range: z.tuple([z.number(), z.number()]).optional(),
});

/** The settings that say how a table is read. They are part of the one settings schema. */
export const readingSettings = z.strictObject({
  target: z.string().optional().describe('The outcome column. Default: the column named "stroke".'),
  positive: z.union([z.string(), z.number(), z.boolean()]).optional().describe('The value that means the event.'),
  ignore: z.array(z.string()).default([]).describe('Columns to leave out.'),
  keep: z.array(z.string()).default([]).describe('Columns to use although the audit doubts them.'),
  group: z.string().optional().describe('The patient identifier, where it is not recognised.'),
  predictors: z.array(z.string()).min(1).optional().describe('Use exactly these columns.'),
  columns: z.record(z.string(), columnSettings).default({}).describe('How single columns are read, by name.'),
});

export type ReadingSettings = z.infer<typeof readingSettings>;

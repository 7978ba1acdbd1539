import * as z from 'zod';
import { nameKey } from './words.ts';

const code = z.union([z.string(), z.number()]);

const columnSettings = z
  .strictObject({
    kind: z.enum(['number', 'category']).optional().describe('Default: decided from the values.'),
    levels: z.array(code).min(1).optional().describe('Every level of a category. A listed word is never missing.'),
    label: z.string().optional().describe('A readable name, for the page and the reports.'),
    direction: z
      .enum(['rising', 'falling'])
      .optional()
      .describe('The only way in which the risk may move as the value rises.'),
    unit: z.string().optional().describe('Shown to callers, and accepted beside a number.'),
    missing: z.array(code).optional().describe('Further codes that mean "not known", such as 999.'),
    range: z.tuple([z.number(), z.number()]).optional().describe('The lowest and the highest valid number.'),
  })
  .refine(({ range }) => !range || range[0] < range[1], 'a range goes from its lowest to its highest value')
  .refine(
    ({ kind, levels, range }) => !((levels || kind === 'category') && (range || kind === 'number')),
    'a category has levels and a number has a range, and a column is one or the other',
  );

export type ColumnSettings = z.infer<typeof columnSettings>;

/** The settings that say how a table is read. They are part of the one settings schema. */
export const readingSettings = z.strictObject({
  target: z.string().optional().describe('The outcome column. Default: the column named "stroke".'),
  positive: z.union([z.string(), z.number(), z.boolean()]).optional().describe('The value that means the event.'),
  time: z.string().optional().describe('The column of follow-up times. The target then says how follow-up ended.'),
  horizon: z.number().gt(0).optional().describe('Predict the event within this time, in the unit of that column.'),
  competing: z.array(code).default([]).describe('Values of the target that rule the event out, such as death.'),
  site: z.string().optional().describe('The column of hospitals or centres, which are then held out whole.'),
  date: z.string().optional().describe('A column of dates, by which the latest fifth of patients is also tested.'),
  baseline: z.string().optional().describe('An existing score, higher for worse, to compare the model with.'),
  encoding: z.string().optional().describe('The encoding of a text file that is not Unicode, such as "gbk".'),
  ignore: z.array(z.string()).default([]).describe('Columns to leave out.'),
  keep: z.array(z.string()).default([]).describe('Columns to use although the audit doubts them.'),
  group: z.string().optional().describe('The patient identifier, where it is not recognised.'),
  predictors: z.array(z.string()).min(1).optional().describe('Use exactly these columns.'),
  subgroups: z.array(z.string()).default([]).describe('Further columns by which the report splits its figures.'),
  decimal: z.enum(['.', ',']).optional().describe('The decimal mark, where the file leaves 1,234 ambiguous.'),
  columns: z.record(z.string(), columnSettings).default({}).describe('How single columns are read, by name.'),
});

export type ReadingSettings = z.infer<typeof readingSettings>;

export function settingsOfColumn(settings: ReadingSettings, name: string): ColumnSettings {
  const key = nameKey(name);
  return Object.entries(settings.columns).find(([other]) => nameKey(other) === key)?.[1] ?? {};
}

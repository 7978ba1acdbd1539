import * as z from 'zod';
import { InputError } from '../core/errors.ts';
import { LEARNERS } from '../learners/registry.ts';
import { RESAMPLERS } from '../resample/registry.ts';
import { SELECTORS } from '../select/registry.ts';
import { readingSettings } from '../table/settings.ts';

const nameIn = (registry: object): z.ZodEnum<Record<string, string>> => z.enum(Object.keys(registry));

/** The one settings schema, for the CLI, the library and the cloud. */
export const settingsSchema = readingSettings.extend({
  $schema: z.string().optional(),
  outcome: z
    .strictObject({
      meaning: z.string().optional().describe('What is predicted, such as "a first ischaemic stroke".'),
      period: z.string().optional().describe('Over what time, such as "within five years".'),
    })
    .prefault({}),
  seed: z.int().min(0).default(1).describe('The same file, settings and seed give the same model.'),
  folds: z.int().min(2).max(10).default(5).describe('Outer folds, which give the figures.'),
  repeats: z
    .int()
    .min(1)
    .max(5)
    .optional()
    .describe('Passes over new folds, outer and inner. Default: by the size of the table.'),
  impute: z.enum(['model', 'mean']).default('model').describe('Neighbours and forests, or mean and mode.'),
  useMissingness: z.boolean().default(false).describe('Let the absence of a value change the risk.'),
  resampler: nameIn(RESAMPLERS).default('smote').describe('How the classes of the training rows are evened out.'),
  selector: nameIn(SELECTORS).default('bpso').describe('How columns are selected.'),
  search: z
    .strictObject({
      population: z.int().min(2).max(100).default(12).describe('Particles, or individuals.'),
      iterations: z
        .int()
        .min(1)
        .max(100)
        .optional()
        .describe('The most iterations, or generations. Default: 50, or 5 where only challengers use the result.'),
      patience: z.int().min(1).default(10).describe('Stop after this many iterations without a better cost.'),
    })
    .prefault({}),
  members: z
    .array(nameIn(LEARNERS))
    .min(1)
    .refine((names) => new Set(names).size === names.length, 'name each member once')
    .default(['forest', 'xgboost', 'svm', 'deep-boosting', 'shallow-boosting', 'kernel', 'splines'])
    .describe('The learners that are stacked and vote.'),
  gridSearch: z.boolean().default(false).describe("Search the first paper's grids, inside the folds."),
  compact: z.boolean().default(false).describe('Put every member on the selected columns.'),
  simple: z.boolean().default(false).describe('Serve one equation, the splines, which can be printed and exported.'),
  voting: z
    .enum(['soft', 'hard'])
    .default('soft')
    .describe('Whether the stack and the members vote with risks, or with yes and no.'),
  sensitivity: z.number().gt(0).lt(1).default(0.8).describe('The share of events that the threshold catches.'),
  flagShare: z.number().gt(0).lt(1).optional().describe('Set the threshold to flag this share of patients instead.'),
  threshold: z.number().gt(0).lt(1).optional().describe('A fixed threshold, in place of one set by sensitivity.'),
  promotion: z
    .enum(['automatic', 'first', 'manual'])
    .default('automatic')
    .describe(
      'With "manual", only `promote` changes the served version; with "first", a first version is served unasked.',
    ),
});

export type Settings = z.output<typeof settingsSchema>;
export type SettingsInput = z.input<typeof settingsSchema>;

export function parseSettings(input: unknown): Settings {
  const result = settingsSchema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues.map((issue) =>
    issue.code === 'unrecognized_keys'
      ? `unknown setting ${issue.keys.map((key) => `"${[...issue.path, key].join('.')}"`).join(', ')}`
      : `"${issue.path.join('.')}": ${issue.message}`,
  );
  throw new InputError(`The settings are not valid: ${faults.join('; ')}. docs/settings.md lists what is allowed.`);
}

import type { Field } from '../../core/cohort.ts';
import type { Notice } from '../../results/summary.ts';
import { counted } from '../../text/messages.ts';

/** Riley and others, "Calculating the sample size required for developing a clinical prediction model", BMJ 2020;368:m441. */
const MARGIN = 0.05;
const SHRINKAGE = 0.9;
/** What the paper advises where nothing is known of the model: it explains 15% of the variation. */
const EXPLAINED = 0.15;
const MAX_PARAMETERS_FOR_MEAN_ERROR = 30;

/** The patients needed by each of the four criteria for a binary outcome. `rSquared` is Cox and Snell's. */
export function rileyCriteria(
  parameters: number,
  eventRate: number,
  rSquared?: number,
): Record<'overallRisk' | 'meanError' | 'shrinkage' | 'optimism', number> {
  const rate = Math.min(eventRate, 1 - eventRate);
  const highest = 1 - (rate ** rate * (1 - rate) ** (1 - rate)) ** 2;
  const explained = rSquared ?? EXPLAINED * highest;
  const forShrinkage = (factor: number): number =>
    Math.ceil(parameters / ((factor - 1) * Math.log(1 - explained / factor)));
  const meanError = Math.exp(
    (-0.508 + 0.259 * Math.log(rate) + 0.504 * Math.log(parameters) - Math.log(MARGIN)) / 0.544,
  );
  return {
    overallRisk: Math.ceil((1.96 / MARGIN) ** 2 * rate * (1 - rate)),
    meanError: parameters <= MAX_PARAMETERS_FOR_MEAN_ERROR ? Math.ceil(meanError) : 0,
    shrinkage: forShrinkage(SHRINKAGE),
    optimism: forShrinkage(explained / (explained + MARGIN * highest)),
  };
}

export function sampleSizeNotices(fields: Field[], patients: number, events: number): Notice[] {
  const parameters = fields.reduce(
    (total, field) => total + (field.kind === 'number' ? 1 : field.levels.length - 1),
    0,
  );
  const needed = Math.max(...Object.values(rileyCriteria(parameters, events / patients)));
  if (patients >= needed) return [];
  return [
    {
      code: 'too-few-events',
      message: `${counted(patients, 'patient')} with ${counted(events, 'event')} are too few for ${counted(parameters, 'predictor parameter')}: Riley's criteria (BMJ 2020;368:m441) ask for ${counted(needed, 'patient')} with ${counted(Math.ceil((needed * events) / patients), 'event')}. Risks will be unstable. Add patients, or choose fewer predictors on clinical grounds.`,
    },
  ];
}

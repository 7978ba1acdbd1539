import { confusion, type Rates, rates } from '../core/metrics.ts';
import { mean, range, standardDeviation, take } from '../core/numbers.ts';
import { classWeights, type Target } from '../core/target.ts';
import type { Draws } from './bootstrap.ts';
import { resampledVariance } from './intervals.ts';
import { groupLimit, rowCount, rowsByPart, type Scored } from './scored.ts';

// The folds' models differ from each other by more than the served model does from their average, which it resembles.
const SHARE_OF_FOLD_SPREAD = 1 / 3;

/**
 * In cross-validation each patient both tests and trains, so the errors of two patients are tied. For a linear score
 * of `columns` inputs, that adds to a figure's variance the share s of the score that is noise, and an AUC that lies z
 * standard errors above chance has z²s = columns × (1 - s)².
 */
export function noiseShare(target: Target, auc: number, columns: number): number {
  const [others, events] = classWeights(target);
  const chanceVariance = (1 / others + 1 / events) / 12;
  const half = 1 + Math.max(0, auc - 0.5) ** 2 / (2 * chanceVariance * columns);
  return half - Math.sqrt(half ** 2 - 1);
}

function onePass(scored: Scored, pass: number): Scored {
  const rows = rowCount(scored);
  const span = [pass * rows, (pass + 1) * rows];
  const { outcome, weight, groups, risk, flagged, score } = scored;
  return {
    outcome: outcome.subarray(...span),
    weight: weight.subarray(...span),
    groups: groups.subarray(...span),
    risk: risk.subarray(...span),
    flagged: flagged.subarray(...span),
    score: score?.subarray(...span),
  };
}

/** The average is steadier than one pass, but the served model is no average, so a single pass's variance is kept. */
function averaged(passes: Draws[], share: number): Draws {
  const average = {
    value: mean(passes.map(({ value }) => value)),
    resampled: passes[0].resampled.map((_, resample) => mean(passes.map(({ resampled }) => resampled[resample]))),
  };
  const whole = (1 + share) * mean(passes.map(resampledVariance));
  return { ...average, trainingVariance: Math.max(0, whole - resampledVariance(average)) };
}

/**
 * Some figures, averaged over the passes in which they are defined, and with the variation of training. Every pass has
 * the same patients in the same order, so the cohort's resamples serve each.
 */
export function overPasses(scored: Scored, figuresOf: (pass: Scored) => Draws[]): Draws[] {
  const { training } = scored;
  if (!training) return figuresOf(scored);
  const passes = Array.from(range(training.passes), (pass) => figuresOf(onePass(scored, pass)));
  return passes[0].map((first, figure) => {
    const defined = passes.map((figures) => figures[figure]).filter(({ value }) => Number.isFinite(value));
    return defined.length > 0 ? averaged(defined, training.noiseShare) : first;
  });
}

function ratesByModel({ outcome, weight, flagged }: Scored, models: Int32Array): Rates[] {
  const all = rowsByPart(models, groupLimit(models)).map((rows) =>
    confusion(take(outcome, rows), take(flagged, rows), take(weight, rows)),
  );
  const withBothOutcomes = all.filter(
    (own) => own.truePositives + own.falseNegatives > 0 && own.trueNegatives + own.falsePositives > 0,
  );
  return withBothOutcomes.map(rates);
}

/** Each model sets its own threshold, so the folds' rates can differ by more than their patients explain. */
export function withThresholdVariation(scored: Scored, names: readonly (keyof Rates)[], figures: Draws[]): Draws[] {
  const { training } = scored;
  if (!training) return figures;
  const ofModels = ratesByModel(scored, training.models);
  const folds = ofModels.length / training.passes;
  if (folds < 2) return figures;
  return figures.map((draws, figure) => {
    const { trainingVariance = 0 } = draws;
    const spread = standardDeviation(ofModels.map((own) => own[names[figure]]));
    const observed = (spread ** 2 * folds) / (folds - 1);
    const explained = folds * (resampledVariance(draws) + trainingVariance);
    return { ...draws, trainingVariance: trainingVariance + SHARE_OF_FOLD_SPREAD * Math.max(0, observed - explained) };
  });
}

/** How far the served model's AUC may lie above the folds', which learned from fewer rows. */
export function learningGain({ training }: Scored, auc: Draws): number {
  return training ? training.noiseShare * Math.sqrt(resampledVariance(auc) + (auc.trainingVariance ?? 0)) : 0;
}

import type { Cohort } from '../core/cohort.ts';
import { confusion, type Rates, rates } from '../core/metrics.ts';
import { mean, range, standardDeviation, sum, take } from '../core/numbers.ts';
import { classWeights, type Target, targetRows } from '../core/target.ts';
import type { Draws } from './bootstrap.ts';
import { resampledVariance, Z_95 } from './intervals.ts';
import { aucOf } from './ranking.ts';
import { countPatients, groupLimit, rowCount, rowsByPart, type Scored, type Training } from './scored.ts';

// The folds' models differ from each other by more than the served model does from their average, which it resembles.
const SHARE_OF_FOLD_SPREAD = 1 / 3;

/**
 * In cross-validation each patient both tests and trains, so the errors of two patients are tied. For a linear score
 * of `columns` inputs, that adds to a figure's variance the share s of the score that is noise, and an AUC that lies z
 * standard errors above chance has z²s = columns × (1 - s)².
 */
export function noiseShare({ fields, groups }: Pick<Cohort, 'fields' | 'groups'>, target: Target, auc: number): number {
  const columns = sum(fields.map((field) => (field.kind === 'category' ? Math.max(1, field.levels.length - 1) : 1)));
  const [others, events] = classWeights(target);
  const rowsPerPatient = groups.length / countPatients(groups);
  const chanceVariance = (rowsPerPatient * (1 / others + 1 / events)) / 12;
  // Luck raises z and so would narrow the very intervals that should hold it back. As much as noise reaches, with its
  // doubled variance, is taken off.
  const z = Math.max(0, (auc - 0.5) / Math.sqrt(chanceVariance) - Z_95 * Math.SQRT2);
  const half = 1 + z ** 2 / (2 * columns);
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

/** The entries of each fold that has both outcomes. */
function foldsOf({ outcome, weight }: Scored, { models }: Training): Int32Array[] {
  const has = (entries: Int32Array, value: number): boolean =>
    entries.some((entry) => outcome[entry] === value && weight[entry] > 0);
  return rowsByPart(models, groupLimit(models)).filter((entries) => has(entries, 0) && has(entries, 1));
}

/** Counts how far the folds' own values lie apart, where that is more than their patients explain. */
function withFoldSpread(draws: Draws, ofFolds: number[], passes: number): Draws {
  const folds = ofFolds.length / passes;
  if (folds < 2) return draws;
  const { trainingVariance = 0 } = draws;
  const observed = (standardDeviation(ofFolds) ** 2 * folds) / (folds - 1);
  const explained = folds * (resampledVariance(draws) + trainingVariance);
  const excess = observed - explained;
  return { ...draws, trainingVariance: trainingVariance + SHARE_OF_FOLD_SPREAD * Math.max(0, excess) };
}

/** Each fold's model sets its own threshold, and so does the served one. */
export function withThresholdVariation(scored: Scored, names: readonly (keyof Rates)[], figures: Draws[]): Draws[] {
  const { outcome, flagged, weight, training } = scored;
  if (!training) return figures;
  const ofFolds = foldsOf(scored, training).map((entries) =>
    rates(confusion(take(outcome, entries), take(flagged, entries), take(weight, entries))),
  );
  return figures.map((draws, figure) =>
    withFoldSpread(
      draws,
      ofFolds.map((own) => own[names[figure]]),
      training.passes,
    ),
  );
}

/** Where folds are sites, the AUC also depends on which sites happen to be in the table. */
export function withSiteVariation(scored: Scored, auc: Draws): Draws {
  const { score, risk, training } = scored;
  if (!training?.isBySite) return auc;
  const ofFolds = foldsOf(scored, training).map((entries) =>
    aucOf(targetRows(scored, entries), take(score ?? risk, entries)),
  );
  return withFoldSpread(auc, ofFolds, training.passes);
}

/** How far the served model's AUC may lie above the folds', which learned from fewer rows. */
export function learningGain({ training }: Scored, auc: Draws): number {
  return training ? training.noiseShare * Math.sqrt(resampledVariance(auc) + (auc.trainingVariance ?? 0)) : 0;
}

import type { Cohort } from '../core/cohort.ts';
import { fitLine } from '../core/line.ts';
import { mean, sigmoid, standardDeviation, take, where } from '../core/numbers.ts';
import { eventRate } from '../core/target.ts';
import type { Comparisons, Estimate, Notice } from '../results/summary.ts';
import { quoted } from '../text/messages.ts';
import { resamplePatients } from './bootstrap.ts';
import { MIN_PATIENTS, rounded, roundedCount } from './disclosure.ts';
import { aucInterval, measureMetrics, measureQuality } from './metrics.ts';
import { type Lines, linesOf, type Rival, rivalOf } from './performance.ts';
import { ranksWithin } from './ranking.ts';
import { flagsAt, hasEnoughOfEach, inEveryPass, rowCount, type Scored, scoredRows } from './scored.ts';

/** An existing score beside the model, both on the rows that have a score. */
export interface BaselineFigures extends Rival {
  name: string;
  /** A score that is no risk was turned into one on these rows, for all figures but the AUC. */
  isRisk: boolean;
  rows: number;
  eventRate: number;
  model: Lines & { auc: Estimate };
}

interface Options {
  threshold: number;
  /** Those of the decision curve. */
  thresholds: number[];
  seed: number;
}

// Keeps the slope finite for a score that parts the classes.
const WEAK_PRIOR = { slope: 0, precision: 0.01 };

function isRisk(scores: Float64Array): boolean {
  return scores.every((score) => score >= 0 && score <= 1) && scores.some((score) => score > 0 && score < 1);
}

/** Two numbers are fitted to the very rows that judge them, which can only favour the score. */
function asRisks({ outcome, weight }: Scored, scores: Float64Array): Float64Array {
  const [centre, spread] = [mean(scores), standardDeviation(scores) || 1];
  const scaled = scores.map((score) => (score - centre) / spread);
  const { intercept, slope } = fitLine(outcome, scaled, { weights: weight, prior: WEAK_PRIOR });
  return scaled.map((score) => sigmoid(intercept + slope * score));
}

export function notCompared(name: string): Notice {
  return {
    code: 'baseline-not-compared',
    message: `The model was not compared with ${quoted([name])}: that takes a score for ${MIN_PATIENTS} patients with the event and ${MIN_PATIENTS} without. Fill in more of that column.`,
    columns: [name],
  };
}

/** Nothing where too few patients have a score. */
export function assessBaseline(
  scored: Scored,
  { baseline }: Cohort,
  { threshold, thresholds, seed }: Options,
): { summary: Comparisons['baseline']; figures: BaselineFigures } | undefined {
  if (!baseline) return undefined;
  const rows = where(baseline.scores.length, (row) => !Number.isNaN(baseline.scores[row]));
  const own = scoredRows(scored, rows);
  if (!hasEnoughOfEach(own)) return undefined;
  const scores = inEveryPass(own, take(baseline.scores, rows));
  const risk = isRisk(scores) ? scores : asRisks(own, scores);
  // Where folds are sites, the model is judged within them, and so must the score be.
  const score = own.training?.isBySite ? ranksWithin(own.training.models, own, scores) : scores;
  const training = own.training && { ...own.training, noiseShare: 0 };
  const other = { ...own, risk, score, flagged: flagsAt(risk, threshold), training };

  const resamples = resamplePatients(own.groups, seed);
  const [first, second] = [measureQuality(own, resamples), measureMetrics(other, resamples)];
  const rival = rivalOf(first, second, linesOf(other, thresholds, resamples));
  const { name } = baseline;
  return {
    summary: { name, rows: rows.length, metrics: second.metrics, difference: rival.aucDifference },
    figures: {
      name,
      isRisk: risk === scores,
      rows: rows.length === rowCount(scored) ? rows.length : roundedCount(rows.length),
      eventRate: rounded(eventRate(own)),
      model: { auc: aucInterval(own, first.auc), ...linesOf(own, thresholds, resamples) },
      ...rival,
    },
  };
}

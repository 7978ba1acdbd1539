import { confusion, type Rates, rates } from '../core/metrics.ts';
import type { Estimate, Metrics } from '../results/summary.ts';
import { type Draws, measure, type Resamples, sumByCell } from './bootstrap.ts';
import { measureFit, measureSlope } from './calibration.ts';
import { isHidden, shownFlags, shownRate } from './disclosure.ts';
import { interval, positiveInterval, ratioInterval, shareInterval } from './intervals.ts';
import { measureAuc, measureAveragePrecision } from './ranking.ts';
import { countPatients, passesOf, patientsWith, rowCount, type Scored } from './scored.ts';
import { learningGain, overPasses, withSiteVariation, withThresholdVariation } from './training-variation.ts';

/** The figures by which two models are compared. They keep their draws, for paired differences. */
export interface Quality {
  auc: Draws;
  brier: Draws;
  observedToExpected: Draws;
}

export interface Measured extends Quality {
  metrics: Metrics;
  /** What a report may show of them. */
  shown: ShownMetrics;
}

/** A rate is absent where it would give back a hidden count. */
export type ShownMetrics = Omit<Metrics, keyof Rates> & Partial<Pick<Metrics, keyof Rates>>;

const RATE_NAMES = ['accuracy', 'precision', 'recall', 'specificity', 'f1'] as const;

export function measureQuality(scored: Scored, resamples: Resamples): Quality {
  const [auc, brier, observedToExpected] = overPasses(scored, (pass) => [
    measureAuc(pass, pass.score ?? pass.risk, resamples),
    ...measureFit(pass, pass.risk, resamples),
  ]);
  return { auc: withSiteVariation(scored, auc), brier, observedToExpected };
}

export function aucInterval(scored: Scored, auc: Draws): Estimate {
  const estimate = shareInterval(auc, () => Math.min(patientsWith(scored, 0), patientsWith(scored, 1)));
  return { ...estimate, high: Math.min(1, estimate.high + learningGain(scored, auc)) };
}

function measureRates({ outcome, weight, flagged }: Scored, resamples: Resamples): Draws[] {
  const cellOfRow = new Int32Array(outcome).map((event, row) => 2 * event + flagged[row]);
  const sums = sumByCell(resamples, weight, 4, cellOfRow);
  return measure(sums, ([trueNegatives, falsePositives, falseNegatives, truePositives]) => {
    const all = rates({ trueNegatives, falsePositives, falseNegatives, truePositives });
    return RATE_NAMES.map((name) => all[name]);
  });
}

function estimateRates(scored: Scored, resamples: Resamples): Pick<Metrics, keyof Rates> {
  const { weight, groups, flagged } = scored;
  const draws = overPasses(scored, (pass) => measureRates(pass, resamples));
  const [accuracy, precision, recall, specificity, f1] = withThresholdVariation(scored, RATE_NAMES, draws);
  const known = (counts: (row: number) => boolean): number =>
    countPatients(groups, (row) => weight[row] > 0 && counts(row));
  const flaggedPatients = known((row) => flagged[row] === 1);
  return {
    accuracy: shareInterval(accuracy, () => known(() => true)),
    ...(flaggedPatients > 0 && { precision: shareInterval(precision, () => flaggedPatients) }),
    recall: shareInterval(recall, () => patientsWith(scored, 1)),
    specificity: shareInterval(specificity, () => patientsWith(scored, 0)),
    f1: shareInterval(f1, () => patientsWith(scored, 1)),
  };
}

/** Exact rates would give back the counts, which matters where one is small. An average of passes is no count. */
function shownMetrics(scored: Scored, metrics: Metrics): ShownMetrics {
  const counts = confusion(scored.outcome, scored.flagged, scored.weight);
  if (passesOf(scored) > 1 || !Object.values(counts).some(isHidden)) return metrics;
  const flags = shownFlags(counts, rowCount(scored));
  return { ...metrics, ...Object.fromEntries(RATE_NAMES.map((name) => [name, shownRate(metrics[name], flags[name])])) };
}

/** The ten metrics with their intervals. The rows must hold an event and a non-event. */
export function measureMetrics(scored: Scored, resamples: Resamples): Measured {
  const quality = measureQuality(scored, resamples);
  const [averagePrecision, slope] = overPasses(scored, (pass) => [
    measureAveragePrecision(pass, pass.risk, resamples),
    measureSlope(pass, pass.risk, resamples),
  ]);
  const metrics = {
    auc: aucInterval(scored, quality.auc),
    averagePrecision: shareInterval(averagePrecision, () => patientsWith(scored, 1)),
    brier: positiveInterval(quality.brier),
    ...(Number.isFinite(slope.value) && { calibrationSlope: interval(slope) }),
    observedToExpected: ratioInterval(quality.observedToExpected),
    ...estimateRates(scored, resamples),
  };
  return { ...quality, metrics, shown: shownMetrics(scored, metrics) };
}

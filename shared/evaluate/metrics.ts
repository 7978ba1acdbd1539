import { type Confusion, type Rates, rates } from '../core/metrics.ts';
import type { Estimate, Metrics } from '../results/summary.ts';
import { type Draws, measure, type Resamples, sumByCell } from './bootstrap.ts';
import { measureFit, measureSlope } from './calibration.ts';
import { isHidden, shownFlags, shownRate } from './disclosure.ts';
import { interval, positiveInterval, resampledVariance, shareInterval } from './intervals.ts';
import { measureAuc, measureAveragePrecision } from './ranking.ts';
import { countPatients, passesOf, patientsWith, rowCount, type Scored } from './scored.ts';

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
  confusion: Confusion;
}

/** A rate is absent where it would give back a hidden count. */
export type ShownMetrics = Omit<Metrics, keyof Rates> & Partial<Pick<Metrics, keyof Rates>>;

const RATE_NAMES = ['accuracy', 'precision', 'recall', 'specificity', 'f1'] as const;

function withTraining({ training }: Scored, draws: Draws): Draws {
  return training ? { ...draws, trainingVariance: training.noiseShare * resampledVariance(draws) } : draws;
}

export function measureQuality(scored: Scored, resamples: Resamples): Quality {
  const { brier, observedToExpected } = measureFit(scored, scored.risk, resamples);
  return {
    auc: withTraining(scored, measureAuc(scored, scored.score ?? scored.risk, resamples)),
    brier: withTraining(scored, brier),
    observedToExpected,
  };
}

export function aucInterval(scored: Scored, auc: Draws): Estimate {
  return shareInterval(auc, () => Math.min(patientsWith(scored, 0), patientsWith(scored, 1)));
}

function confusionOf(counts: ArrayLike<number>): Confusion {
  return { trueNegatives: counts[0], falsePositives: counts[1], falseNegatives: counts[2], truePositives: counts[3] };
}

function measureRates(scored: Scored, resamples: Resamples): Pick<Metrics, keyof Rates> & { confusion: Confusion } {
  const { outcome, weight, groups, flagged } = scored;
  const cellOfRow = new Int32Array(outcome).map((event, row) => 2 * event + flagged[row]);
  const sums = sumByCell(resamples, weight, 4, cellOfRow);
  const [accuracy, precision, recall, specificity, f1] = measure(sums, (totals) => {
    const all = rates(confusionOf(totals));
    return RATE_NAMES.map((name) => all[name]);
  }).map((draws) => withTraining(scored, draws));
  const confusion = confusionOf(sums.map(([own]) => own));
  const known = (counts: (row: number) => boolean): number =>
    countPatients(groups, (row) => weight[row] > 0 && counts(row));
  const anyFlagged = confusion.truePositives + confusion.falsePositives > 0;
  return {
    accuracy: shareInterval(accuracy, () => known(() => true)),
    ...(anyFlagged && { precision: shareInterval(precision, () => known((row) => flagged[row] === 1)) }),
    recall: shareInterval(recall, () => patientsWith(scored, 1)),
    specificity: shareInterval(specificity, () => patientsWith(scored, 0)),
    f1: shareInterval(f1, () => patientsWith(scored, 1)),
    confusion,
  } as Metrics & { confusion: Confusion };
}

/** Exact rates would give back the counts, which matters where one is small. An average of passes is no count. */
function shownMetrics(scored: Scored, metrics: Metrics, confusion: Confusion): ShownMetrics {
  if (passesOf(scored) > 1 || !Object.values(confusion).some(isHidden)) return metrics;
  const flags = shownFlags(confusion, rowCount(scored));
  return { ...metrics, ...Object.fromEntries(RATE_NAMES.map((name) => [name, shownRate(metrics[name], flags[name])])) };
}

/** The ten metrics with their intervals. The rows must hold an event and a non-event. */
export function measureMetrics(scored: Scored, resamples: Resamples): Measured {
  const quality = measureQuality(scored, resamples);
  const averagePrecision = withTraining(scored, measureAveragePrecision(scored, scored.risk, resamples));
  const slope = measureSlope(scored, scored.risk, resamples);
  const { confusion, ...atThreshold } = measureRates(scored, resamples);
  const metrics = {
    auc: aucInterval(scored, quality.auc),
    averagePrecision: shareInterval(averagePrecision, () => patientsWith(scored, 1)),
    brier: positiveInterval(quality.brier),
    ...(slope && { calibrationSlope: interval(withTraining(scored, slope)) }),
    observedToExpected: positiveInterval(quality.observedToExpected),
    ...atThreshold,
  } as Metrics;
  return { ...quality, metrics, confusion, shown: shownMetrics(scored, metrics, confusion) };
}

import { confusion } from '../core/metrics.ts';
import { mean, sum } from '../core/numbers.ts';
import type { Metrics } from '../results/summary.ts';
import { FEW_RESAMPLES, resamplePatients } from './bootstrap.ts';
import {
  type Flags,
  mapEstimate,
  rounded,
  roundedCount,
  type Shown,
  shownCount,
  shownFlags,
  shownRate,
} from './disclosure.ts';
import { type Measured, measureMetrics } from './metrics.ts';
import { eventCount, hasEnoughOfEach, rowCount, type Scored } from './scored.ts';

export type GroupMetrics = Pick<Metrics, 'auc' | 'observedToExpected' | 'calibrationSlope'> &
  Partial<Pick<Metrics, 'recall' | 'specificity' | 'precision'>>;

/** Some of a cohort's patients, as a report may show them. No figure gives back an exact count. */
export interface Group extends Pick<Flags, 'flagged' | 'recall' | 'specificity' | 'confusion'> {
  label: string;
  rows: number;
  /** The events that were seen. */
  events: Shown;
  meanRisk: number;
  /** `null` where fewer than ten patients had the event, or fewer than ten did not. */
  metrics: GroupMetrics | null;
}

export function measureGroup(scored: Scored, seed: number): Measured | undefined {
  if (!hasEnoughOfEach(scored)) return undefined;
  return measureMetrics(scored, resamplePatients(scored.groups, seed, FEW_RESAMPLES));
}

function groupMetrics(scored: Scored, metrics: Metrics, flags: Flags): GroupMetrics {
  const [rows, events] = [rowCount(scored), eventCount(scored)];
  const toShownRate = roundedCount(events) / roundedCount(rows) / (events / rows);
  return {
    auc: mapEstimate(metrics.auc, rounded),
    observedToExpected: mapEstimate(metrics.observedToExpected, (ratio) => rounded(ratio * toShownRate)),
    calibrationSlope: metrics.calibrationSlope && mapEstimate(metrics.calibrationSlope, rounded),
    recall: shownRate(metrics.recall, flags.recall),
    specificity: shownRate(metrics.specificity, flags.specificity),
    precision: shownRate(metrics.precision, flags.precision),
  };
}

/** For at least ten patients. */
export function shownGroup(label: string, scored: Scored, measured: Measured | undefined): Group {
  const { outcome, weight, risk, flagged } = scored;
  const [rows, known] = [rowCount(scored), sum(weight)];
  const inRows = known > 0 ? weight.map((own) => (own * rows) / known) : weight;
  const flags = shownFlags(confusion(outcome, flagged, inRows), roundedCount(rows));
  return {
    label,
    rows: roundedCount(rows),
    events: shownCount(eventCount(scored)),
    meanRisk: rounded(mean(risk, measured && weight)),
    confusion: flags.confusion,
    flagged: flags.flagged,
    recall: flags.recall,
    specificity: flags.specificity,
    metrics: measured ? groupMetrics(scored, measured.metrics, flags) : null,
  };
}

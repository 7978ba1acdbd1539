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
import { measureMetrics } from './metrics.ts';
import { eventCount, hasEnoughOfEach, rowCount, type Scored } from './scored.ts';

export type GroupMetrics = Pick<Metrics, 'auc' | 'observedToExpected' | 'calibrationSlope'>;

/** Some of a cohort's patients, as a report may show them. No figure gives back an exact count. */
export interface Group {
  label: string;
  rows: number;
  /** The events that were seen. */
  events: Shown;
  meanRisk: number;
  /** `null` where fewer than ten patients had the event, or fewer than ten did not. */
  metrics: GroupMetrics | null;
}

/** A group with what the served threshold does to it. */
export interface FlaggedGroup extends Group, Pick<Flags, 'flagged' | 'recall' | 'specificity' | 'confusion'> {
  metrics: (GroupMetrics & Partial<Pick<Metrics, 'recall' | 'specificity' | 'precision'>>) | null;
}

export function measureGroup(scored: Scored, seed: number): Metrics | null {
  if (!hasEnoughOfEach(scored)) return null;
  return measureMetrics(scored, resamplePatients(scored.groups, seed, FEW_RESAMPLES)).metrics;
}

/** For at least ten patients. */
export function shownGroup(label: string, scored: Scored, metrics: Metrics | null): Group {
  const [rows, events] = [rowCount(scored), eventCount(scored)];
  const toShownRate = roundedCount(events) / roundedCount(rows) / (events / rows);
  return {
    label,
    rows: roundedCount(rows),
    events: shownCount(events),
    meanRisk: rounded(mean(scored.risk, metrics ? scored.weight : undefined)),
    metrics: metrics && {
      auc: mapEstimate(metrics.auc, rounded),
      observedToExpected: mapEstimate(metrics.observedToExpected, (ratio) => rounded(ratio * toShownRate)),
      calibrationSlope: metrics.calibrationSlope && mapEstimate(metrics.calibrationSlope, rounded),
    },
  };
}

export function flaggedGroup(label: string, scored: Scored, metrics: Metrics | null): FlaggedGroup {
  const { outcome, weight, flagged } = scored;
  const group = shownGroup(label, scored, metrics);
  const toRows = rowCount(scored) / (sum(weight) || 1);
  const inRows = weight.map((own) => own * toRows);
  const flags = shownFlags(confusion(outcome, flagged, inRows), group.rows);
  return {
    ...group,
    confusion: flags.confusion,
    flagged: flags.flagged,
    recall: flags.recall,
    specificity: flags.specificity,
    metrics: group.metrics && {
      ...group.metrics,
      recall: shownRate(metrics?.recall, flags.recall),
      specificity: shownRate(metrics?.specificity, flags.specificity),
      precision: shownRate(metrics?.precision, flags.precision),
    },
  };
}

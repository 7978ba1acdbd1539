import { eventRate } from '../core/target.ts';
import type { Estimate } from '../results/summary.ts';
import { fewer, type Resamples } from './bootstrap.ts';
import { calibrationCurve, calibrationGroups } from './calibration-plot.ts';
import { addShown, type Flags, mapShown, type Shown } from './disclosure.ts';
import { type CurvePoint, difference, type Point } from './intervals.ts';
import type { Measured, Quality, ShownMetrics } from './metrics.ts';
import { bandOf, lineOf, PRECISION_RECALL, ROC } from './ranking.ts';
import { countPatients, eventCount, passesOf, rowCount, type Scored } from './scored.ts';
import { chooseThresholds, type ThresholdRow, thresholdsByShare, thresholdTable } from './thresholds.ts';

export type PerThousand = Record<'events' | 'flagged' | 'caught' | 'missed' | 'falseAlarms', Shown>;

/** How one model did on one cohort, as a report may show it. */
export interface Performance {
  rows: number;
  /** The events that were seen. */
  events: number;
  /** With follow-up, the incidence at the horizon. */
  eventRate: number;
  patients: number;
  passes: number;
  resamples: number;
  metrics: ShownMetrics;
  /** This and `perThousand` are at the served threshold, which is also among `thresholds`. */
  confusion: Flags['confusion'];
  perThousand: PerThousand;
  roc: CurvePoint[];
  precisionRecall: CurvePoint[];
  calibration: { groups: CurvePoint[]; curve: CurvePoint[] };
  thresholds: ThresholdRow[];
  /** The thresholds that flag about `share` of the patients, smallest share first. */
  byShare: (ThresholdRow & { share: number })[];
}

/** A model's curves, without bands. */
export interface Lines {
  roc: Point[];
  precisionRecall: Point[];
  netBenefit: Point[];
}

/** A second model on the same patients. A difference is the first model's figure less this one's, paired. */
export interface Rival extends Lines {
  metrics: ShownMetrics;
  aucDifference: Estimate;
  brierDifference: Estimate;
}

/** The parts are rounded first, so that they add up. A rare event keeps a decimal or two. */
export function perThousand(
  confusion: Flags['confusion'],
  cohort: Pick<Performance, 'rows' | 'eventRate'>,
): PerThousand {
  const digits = [0.01, 0.001].filter((rare) => cohort.eventRate < rare).length;
  const tidy = (shown: Shown): Shown => mapShown(shown, (value) => Number(value.toFixed(digits)));
  const scaled = (count: Shown): Shown => tidy(mapShown(count, (value) => (1000 * value) / cohort.rows));
  const caught = scaled(confusion.truePositives);
  const missed = scaled(confusion.falseNegatives);
  const falseAlarms = scaled(confusion.falsePositives);
  const events = addShown(caught, missed);
  return {
    events: tidy(typeof events === 'number' ? events : 1000 * cohort.eventRate),
    flagged: mapShown(tidy(addShown(caught, falseAlarms)), (flagged) => Math.min(1000, flagged)),
    caught,
    missed,
    falseAlarms,
  };
}

export function describePerformance(
  scored: Scored,
  measured: Measured,
  threshold: number,
  resamples: Resamples,
): Performance {
  const sorted = scored.risk.toSorted();
  const patients = countPatients(scored.groups);
  const size = { rows: rowCount(scored), events: eventCount(scored), eventRate: eventRate(scored), patients };
  const forBands = fewer(resamples);
  const listed = [...new Set([...chooseThresholds(sorted), threshold])].sort((a, b) => a - b);
  const shares = thresholdsByShare(sorted, size.rows).reverse();
  const table = thresholdTable(scored, [...listed, ...shares.map((row) => row.threshold)], forBands);
  const { confusion } = table[listed.indexOf(threshold)];
  return {
    ...size,
    passes: passesOf(scored),
    resamples: resamples.count,
    metrics: measured.shown,
    confusion,
    perThousand: perThousand(confusion, size),
    roc: bandOf(ROC, scored, scored.score ?? scored.risk, forBands),
    precisionRecall: bandOf(PRECISION_RECALL, scored, scored.risk, forBands),
    calibration: {
      groups: calibrationGroups(scored, sorted, forBands),
      curve: calibrationCurve(scored, sorted, patients, forBands),
    },
    thresholds: table.slice(0, listed.length),
    byShare: shares.map(({ share }, place) => ({ share, ...table[listed.length + place] })),
  };
}

/** Sensitivity against 1 - specificity, without a band. */
export function rocLine(scored: Pick<Scored, 'outcome' | 'weight' | 'risk' | 'score'>): Point[] {
  return lineOf(ROC, scored, scored.score ?? scored.risk);
}

export function linesOf(scored: Scored, thresholds: number[], resamples: Resamples): Lines {
  const table = thresholdTable(scored, thresholds, fewer(resamples, 0));
  return {
    roc: rocLine(scored),
    precisionRecall: lineOf(PRECISION_RECALL, scored, scored.risk),
    netBenefit: table.flatMap(({ threshold, netBenefit }) =>
      netBenefit ? [{ x: threshold, value: netBenefit.value }] : [],
    ),
  };
}

export function rivalOf(first: Quality, second: Measured, lines: Lines): Rival {
  return {
    metrics: second.shown,
    aucDifference: difference(first.auc, second.auc),
    brierDifference: difference(first.brier, second.brier),
    ...lines,
  };
}

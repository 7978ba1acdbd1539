import { type Confusion, confusion } from '../core/metrics.ts';
import type { Estimate, Metrics } from '../results/summary.ts';
import { countPatients, type Draws, difference, fewer, type Resamples } from './bootstrap.ts';
import { calibrationCurve, calibrationGroups } from './calibration.ts';
import { FEWEST_PATIENTS } from './disclosure.ts';
import { measureMetrics, type Scored } from './metrics.ts';
import { type CurvePoint, precisionCurve, rocCurve } from './ranking.ts';
import { chooseThresholds, type ThresholdRow, thresholdTable } from './thresholds.ts';

/** How one model did on one cohort. */
export interface Performance {
  rows: number;
  events: number;
  patients: number;
  resamples: number;
  metrics: Metrics;
  confusion: Confusion;
  perThousand: Record<'events' | 'flagged' | 'caught' | 'missed' | 'falseAlarms', number>;
  roc: CurvePoint[];
  precisionRecall: CurvePoint[];
  calibration: { groups: CurvePoint[]; curve: CurvePoint[] };
  thresholds: ThresholdRow[];
}

/** A second model on the same patients. A difference is the first model's figure less this one's, paired. */
export interface Baseline {
  metrics: Metrics;
  aucDifference: Estimate;
  brierDifference: Estimate;
  roc: Point[];
  precisionRecall: Point[];
  netBenefit: Point[];
}

export type Point = Pick<CurvePoint, 'x' | 'value'>;

export interface Assessed {
  performance: Performance;
  auc: Draws;
  brier: Draws;
}

/** The parts are rounded first, so that they add up. A rare event keeps a decimal. */
function perThousand(counts: Confusion, rows: number): Performance['perThousand'] {
  const scale = (counts.truePositives + counts.falseNegatives) / rows < 0.01 ? 10 : 1;
  const [caught, missed, falseAlarms] = [counts.truePositives, counts.falseNegatives, counts.falsePositives].map(
    (count) => Math.round((1000 * scale * count) / rows),
  );
  return {
    events: (caught + missed) / scale,
    flagged: (caught + falseAlarms) / scale,
    caught: caught / scale,
    missed: missed / scale,
    falseAlarms: falseAlarms / scale,
  };
}

export function assess(scored: Scored, resamples: Resamples): Assessed {
  const { outcome, risk, flagged, groups } = scored;
  const [rows, patients] = [outcome.length, countPatients(groups)];
  const { metrics, auc, brier } = measureMetrics(scored, resamples);
  const counts = confusion(outcome, flagged);
  const forBands = fewer(resamples);
  const performance = {
    rows,
    events: counts.truePositives + counts.falseNegatives,
    patients,
    resamples: resamples.length,
    metrics,
    confusion: counts,
    perThousand: perThousand(counts, rows),
    roc: rocCurve(outcome, risk, forBands),
    precisionRecall: precisionCurve(outcome, risk, forBands),
    calibration: {
      groups: calibrationGroups(scored, patients, forBands),
      curve: calibrationCurve(scored, patients, forBands),
    },
    thresholds: thresholdTable(scored, chooseThresholds(risk, (FEWEST_PATIENTS * rows) / patients), forBands),
  };
  return { performance, auc, brier };
}

export function assessBaseline(scored: Scored, first: Assessed, resamples: Resamples): Baseline {
  const { metrics, auc, brier } = measureMetrics(scored, resamples);
  const noBands = resamples.slice(0, 1);
  const line = (points: CurvePoint[]): Point[] => points.map(({ x, value }) => ({ x, value }));
  const thresholds = first.performance.thresholds.map((row) => row.threshold);
  return {
    metrics,
    aucDifference: difference(first.auc, auc),
    brierDifference: difference(first.brier, brier),
    roc: line(rocCurve(scored.outcome, scored.risk, noBands)),
    precisionRecall: line(precisionCurve(scored.outcome, scored.risk, noBands)),
    netBenefit: thresholdTable(scored, thresholds, noBands).map((row) => ({
      x: row.threshold,
      value: row.netBenefit.value,
    })),
  };
}

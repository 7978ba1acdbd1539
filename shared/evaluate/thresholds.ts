import { rates } from '../core/metrics.ts';
import { quantile, range } from '../core/numbers.ts';
import type { Estimate } from '../results/summary.ts';
import { edgesReached, interval, measure, type Resamples, tally } from './bootstrap.ts';

/** What follows from flagging every patient whose risk is at or above the threshold. */
export interface ThresholdRow {
  threshold: number;
  /** The share of patients who are flagged. */
  flagged: number;
  recall: number;
  specificity: number;
  precision: number;
  netBenefit: Estimate;
  /** The net benefit of flagging everyone. */
  flagAll: number;
}

/** The thresholds that a clinician would name. */
export const ROUND_THRESHOLDS = [
  0.1, 0.2, 0.05, 0.5, 0.02, 0.01, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9, 0.15, 0.03, 0.005, 0.001,
];

const STEPS_PER_UNIT = [1000, 500, 200, 100, 50];
const MOST_STEPS = 50;

/**
 * Round thresholds, and finer ones between, over the range of the risks. Two neighbours never enclose only a few
 * rows, since their difference would show those patients' outcomes.
 */
export function chooseThresholds(risk: Float64Array, fewestRows: number): number[] {
  const sorted = risk.toSorted();
  const top = Math.min(0.95, quantile(sorted, 0.995));
  const perUnit = STEPS_PER_UNIT.find((steps) => top * steps <= MOST_STEPS) ?? MOST_STEPS;
  const fine = Array.from(range(MOST_STEPS), (step) => (step + 1) / perUnit);
  const chosen = new Map<number, number>();
  for (const threshold of [...ROUND_THRESHOLDS, ...fine]) {
    if (threshold > top || threshold < 1 / perUnit) continue;
    const below = edgesReached(sorted, threshold * (1 - Number.EPSILON));
    const gaps = [0, sorted.length, ...chosen.values()].map((other) => Math.abs(other - below));
    if (gaps.every((gap) => gap === 0 || gap >= fewestRows)) chosen.set(threshold, below);
  }
  return [...chosen.keys()].sort((a, b) => a - b);
}

/** Vickers and Elkin (Med Decis Making 2006;26:565): a false alarm costs the threshold's odds of a caught event. */
function netBenefit(caught: number, falseAlarms: number, rows: number, threshold: number): number {
  return (caught - (falseAlarms * threshold) / (1 - threshold)) / rows;
}

/** Turns counts by band and outcome into the counts at or above each band. */
function atOrAbove(counts: Int32Array): Int32Array {
  for (let cell = counts.length - 3; cell >= 0; cell--) counts[cell] += counts[cell + 2];
  return counts;
}

export function thresholdTable(
  { outcome, risk }: { outcome: Uint8Array; risk: Float64Array },
  thresholds: number[],
  resamples: Resamples,
): ThresholdRow[] {
  const rows = outcome.length;
  const count = tally(rows, 2 * thresholds.length + 2, (row) => 2 * edgesReached(thresholds, risk[row]) + outcome[row]);
  const benefits = measure((weights) => {
    const above = atOrAbove(count(weights));
    return thresholds.map((at, step) => netBenefit(above[2 * step + 3], above[2 * step + 2], above[0] + above[1], at));
  }, resamples);
  const [others, events, ...above] = atOrAbove(count(new Uint8Array(rows).fill(1)));
  return thresholds.map((threshold, step) => {
    const [falseAlarms, caught] = above.slice(2 * step);
    const { recall, specificity, precision } = rates({
      truePositives: caught,
      falsePositives: falseAlarms,
      falseNegatives: events - caught,
      trueNegatives: others - falseAlarms,
    });
    return {
      threshold,
      flagged: (caught + falseAlarms) / rows,
      recall,
      specificity,
      precision,
      netBenefit: interval(benefits[step]),
      flagAll: netBenefit(events, others, rows, threshold),
    };
  });
}

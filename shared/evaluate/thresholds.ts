import { quantile, range } from '../core/numbers.ts';
import type { Estimate } from '../results/summary.ts';
import { centredOn, measure, type Resamples, type Sums, sumByCell } from './bootstrap.ts';
import { type Flags, MAX_HIDDEN, rounded, shownFlags } from './disclosure.ts';
import { interval } from './intervals.ts';
import { cellsByRisk } from './ladder.ts';
import { rowCount, type Scored } from './scored.ts';

/** What follows from flagging every patient whose risk is at or above the threshold. */
export interface ThresholdRow extends Flags {
  threshold: number;
  /** `null` where the events caught or the false alarms are hidden. */
  netBenefit: Estimate | null;
  /** The net benefit of flagging everyone. */
  flagAll: number;
}

/** The thresholds that a clinician would name. */
export const ROUND_THRESHOLDS = [
  0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8,
  0.9,
];
const SHARES_FLAGGED = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5];

const STEPS_PER_UNIT = [100_000, 20_000, 10_000, 5000, 2000, 1000, 500, 200, 100, 50];
const MAX_STEPS = 50;

/** Round thresholds, and finer ones between, over the range of the sorted risks. */
export function chooseThresholds(sorted: Float64Array): number[] {
  const top = Math.min(0.95, quantile(sorted, 0.995));
  const perUnit = STEPS_PER_UNIT.find((steps) => top * steps <= MAX_STEPS) ?? MAX_STEPS;
  const fine = Array.from(range(MAX_STEPS), (step) => (step + 1) / perUnit);
  const all = [...new Set([...ROUND_THRESHOLDS, ...fine])];
  return all.filter((threshold) => threshold >= 1 / perUnit && threshold <= top).sort((a, b) => a - b);
}

/** The thresholds that flag round shares of the patients, lowest first. Equal risks can make two shares one. */
export function thresholdsByShare(sorted: Float64Array, rows: number): { share: number; threshold: number }[] {
  const shares = SHARES_FLAGGED.filter((share) => share * rows > MAX_HIDDEN).reverse();
  const all = shares.map((share) => ({ share, threshold: rounded(quantile(sorted, 1 - share)) }));
  return all.filter(({ threshold }, place) => threshold < 1 && threshold !== all[place - 1]?.threshold);
}

/** Vickers and Elkin (Med Decis Making 2006;26:565): a false alarm costs the threshold's odds of a caught event. */
export function netBenefit(caught: number, falseAlarms: number, rows: number, threshold: number): number {
  return (caught - (falseAlarms * threshold) / (1 - threshold)) / rows;
}

/** The weights of the non-events and of the events at or above each edge, after those of all rows. */
function atOrAbove({ outcome, weight, risk }: Scored, edges: number[], resamples: Resamples): Sums[] {
  const sums = sumByCell(resamples, weight, 2 * edges.length + 2, cellsByRisk(outcome, risk, edges));
  for (let cell = sums.length - 3; cell >= 0; cell--) {
    sums[cell] = sums[cell].map((own, resample) => own + sums[cell + 2][resample]);
  }
  return sums;
}

/** One row for each threshold, in the order given. */
export function thresholdTable(scored: Scored, thresholds: number[], resamples: Resamples): ThresholdRow[] {
  const edges = thresholds.toSorted((a, b) => a - b);
  const [allOthers, allEvents, ...above] = atOrAbove(scored, edges, resamples);
  const rows = rowCount(scored);
  // Weights for censoring add up to the number of rows only nearly.
  const toRows = (weight: number): number => (weight * rows) / (allOthers[0] + allEvents[0]);
  const [others, events] = [toRows(allOthers[0]), toRows(allEvents[0])];
  return thresholds.map((threshold) => {
    const own = above.slice(2 * edges.indexOf(threshold)).slice(0, 2);
    const [falsePositives, truePositives] = own.map(([weight]) => toRows(weight));
    const flags = shownFlags(
      { truePositives, falsePositives, falseNegatives: events - truePositives, trueNegatives: others - falsePositives },
      rows,
    );
    const [exact] = measure([...own, allOthers, allEvents], (totals) => [
      netBenefit(totals[1], totals[0], totals[2] + totals[3], threshold),
    ]);
    const { truePositives: caught, falsePositives: falseAlarms } = flags.confusion;
    const isShown = typeof caught === 'number' && typeof falseAlarms === 'number';
    return {
      threshold,
      ...flags,
      netBenefit: isShown ? interval(centredOn(netBenefit(caught, falseAlarms, rows, threshold), exact)) : null,
      flagAll: netBenefit(events, others, rows, threshold),
    };
  });
}

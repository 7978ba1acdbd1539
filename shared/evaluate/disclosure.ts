import type { Confusion, Rates } from '../core/metrics.ts';
import { clamp } from '../core/numbers.ts';
import type { Estimate } from '../results/summary.ts';

/** No average or point of a curve is shown for fewer patients than this. */
export const MIN_PATIENTS = 10;

// OpenSAFELY's rule. Each count that is shown then stands for five that could be true.
export const MAX_HIDDEN = 7;
export const COUNT_STEP = 5;

/** A rounded count or a figure made from such counts; or its bounds, where a count is hidden. */
export type Shown = number | { low: number; high: number };

/** What flagging does to some patients. Every rate is worked out from the counts as they are shown. */
export interface Flags extends Record<keyof Rates, Shown> {
  confusion: Record<keyof Confusion, Shown>;
  /** The share of patients who are flagged. */
  flagged: Shown;
}

export function isHidden(count: number): boolean {
  return Math.round(count) <= MAX_HIDDEN;
}

export function roundedCount(count: number): number {
  return COUNT_STEP * Math.round(count / COUNT_STEP);
}

export function shownCount(count: number): Shown {
  return isHidden(count) ? { low: 0, high: MAX_HIDDEN } : roundedCount(count);
}

/** Three significant digits: enough for a reader, and too few to give back a count or one patient's measurement. */
export function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

export function boundsOf(shown: Shown): { low: number; high: number } {
  return typeof shown === 'number' ? { low: shown, high: shown } : shown;
}

function between(low: number, high: number): Shown {
  return low === high ? low : { low, high };
}

/** For a change that keeps the order of values. */
export function mapShown(shown: Shown, change: (value: number) => number): Shown {
  const { low, high } = boundsOf(shown);
  return between(change(low), change(high));
}

export function addShown(first: Shown, second: Shown): Shown {
  const [a, b] = [boundsOf(first), boundsOf(second)];
  return between(a.low + b.low, a.high + b.high);
}

function shareOf(part: Shown, rest: Shown): Shown {
  const [a, b] = [boundsOf(part), boundsOf(rest)];
  return between(a.low / (a.low + b.high), a.high / (a.high + b.low));
}

/** `rows` is the total as the reader sees it. */
export function shownFlags(counts: Confusion, rows: number): Flags {
  const truePositives = shownCount(counts.truePositives);
  const falsePositives = shownCount(counts.falsePositives);
  const falseNegatives = shownCount(counts.falseNegatives);
  const trueNegatives = shownCount(counts.trueNegatives);
  const errors = addShown(falsePositives, falseNegatives);
  return {
    confusion: { truePositives, falsePositives, falseNegatives, trueNegatives },
    flagged: mapShown(addShown(truePositives, falsePositives), (count) => Math.min(1, count / rows)),
    accuracy: shareOf(addShown(truePositives, trueNegatives), errors),
    precision: shareOf(truePositives, falsePositives),
    recall: shareOf(truePositives, falseNegatives),
    specificity: shareOf(trueNegatives, falsePositives),
    f1: shareOf(addShown(truePositives, truePositives), errors),
  };
}

export function mapEstimate({ value, low, high }: Estimate, change: (figure: number) => number): Estimate {
  return { value: change(value), low: change(low), high: change(high) };
}

/** A rate's interval, moved to the rate that the rounded counts give. Nothing where a count is hidden. */
export function shownRate(exact: Estimate | undefined, shown: Shown): Estimate | undefined {
  if (!exact || typeof shown !== 'number') return undefined;
  const moved = mapEstimate(exact, (figure) => clamp(rounded(figure - exact.value + shown), 0, 1));
  return { value: shown, low: Math.min(shown, moved.low), high: Math.max(shown, moved.high) };
}

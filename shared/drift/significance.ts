import { clamp, firstAtLeast } from '../core/numbers.ts';
import { MAX_HIDDEN } from '../evaluate/disclosure.ts';
import type { Compared } from './undo.ts';

/** The numbers of patients behind two profiles. */
export type Sizes = [before: number, now: number];

/** Of this many unchanged tables, at most about one shows a clear difference in any input. */
const TABLES_PER_FALSE_ALARM = 30;

/** The size of z that chance seldom reaches in any of so many comparisons, by Chernoff's bound. */
export function clearZ(comparisons: number): number {
  return Math.sqrt(2 * Math.log(TABLES_PER_FALSE_ALARM * comparisons));
}

/** The arcsine gives a rare share the same variance as a common one. */
export function zOfShares(before: number, now: number, sizes: Sizes): number {
  const [from, to] = [before, now].map((share) => 2 * Math.asin(Math.sqrt(share)));
  return (to - from) / Math.sqrt(1 / sizes[0] + 1 / sizes[1]);
}

/** A share of 0 or 1 hides a few patients, who are taken to be on the side that makes the two most alike. */
export function zOfShownShares(before: number, now: number, sizes: Sizes): number {
  const nearest = (share: number, other: number, size: number): number => {
    const room = share === 0 || share === 1 ? MAX_HIDDEN / size : 0;
    return clamp(other, share - room, share + room);
  };
  const from = nearest(before, now, sizes[0]);
  return zOfShares(from, nearest(now, from, sizes[1]), sizes);
}

/** At each quantile that the model keeps. Ties leave room: the share lies between those below it and those up to it. */
function zsOfQuantiles({ column, before }: Compared, sizes: Sizes): number[] {
  const sorted = column.filter(Number.isFinite).sort();
  const { shares = [], values = [] } = before.quantiles ?? {};
  return shares.map((share, at) => {
    const rounding = Math.abs(values[at]) * 1e-9 + Number.MIN_VALUE;
    const [below, upTo] = [0, rounding].map((step) => firstAtLeast(sorted, values[at] + step) / sorted.length);
    return zOfShares(share, Math.min(upTo, Math.max(below, share)), sizes);
  });
}

function zOfMeans({ before, now }: Compared, sizes: Sizes): number {
  // A few extreme patients raise both the mean and the deviation, so the larger deviation is the safe one.
  const deviation = Math.max(before.deviation ?? 0, now.deviation ?? 0);
  return (
    ((now.mean ?? Number.NaN) - (before.mean ?? Number.NaN)) / (deviation * Math.sqrt(1 / sizes[0] + 1 / sizes[1]))
  );
}

/** Whether the known values of one input, among so many, differ by more than chance. */
export function hasClearlyShifted(compared: Compared, sizes: Sizes, inputs: number): boolean {
  const { before, now } = compared;
  const known: Sizes = [sizes[0] * (1 - before.missing), sizes[1] * (1 - now.missing)];
  const zs = before.shares
    ? before.shares.map((was, level) => zOfShownShares(was, now.shares?.[level] ?? was, known))
    : [zOfMeans(compared, known), ...zsOfQuantiles(compared, known)];
  return zs.some((z) => Math.abs(z) >= clearZ(inputs * zs.length));
}

import type { Estimate } from '../results/summary.ts';
import { percent } from './messages.ts';

export type Format = (value: number) => string;

export function grouped(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 12 });
}

export function decimals(digits: number): Format {
  // Adding 0 turns a rounded -0 into 0.
  return (value) => (Number(value.toFixed(digits)) + 0).toFixed(digits).replace('-', '−');
}

export function signed(digits: number): Format {
  return (value) => (Number(value.toFixed(digits)) > 0 ? '+' : '') + decimals(digits)(value);
}

/** One decimal, or as many as a small share needs to show two digits. */
export function finePercent(share: number): string {
  const value = 100 * share;
  return `${value > 0 && value < 0.1 ? Number(value.toPrecision(2)) : decimals(1)(value)}%`;
}

/** For ticks and thresholds: three digits, and no trailing zeros. */
export function shortPercent(share: number): string {
  return `${Number((100 * share).toPrecision(3))}%`;
}

/** A figure that could not be estimated is NaN, which JSON turns into null. */
function ifKnown(value: number, format: Format): string {
  return Number.isFinite(value) ? format(value) : '?';
}

export function span({ low, high }: Estimate, format: Format): string {
  return `${ifKnown(low, format)} to ${ifKnown(high, format)}`;
}

export function withInterval(estimate: Estimate | undefined, format: Format = decimals(3)): string {
  if (!estimate) return '–';
  return `${ifKnown(estimate.value, format)} (${span(estimate, format)})`;
}

export function eventRate({ rows, events }: { rows: number; events: number }): string {
  return `${percent(events / rows)} (${events} of ${rows})`;
}

/** An ISO 8601 time, to the minute. */
export function minuteOf(time: string): string {
  return time.slice(0, 16).replace('T', ' ');
}

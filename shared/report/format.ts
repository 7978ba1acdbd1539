import type { Count } from '../evaluate/disclosure.ts';
import type { Estimate } from '../results/summary.ts';

export { counted as plural } from '../text/messages.ts';

export type Format = (value: number) => string;

export const grouped: Format = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 12 }).format;

export function decimals(digits: number): Format {
  // Adding 0 turns a rounded -0 into 0.
  return (value) => (Number(value.toFixed(digits)) + 0).toFixed(digits).replace('-', '−');
}

export function signed(digits: number): Format {
  return (value) => (Number(value.toFixed(digits)) > 0 ? '+' : '') + decimals(digits)(value);
}

/** One decimal, or as many as a small share needs to show two digits. */
export function percent(share: number): string {
  const value = 100 * share;
  return `${value > 0 && value < 0.1 ? Number(value.toPrecision(2)) : decimals(1)(value)}%`;
}

/** For ticks and round thresholds: no trailing zeros. */
export function shortPercent(share: number): string {
  return `${Number((100 * share).toPrecision(3))}%`;
}

const METHOD_NAMES = new Map([
  ['smote', 'SMOTE'],
  ['bpso', 'binary particle swarm'],
]);

/** A resampler or selector, as a reader would know it. */
export function methodName(setting: string): string {
  return METHOD_NAMES.get(setting) ?? setting;
}

export function span({ low, high }: Estimate, format: Format): string {
  return `${format(low)} to ${format(high)}`;
}

export function withInterval(estimate: Estimate, format: Format): string {
  return `${format(estimate.value)} (${span(estimate, format)})`;
}

export function countText(count: Count): string {
  if (typeof count === 'number') return grouped(count);
  return count.low === 0 ? `<${count.high + 1}` : `${grouped(count.low)}–${grouped(count.high)}`;
}

export function withUnit({ name, unit }: { name: string; unit: string | null }): string {
  return unit ? `${name} (${unit})` : name;
}

import type { Estimate } from '../../../shared/results/summary.ts';

/** No model is sure enough for a risk to read as 0% or 100%. */
export function percent(risk: number): string {
  if (risk < 0.001) return '<0.1%';
  return risk > 0.999 ? '>99.9%' : `${(100 * risk).toFixed(1)}%`;
}

/** A change of risk in percentage points, with its sign. */
export function points(change: number): string {
  const size = Math.abs(100 * change).toFixed(1);
  return Number(size) === 0 ? size : `${change > 0 ? '+' : '−'}${size}`;
}

export function interval({ value, low, high }: Estimate): string {
  return `${value.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`;
}

export function count(number: number): string {
  return number.toLocaleString('en');
}

export function time(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

import type { Shown } from '../evaluate/disclosure.ts';
import { type Format, finePercent, grouped } from '../text/figures.ts';

const METHOD_NAMES = new Map([
  ['smote', 'SMOTE'],
  ['bpso', 'binary particle swarm'],
]);

/** A resampler or selector, as a reader would know it. */
export function methodName(setting: string): string {
  return METHOD_NAMES.get(setting) ?? setting;
}

export function shownText(shown: Shown, format: Format = grouped): string {
  if (typeof shown === 'number') return format(shown);
  return shown.low === 0 ? `≤${format(shown.high)}` : `${format(shown.low)}–${format(shown.high)}`;
}

export function shareText(share: Shown, format: Format = finePercent): string {
  if (typeof share === 'number' || share.high < 1) return shownText(share, format);
  return share.low === 0 ? '–' : `≥${format(share.low)}`;
}

export function wholePercent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

export function withUnit({ label, unit }: { label: string; unit: string | null }): string {
  return unit ? `${label} (${unit})` : label;
}

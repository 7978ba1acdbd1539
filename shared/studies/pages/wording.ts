import type { DataSummary } from '../../results/summary.ts';
import { decimals, finePercent } from '../../text/figures.ts';
import { counted } from '../../text/messages.ts';
import type { Figures, ReproducedFile, ReproducedRow } from '../reproduce.ts';

/** Where a row's figures come from, in the order in which they are shown. */
export const SOURCE_LABELS = {
  published: 'Published',
  reproduced: 'Reproduced (leaky)',
  asDescribed: 'As described',
  leakFree: 'Leak-free',
};
export type Source = keyof typeof SOURCE_LABELS;

export const FIGURE_LABELS: Record<keyof Figures, string> = {
  accuracy: 'Accuracy',
  precision: 'Precision',
  recall: 'Recall',
  f1: 'F1',
  auc: 'AUC',
};

export function sourcesOf(row: ReproducedRow): { source: Source; figures: Figures }[] {
  return (Object.keys(SOURCE_LABELS) as Source[]).flatMap((source) => {
    const figures = row[source];
    return figures ? [{ source, figures }] : [];
  });
}

export function figureCells(figures: Figures): string[] {
  return (Object.keys(FIGURE_LABELS) as (keyof Figures)[]).map((name) => {
    const value = figures[name];
    return value === null ? '–' : decimals(3)(value);
  });
}

export function sizeOf({ rows, events }: DataSummary): string {
  return `${counted(rows, 'row')} with ${counted(events, 'event')} (${finePercent(events / rows)})`;
}

export function identityOf({ data, table }: ReproducedFile): string {
  const identity = table
    ? `the paper's ${table} table`
    : "not one of the paper's tables, so no published figures are shown";
  return `${sizeOf(data)}; ${identity}`;
}

import type { Format } from '../text/figures.ts';
import { type Content, type Html, html, note } from './page.ts';
import { inkClass } from './style.ts';

const MAX_BARS_KEPT_TOGETHER = 14;
/** A longer label gets a line of its own. */
const MAX_LABEL_BESIDE = 32;

export interface BarChart {
  title: string;
  note?: Content;
  /** Values are 0 or more. `colour` is a place in the palette. */
  bars: { label: string; value: number; colour?: number }[];
  format: Format;
  /** The value that fills the track. Default: the largest. */
  full?: number;
}

export interface ChartRow {
  label: string;
  isStrong?: boolean;
  drawing: Html;
  figure: Content;
}

/** The rows are text, so long labels wrap and a screen reader gets the figures. */
export function rowChart(chart: { title: string; note?: Content }, look: string, rows: ChartRow[]): Html {
  const isStacked = rows.some(({ label }) => label.length > MAX_LABEL_BESIDE);
  const mayBreak = isStacked || rows.length > MAX_BARS_KEPT_TOGETHER;
  const cells = rows.map(
    ({ label, isStrong, drawing, figure }) =>
      html`<div>${isStrong ? html`<b>${label}</b>` : label}</div>${drawing}<div>${figure}</div>\n`,
  );
  return html`<figure${mayBreak && html` class="long"`}><figcaption>${chart.title}</figcaption><div class="${look}${isStacked && ' stacked'}">${cells}</div>${chart.note && note(chart.note)}</figure>`;
}

export function barChart({ bars, format, ...chart }: BarChart): Html {
  const full = (chart.full ?? Math.max(...bars.map((bar) => bar.value))) || 1;
  const rows = bars.map(({ label, value, colour = 0 }) => ({
    label,
    drawing: html`<div class="track"><span class="${inkClass(colour)}" style="width:${((100 * value) / full).toFixed(1)}%"></span></div>`,
    figure: format(value),
  }));
  return rowChart(chart, 'bars', rows);
}

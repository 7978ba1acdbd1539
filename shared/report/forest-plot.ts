import { scaleLinear, scaleLog } from 'd3-scale';
import type { Estimate } from '../results/summary.ts';
import { decimals } from '../text/figures.ts';
import { rowChart } from './bar-chart.ts';
import { type Content, type Html, html } from './page.ts';
import { inkClass } from './style.ts';
import { estimateCell } from './tables.ts';

export interface ForestRow {
  label: string;
  estimate: Estimate;
  /** A summary of the other rows, which stands out. */
  isSummary?: boolean;
}

export interface ForestPlot {
  title: string;
  note: Content;
  rows: ForestRow[];
  /** Where the upright line stands. */
  line: number;
  /** Ratios are drawn on a logarithmic scale. */
  isRatio?: boolean;
}

// A wider interval runs to the edge, so that it does not squeeze the others.
const MAX_RATIO = 8;

export function forestPlot({ rows, line, isRatio, ...chart }: ForestPlot): Html {
  const ends = [line, ...rows.flatMap(({ estimate }) => [estimate.low, estimate.high])];
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const scale = isRatio
    ? scaleLog([Math.max(low, 1 / MAX_RATIO), Math.min(high, MAX_RATIO)], [3, 97])
    : scaleLinear([low, high], [3, 97]);
  const at = (value: number): string => `${scale.clamp(true)(value).toFixed(1)}%`;
  const drawn = rows.map(({ label, estimate, isSummary }) => ({
    label,
    isStrong: isSummary,
    drawing: html`<svg aria-hidden="true"><line class="grey" stroke="currentColor" x1="${at(line)}" x2="${at(line)}" y2="100%"/>
<g class="${inkClass(isSummary ? 1 : 0)}" stroke="currentColor"><line x1="${at(estimate.low)}" x2="${at(estimate.high)}" y1="50%" y2="50%" stroke-width="${isSummary ? 4 : 1.5}"/>
<circle cx="${at(estimate.value)}" cy="50%" r="${isSummary ? 4.5 : 3}" fill="currentColor"/></g></svg>`,
    figure: estimateCell(estimate, decimals(2)),
  }));
  return rowChart(chart, 'bars forest', drawn);
}

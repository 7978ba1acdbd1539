import { shortPercent } from '../text/figures.ts';
import { type Axis, longest, type Scale, scaleOf, ticksOf } from './axes.ts';
import { type Content, type Html, html, note } from './page.ts';
import { inkClass } from './style.ts';

/** With `low` and `high`, a line gets a band and a dot gets a whisker. */
export interface ChartPoint {
  x: number;
  value: number;
  low?: number;
  high?: number;
}

export interface Series {
  /** A series without a label is left out of the legend. */
  label?: string;
  points: ChartPoint[];
  /** A `reference` is a thin grey line that takes no colour and does not widen the axes. */
  look?: 'line' | 'dots' | 'reference';
  /** A place in the palette, which also sets the dashes. Default: the series' own place. */
  colour?: number;
}

export interface LineChart {
  title: string;
  /** How to read it. */
  note?: Content;
  x: Axis;
  y: Axis;
  series: Series[];
  small?: boolean;
}

/** An axis from 0% to 100%. */
export const SHARES: Omit<Axis, 'label'> = { domain: [0, 1], format: shortPercent };

const DASHES = ['none', '6 3', '2 2', '8 3 2 3'];
/** How many digits fit across a chart on the narrowest screen, and across a small one. */
const [ROOM, SMALL_ROOM] = [36, 30];

function pen({ look, colour }: Series, place: number): Html {
  const isReference = look === 'reference';
  const ink = colour ?? (isReference ? 2 : place);
  return html`class="${isReference ? 'grey' : inkClass(ink)}" fill="none" stroke="currentColor" stroke-width="${isReference ? 1 : 2}" stroke-dasharray="${DASHES[ink % DASHES.length]}"`;
}

/** A line up to where it first leaves the plot through its top or its bottom. */
function untilItLeaves(points: ChartPoint[], y: Scale): ChartPoint[] {
  const [bottom, top] = y.domain();
  const outside = points.findIndex(({ value }) => value < bottom || value > top);
  if (outside < 0) return points;
  if (outside === 0) return [];
  const [from, to] = [points[outside - 1], points[outside]];
  const edge = to.value < bottom ? bottom : top;
  const x = from.x + ((to.x - from.x) * (edge - from.value)) / (to.value - from.value);
  return [...points.slice(0, outside), { x, value: edge }];
}

function draw(series: Series, place: number, x: Scale, y: Scale): Html {
  const ink = inkClass(series.colour ?? place);
  const at = (point: ChartPoint, height = point.value): string => `${x(point.x).toFixed(1)},${y(height).toFixed(1)}`;
  const points = series.look === 'reference' ? untilItLeaves(series.points, y) : series.points;
  if (series.look === 'dots') {
    const whiskers = points.map((point) => `M${at(point, point.low)}L${at(point, point.high)}`).join('');
    const dots = points.map((point) => `M${at(point)}h0`).join('');
    return html`<g class="${ink}" stroke="currentColor"><path d="${whiskers}"/><path d="${dots}" stroke-width="7" stroke-linecap="round"/></g>`;
  }
  const edge = [
    ...points.map((point) => at(point, point.low)),
    ...points.map((point) => at(point, point.high)).reverse(),
  ];
  const band =
    points[0]?.low !== undefined &&
    html`<polygon points="${edge.join(' ')}" class="${ink}" fill="currentColor" opacity="0.18"/>`;
  return html`${band}<polyline points="${points.map((point) => at(point)).join(' ')}" ${pen(series, place)}/>`;
}

function legend(all: Series[]): Content {
  const items = all.map((series, place) => {
    const sample =
      series.look === 'dots'
        ? html`<circle cx="12" cy="5" r="3.5" class="${inkClass(series.colour ?? place)}" fill="currentColor"/>`
        : html`<path d="M0,5h24" ${pen(series, place)}/>`;
    return series.label && html`<li><svg viewBox="0 0 24 10" aria-hidden="true">${sample}</svg>${series.label}</li>`;
  });
  return items.some(Boolean) && html`<ul class="legend">${items}</ul>`;
}

export function lineChart(chart: LineChart): Html {
  const series = chart.series.filter(({ points }) => points.length > 0);
  const points = series.flatMap((one) => (one.look === 'reference' ? [] : one.points));
  const places = points.map((point) => point.x);
  const heights = points.flatMap(({ value, low = value, high = value }) => [low, high]);
  const [x, y] = [scaleOf(chart.x, places, [0, 100]), scaleOf(chart.y, heights, [100, 0])];
  const count = chart.small ? 4 : 5;
  const yTicks = ticksOf(y, chart.y, count);
  const overhang = longest(ticksOf(x, chart.x, count)) / 2 + 0.5;
  const gutter = Math.max(longest(yTicks) + 1.5, overhang);
  const xTicks = ticksOf(x, chart.x, count, (chart.small ? SMALL_ROOM : ROOM) - gutter - overhang);
  return html`<figure><figcaption>${chart.title}</figcaption>
<div class="chart${chart.small && ' small'}" style="padding-right:${overhang}ch" role="img" aria-label="${chart.title}: ${chart.y.label} against ${chart.x.label}">
<div class="y-title">${chart.y.label}</div>
<div class="y-ticks" style="width:${gutter}ch">${yTicks.map(({ at, text }) => html`<span style="top:${at}%">${text}</span>`)}</div>
<svg viewBox="0 0 100 100" preserveAspectRatio="none"><path class="grid" d="${yTicks.map(({ at }) => `M0,${at}H100`)}"/>
<path class="grey" stroke="currentColor" d="M0,100H100${xTicks.map(({ at }) => `M${at},100v1.5`)}"/>
${series.map((one, place) => draw(one, place, x, y)).reverse()}</svg>
<div class="x-ticks">${xTicks.map(({ at, text }) => html`<span style="left:${at}%">${text}</span>`)}</div>
<div class="x-title">${chart.x.label}</div></div>${legend(series)}${chart.note && note(chart.note)}</figure>`;
}

/** A straight reference line between two points. */
export function reference(label: string, from: [number, number], to: [number, number], colour?: number): Series {
  return { label, look: 'reference', colour, points: [from, to].map(([x, value]) => ({ x, value })) };
}

export function rocChart(title: string, series: Series[], reading?: Content): Html {
  return lineChart({
    title,
    note: reading,
    x: { label: 'False alarms among those without the event', ...SHARES },
    y: { label: 'Events caught (sensitivity)', ...SHARES },
    series: [...series, reference('Chance', [0, 0], [1, 1])],
  });
}

import { type ScaleLinear, scaleLinear } from 'd3-scale';
import { type Format, grouped, shortPercent } from './format.ts';
import { type Content, type Html, html, note } from './page.ts';
import { COLOURS, GREY } from './style.ts';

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

export interface Axis {
  label: string;
  /** Default: the range of the points, rounded outwards. */
  domain?: [number, number];
  format?: Format;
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

type Scale = ScaleLinear<number, number>;

/** An axis from 0% to 100%. */
export const SHARES: Omit<Axis, 'label'> = { domain: [0, 1], format: shortPercent };

const DASHES = ['none', '6 3', '2 2', '8 3 2 3'];
const MARGIN = { top: 10, right: 18, bottom: 40, left: 56 };

function scaleOf(axis: Axis, values: number[], range: [number, number]): Scale {
  if (axis.domain) return scaleLinear(axis.domain, range);
  const [low, high] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  return scaleLinear([low, high > low ? high : low + 1], range).nice(5);
}

function pen({ look, colour }: Series, place: number): Html {
  const ink = colour ?? place;
  return look === 'reference'
    ? html`fill="none" stroke="${GREY}" stroke-dasharray="${DASHES[(colour ?? 2) % DASHES.length]}"`
    : html`fill="none" stroke="${colourOf(ink)}" stroke-width="2" stroke-dasharray="${DASHES[ink % DASHES.length]}"`;
}

function colourOf(place: number): string {
  return COLOURS[place % COLOURS.length];
}

function draw(series: Series, place: number, x: Scale, y: Scale): Html {
  const colour = colourOf(series.colour ?? place);
  const at = (point: ChartPoint, height = point.value): string => `${x(point.x).toFixed(1)},${y(height).toFixed(1)}`;
  const { points } = series;
  if (series.look === 'dots') {
    const whiskers = points.map((point) => `M${at(point, point.low)}L${at(point, point.high)}`).join('');
    const dots = points.map((point) => `M${at(point)}h0`).join('');
    return html`<path d="${whiskers}" stroke="${colour}"/><path d="${dots}" stroke="${colour}" stroke-width="7" stroke-linecap="round"/>`;
  }
  const edge = [
    ...points.map((point) => at(point, point.low)),
    ...points.map((point) => at(point, point.high)).reverse(),
  ];
  const band =
    points[0].low !== undefined && html`<polygon points="${edge.join(' ')}" fill="${colour}" opacity="0.16"/>`;
  return html`${band}<polyline points="${points.map((point) => at(point)).join(' ')}" ${pen(series, place)}/>`;
}

function legend(all: Series[]): Content {
  const items = all.map((series, place) => {
    const sample =
      series.look === 'dots'
        ? html`<circle cx="12" cy="5" r="3.5" fill="${colourOf(series.colour ?? place)}"/>`
        : html`<path d="M0,5h24" ${pen(series, place)}/>`;
    return series.label && html`<li><svg viewBox="0 0 24 10" aria-hidden="true">${sample}</svg>${series.label}</li>`;
  });
  return items.some(Boolean) && html`<ul class="legend">${items}</ul>`;
}

function ticks(scale: Scale, { format = grouped }: Axis, count: number): { at: string; text: string }[] {
  return scale.ticks(count).map((tick) => ({ at: scale(tick).toFixed(1), text: format(tick) }));
}

export function lineChart(chart: LineChart): Html {
  const [width, height] = chart.small ? [300, 190] : [420, 320];
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom];
  const series = chart.series.filter(({ points }) => points.length > 0);
  const points = series.flatMap((one) => (one.look === 'reference' ? [] : one.points));
  const heights = points.flatMap(({ value, low = value, high = value }) => [low, high]);
  const x = scaleOf(
    chart.x,
    points.map((point) => point.x),
    [left, right],
  );
  const y = scaleOf(chart.y, heights, [bottom, top]);
  const count = chart.small ? 4 : 5;
  // The inner svg clips the lines to the axes, with room for half a stroke.
  const [clipX, clipY, clipWidth, clipHeight] = [left - 4, top - 4, right - left + 8, bottom - top + 5];
  return html`<figure><figcaption>${chart.title}</figcaption>
<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${chart.title}: ${chart.y.label} against ${chart.x.label}">
${ticks(y, chart.y, count).map(({ at, text }) => html`<path d="M${left},${at}H${right}" stroke="#e6eaee"/><text x="${left - 6}" y="${at}" dy="4" text-anchor="end">${text}</text>`)}
${ticks(x, chart.x, count).map(({ at, text }) => html`<path d="M${at},${bottom}v4" stroke="${GREY}"/><text x="${at}" y="${bottom + 17}" text-anchor="middle">${text}</text>`)}
<path d="M${left},${bottom}H${right}" stroke="${GREY}"/>
<text x="${(left + right) / 2}" y="${height - 5}" text-anchor="middle">${chart.x.label}</text>
<text transform="translate(12,${(top + bottom) / 2}) rotate(-90)" text-anchor="middle">${chart.y.label}</text>
<svg x="${clipX}" y="${clipY}" width="${clipWidth}" height="${clipHeight}" viewBox="${clipX} ${clipY} ${clipWidth} ${clipHeight}">
${series.map((one, place) => draw(one, place, x, y)).reverse()}
</svg></svg>${legend(series)}${chart.note && note(chart.note)}</figure>`;
}

export interface BarChart {
  title: string;
  note?: Content;
  /** Values are 0 or more. `colour` is a place in the palette. */
  bars: { label: string; value: number; colour?: number }[];
  format: Format;
  /** The value that fills the track. Default: the largest. */
  full?: number;
}

/** Laid out as text, so that long labels wrap and a screen reader gets the figures. */
export function barChart({ title, bars, format, ...chart }: BarChart): Html {
  const full = (chart.full ?? Math.max(...bars.map((bar) => bar.value))) || 1;
  const rows = bars.map(
    ({ label, value, colour = 0 }) =>
      html`<div>${label}</div><div class="track"><span style="width:${((100 * value) / full).toFixed(1)}%;background:${colourOf(colour)}"></span></div><div>${format(value)}</div>\n`,
  );
  return html`<figure><figcaption>${title}</figcaption><div class="bars">${rows}</div>${chart.note && note(chart.note)}</figure>`;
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

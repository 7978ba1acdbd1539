import { type ScaleLinear, scaleLinear } from 'd3-scale';
import { type Format, grouped } from '../text/figures.ts';

export interface Axis {
  label: string;
  /** Default: the range of the points, rounded outwards. */
  domain?: [number, number];
  format?: Format;
}

/** From a value to its place, as a percentage of the plot's width or height. */
export type Scale = ScaleLinear<number, number>;

export interface Tick {
  at: string;
  text: string;
}

export function scaleOf(axis: Axis, values: number[], range: [number, number]): Scale {
  if (axis.domain && axis.domain[1] > axis.domain[0]) return scaleLinear(axis.domain, range).clamp(true);
  const [low, high] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  return scaleLinear([low, high > low ? high : low + 1], range)
    .nice(5)
    .clamp(true);
}

export function longest(ticks: Tick[]): number {
  return Math.max(0, ...ticks.map(({ text }) => text.length));
}

/** About `count` round ticks, thinned until their labels fit side by side in a `room` of so many characters. */
export function ticksOf(scale: Scale, { format = grouped }: Axis, count: number, room = Infinity): Tick[] {
  const all = scale.ticks(count).map((tick) => ({ at: scale(tick).toFixed(1), text: format(tick) }));
  const labelled = all.filter(({ text }, place) => text !== '' && text !== all[place - 1]?.text);
  if (labelled.length < 2) return labelled;
  const apart = (Math.abs(Number(labelled[1].at) - Number(labelled[0].at)) / 100) * room;
  const stride = Math.max(1, Math.ceil((longest(labelled) + 1) / apart));
  return labelled.filter((_, place) => place % stride === 0);
}

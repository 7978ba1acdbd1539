import type { Performance } from '../evaluate/performance.ts';
import { netBenefit } from '../evaluate/thresholds.ts';
import { grouped, shortPercent } from '../text/figures.ts';
import { lineChart, reference, type Series } from './charts.ts';
import type { Content } from './page.ts';

/** The axis reaches down to the worst harm that any model does. */
export function decisionChart(
  title: string,
  { thresholds, eventRate }: Pick<Performance, 'thresholds' | 'eventRate'>,
  models: Series[],
): Content {
  const points = models.flatMap((model) => model.points);
  if (points.length < 2) return undefined;
  const heights = points.flatMap(({ value, low = value, high = value }) => [low, high]);
  const top = 1.05 * Math.max(eventRate, ...heights);
  const bottom = 1.05 * Math.min(-0.15 * top, ...heights);
  const end = Math.max(...points.map(({ x }) => x));
  const flagAll = thresholds
    .filter(({ threshold }) => threshold <= end)
    .map(({ threshold }) => ({ x: threshold, value: netBenefit(eventRate, 1 - eventRate, 1, threshold) }));
  return lineChart({
    title,
    x: { label: 'Threshold', domain: [0, end], format: shortPercent },
    y: {
      label: 'Net benefit per 1,000 patients',
      domain: [bottom, top],
      format: (share) => grouped(Number((1000 * share).toPrecision(3))),
    },
    series: [
      ...models,
      { label: 'Flag everyone', look: 'reference', points: [{ x: 0, value: eventRate }, ...flagAll] },
      reference('Flag no one', [0, 0], [end, 0], 0),
    ],
    note: 'Events caught, less false alarms weighed by the threshold. A model helps where it lies above both grey lines.',
  });
}

import { expect, test } from 'vitest';
import { scaleOf, ticksOf } from '../../shared/report/axes.ts';
import { decisionChart } from '../../shared/report/decision-chart.ts';
import { periodOf } from '../../shared/report/wording.ts';

test.each([
  [
    [0, 0.0002],
    ['0', '0.0001', '0.0002'],
  ],
  [
    [0, 400_000],
    ['0', '200,000', '400,000'],
  ],
  [
    [0, 8],
    ['0', '2', '4', '6', '8'],
  ],
])('the ticks of %j are thinned until they fit', (domain, texts) => {
  const axis = { label: 'x', domain };
  expect(ticksOf(scaleOf(axis, [], [0, 100]), axis, 4, 24).map(({ text }) => text)).toEqual(texts);
});

test('the decision curve stays in its chart where the model does harm', () => {
  const points = [0.02, -0.1, -0.3, -0.2].map((value, step) => ({ x: (step + 1) / 10, value }));
  const thresholds = points.map(({ x }) => ({ threshold: x }));
  const page = String(decisionChart('Harm', { thresholds, eventRate: 0.05 }, [{ points }]));
  const [, line] = /points="([^"]*)" class="ink0"/.exec(page);
  const [first, second, worst, last] = line.split(' ').map((point) => Number(point.split(',')[1]));
  expect(worst).toBeLessThan(100);
  expect((worst - last) / (second - first)).toBeCloseTo(0.1 / 0.12, 2);
});

test.each([
  ['followup_years', 10, 'within 10 years'],
  ['Days', 1, 'within 1 day'],
  ['birthday_gap', 3650, 'by “birthday_gap” = 3,650'],
])('a horizon in the column %s is put into words', (time, horizon, words) => {
  expect(periodOf({ period: null, followUp: { time, horizon } })).toBe(words);
});

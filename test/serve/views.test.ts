import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { showCurve, valuesToTry } from '../../cli/serve/views/curve.ts';
import { formatBeside } from '../../cli/serve/views/risk-text.ts';

const AGE = { name: 'age', kind: 'number', seen: [20, 80], allowed: [0, 120] };

it.each([
  [0.0476, 0.0481, '4.76%', '4.81%'],
  [0.0481, 0.0476, '4.8%', '4.8%'],
  [0.0001, 0.0002, '0.01%', '0.02%'],
  [0.00001, 0.05, '<0.1%', '5.0%'],
  [0.99999, 0.05, '>99.9%', '5.0%'],
])('shows a risk of %f beside a threshold of %f as %s and %s', (risk, threshold, ...texts) => {
  expect([risk, threshold].map(formatBeside(risk, threshold))).toEqual(texts);
});

it('never shows a risk below the threshold as equal to it', () => {
  const share = (min, max) => fc.double({ min, max, noNaN: true });
  const differs = (threshold, gap) => {
    const risk = threshold * (1 - gap);
    const format = formatBeside(risk, threshold);
    return format(risk) !== format(threshold);
  };
  fc.assert(fc.property(share(1e-5, 0.99999), share(1e-9, 1), differs), { seed: 1 });
});

it('draws the curve through the patient, who may lie beyond the training range', () => {
  const trials = valuesToTry(AGE, '100');
  const varied = trials.values.map((age) => ({ risk: age / 250, riskLow: age / 500, riskHigh: age / 200 }));
  const { line } = showCurve(AGE, { ...trials, varied }, 0.1);
  const top = line.yTicks.at(-1);
  expect(top).toEqual({ at: 1, text: '50%' });
  expect(line.patient).toMatchObject({ x: 1, y: 0.8 });
  expect(line.points[0]).toEqual({ x: 0, y: 0.16, low: 0.08, high: 0.2 });
  expect(line.threshold).toBe(0.2);
  expect(line.xTicks).toContainEqual({ at: 0.5, text: '60' });
});

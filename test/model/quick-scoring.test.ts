import { expect, test } from 'vitest';
import { viewOf } from '../../shared/core/dataset.ts';
import { range } from '../../shared/core/numbers.ts';
import { quickExp } from '../../shared/core/quick-exp.ts';
import { createRandom } from '../../shared/core/random.ts';
import { score } from '../../shared/learners/fitted.ts';
import { LEARNERS } from '../../shared/learners/registry.ts';
import { expandKernel } from '../../shared/learners/scoring/kernel.ts';
import { generated, largestGap, rowsOf } from '../support/tables.ts';

const data = generated({ rows: 600, width: 7, logOdds: (x) => x[0] + x[1] * x[2] });
data.x.values = data.x.values.map((value, at) => (at % 7 > 3 ? +(value > 0.5) : value));
const fitOf = (name, settings) =>
  LEARNERS[name].fit(viewOf(data), { ...LEARNERS[name].defaults, ...settings }, createRandom(1));

test('the quick exponential has 13 digits', () => {
  const values = Array.from(range(20_001), (step) => (step - 10_000) * 0.00401);
  expect(Math.max(...values.map((value) => Math.abs(quickExp(value) / Math.exp(value) - 1)))).toBeLessThan(1e-13);
});

test('a kernel scores the same when it is multiplied out', () => {
  const kernel = fitOf('svm', { centres: 22 });
  expect(largestGap(score(expandKernel(kernel), data.x), score(kernel, data.x))).toBeLessThan(1e-10);
});

test.each([1, 2, 3, 7, 12])('trees of depth %i score as when they are walked one by one', (maxDepth) => {
  const trees = fitOf('xgboost', { maxDepth, trees: 9, minHessian: 0.1 });
  const { roots, features, values, children, base } = trees;
  const leafOf = (row, node) =>
    features[node] < 0 ? values[node] : leafOf(row, children[node] + +(row[features[node]] > values[node]));
  const walked = rowsOf(data.x).map((row) => base + [...roots].reduce((total, root) => total + leafOf(row, root), 0));
  expect([...score(trees, data.x)]).toEqual(walked);
});

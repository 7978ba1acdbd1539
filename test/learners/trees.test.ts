import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { viewOf } from '../../shared/core/dataset.ts';
import { auc } from '../../shared/core/metrics.ts';
import { range, sigmoid, sum } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { score } from '../../shared/learners/fitted.ts';
import { FULL_FOREST } from '../../shared/learners/forest.ts';
import { LEARNERS } from '../../shared/learners/registry.ts';
import { binView } from '../../shared/learners/trees/bins.ts';
import { probeForest } from '../../shared/learners/trees/grow-forest.ts';
import { datasetOf, generated } from '../support/tables.ts';

const fitted = (name, data, settings) =>
  LEARNERS[name].fit(viewOf(data), { ...LEARNERS[name].defaults, ...settings }, createRandom(1));
const signal = generated({ rows: 1500, width: 6, logOdds: ([a, b, c]) => 2 * a + b * c });

test('bins keep the order of values, and each value lies within its bin', () => {
  const value = fc.oneof(fc.float({ noNaN: true, noDefaultInfinity: true }), fc.integer({ min: -3, max: 3 }));
  const property = fc.property(
    fc.array(value, { minLength: 1, maxLength: 400 }),
    fc.integer({ min: 2, max: 256 }),
    (values, most) => {
      const { bins, binCounts, bounds } = binView(
        viewOf(
          datasetOf(
            values.map((one) => [one]),
            values.map(() => 0),
          ),
        ),
        most,
      );
      const distinct = new Set(values.map((one) => one + 0)).size;
      if (distinct <= most) expect(binCounts[0]).toBe(distinct);
      expect(binCounts[0]).toBeLessThanOrEqual(most);
      expect(values.every((one, row) => bounds[2 * bins[row]] <= one && one <= bounds[2 * bins[row] + 1])).toBe(true);
      for (let bin = 1; bin < binCounts[0]; bin++) expect(bounds[2 * bin]).toBeGreaterThan(bounds[2 * bin - 1]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('out-of-bag shares find signal and find none in noise', () => {
  const noise = generated({ rows: 1500, width: 6, logOdds: () => 0 });
  const probe = (data) => probeForest(binView(viewOf(data)), FULL_FOREST, createRandom(1));
  expect(auc(noise.outcome, probe(noise).outOfBag)).toBeCloseTo(0.5, 1);
  const { outOfBag, importance } = probe(signal);
  expect(auc(signal.outcome, outOfBag)).toBeGreaterThan(0.8);
  expect(importance.indexOf(Math.max(...importance))).toBe(0);
});

test('a symmetric tree makes one split per level', () => {
  const { features, values } = fitted('catboost', signal, { trees: 1, maxDepth: 4 });
  const splits = [...features.keys()].filter((node) => features[node] >= 0);
  expect(splits).toHaveLength(15);
  expect(new Set(splits.map((node) => `${features[node]} ${values[node]}`)).size).toBeLessThanOrEqual(4);
});

test('a leaf-wise tree stops at its number of leaves', () => {
  const { features } = fitted('lightgbm', signal, { trees: 1, maxLeaves: 11 });
  expect(features.filter((feature) => feature < 0)).toHaveLength(11);
});

test('target statistics give each level its event rate', () => {
  const rates = [0.1, 0.8, 0.3, 0.6];
  const random = createRandom(5);
  const levels = Array.from(range(4000), (row) => row % 4);
  const data = datasetOf(
    levels.map((level) => rates.map((_, slot) => +(slot === level))),
    levels.map((level) => +(random.float() < rates[level])),
  );
  const model = fitted(
    'catboost',
    { ...data, columns: [{ kind: 'category', features: [0, 1, 2, 3] }] },
    { maxDepth: 2 },
  );
  expect(model.derived).toHaveLength(1);
  const risks = score(model, data.x).map(sigmoid);
  for (const [level, rate] of rates.entries()) expect(Math.abs(risks[level] - rate)).toBeLessThan(0.1);
});

test.each(['shallow-boosting', 'deep-boosting'])('%s learns as much of a wide table from shortlists', (name) => {
  // More features matter than one list holds, and the last acts only through another.
  const logOdds = (row) => 0.3 * sum(row.slice(40, 80)) + row[90] * (1 + row[99]);
  const [train, fresh] = [1, 2].map((seed) => generated({ rows: 3000, width: 100, logOdds, seed }));
  const learner = LEARNERS[name];
  const [listed, all] = [{}, { shortlist: 100 }].map((own) => {
    const settings = { ...learner.defaults, ...own, trees: 240 };
    return [...learner.path(viewOf(train), settings, createRandom(1), fresh.x)].at(-1).scores;
  });
  expect(listed).not.toEqual(all);
  expect(auc(fresh.outcome, listed)).toBeGreaterThan(auc(fresh.outcome, all) - 0.01);
});

test('on a large table, the deep booster tells neighbouring codes apart', () => {
  const random = createRandom(1);
  const rates = Array.from({ length: 200 }, () => (random.float() < 0.5 ? 0.1 : 0.9));
  const codes = Array.from(range(10_000), (row) => [row % 200]);
  const data = datasetOf(
    codes,
    codes.map(([code]) => +(random.float() < rates[code])),
  );
  const trees = fitted('deep-boosting', data, LEARNERS['deep-boosting'].forRows(codes.length));
  const risks = score(trees, data.x).map(sigmoid);
  expect(rates.filter((rate, code) => Math.abs(risks[code] - rate) > 0.2)).toEqual([]);
});

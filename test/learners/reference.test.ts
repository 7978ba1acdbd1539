import { RandomForestClassifier } from 'ml-random-forest';
import { describe, expect, test } from 'vitest';
import { viewOf } from '../../shared/core/dataset.ts';
import { auc } from '../../shared/core/metrics.ts';
import { mean, sigmoid } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { score } from '../../shared/learners/fitted.ts';
import { FULL_FOREST } from '../../shared/learners/forest.ts';
import { LEARNERS } from '../../shared/learners/registry.ts';
import reference from '../fixtures/learners/reference.json';
import { correlation, datasetOf, largestGap, matrixOf } from '../support/tables.ts';

const { x, y, trainRows } = reference;
const training = datasetOf(x.slice(0, trainRows), y.slice(0, trainRows));
const [testX, testY] = [matrixOf(x.slice(trainRows)), y.slice(trainRows)];
const fitted = (name, settings, data = training) =>
  LEARNERS[name].fit(viewOf(data), { ...LEARNERS[name].defaults, ...settings }, createRandom(1));

describe(`against ${reference.source}`, () => {
  test('ridge logistic regression has the same coefficients', () => {
    const { intercept, slopes } = fitted('logistic', { penalty: 2 });
    expect(
      largestGap([intercept, ...slopes], [reference.logistic.intercept, ...reference.logistic.slopes]),
    ).toBeLessThan(0.005);
  });

  test.each(['gini', 'entropy'])('a %s tree has the same leaves', (criterion) => {
    const shares = score(fitted('tree', { criterion, maxDepth: 4, minLeaf: 20 }), training.x).map(sigmoid);
    expect(largestGap(shares, reference.treeOnTrain[criterion])).toBeLessThan(0.0021);
  });

  test('boosting has the same margins as XGBoost', () => {
    const settings = {
      trees: 8,
      maxDepth: 3,
      learningRate: 0.3,
      ridge: 2,
      minHessian: 3,
      rowShare: 1,
      featureShare: 1,
    };
    expect(largestGap(score(fitted('xgboost', settings), training.x), reference.xgboostOnTrain)).toBeLessThan(1e-3);
  });

  test.each(['gini', 'entropy'])('a %s forest gives the same risks to new rows', (criterion) => {
    const risks = score(fitted('forest', { ...FULL_FOREST, trees: 1000, criterion }), testX).map(sigmoid);
    expect(mean(risks.map((risk, row) => Math.abs(risk - reference.forest[criterion][row])))).toBeLessThan(0.02);
  });

  test.each([
    ['svm', { cost: 1, sharpness: 1, centres: 128 }],
    ['splines', { penalty: 0.1, stiffness: 1 }],
  ])('%s ranks new rows alike and as well', (name, settings) => {
    const scores = score(fitted(name, settings), testX);
    expect(correlation(scores, reference[name])).toBeGreaterThan(0.9);
    expect(auc(testY, scores)).toBeGreaterThan(auc(testY, reference[name]) - 0.01);
  });
});

test('the forest agrees with ml-random-forest on a small table', () => {
  const [rows, outcome] = [x.slice(0, 150), y.slice(0, 150)];
  const theirs = new RandomForestClassifier({
    nEstimators: 30,
    maxFeatures: 1.0,
    replacement: false,
    seed: 1,
    noOOB: true,
  });
  theirs.train(rows, outcome);
  const votes = theirs
    .predictionValues(x.slice(trainRows))
    .to2DArray()
    .map((row) => mean(row));
  const ours = score(fitted('forest', { ...FULL_FOREST, triesPerSplit: 6 }, datasetOf(rows, outcome)), testX).map(
    sigmoid,
  );
  expect(correlation(ours, votes)).toBeGreaterThan(0.85);
  expect(auc(testY, ours)).toBeGreaterThan(auc(testY, votes) - 0.02);
});

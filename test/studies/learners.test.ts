import { describe, expect, test } from 'vitest';
import { viewOf } from '../../shared/core/dataset.ts';
import { auc, logLoss } from '../../shared/core/metrics.ts';
import { createRandom } from '../../shared/core/random.ts';
import { score } from '../../shared/learners/fitted.ts';
import { addGradient } from '../../shared/learners/network.ts';
import { LEARNERS } from '../../shared/learners/registry.ts';
import { neighbourMeans } from '../../shared/studies/papers/true-neighbours.ts';
import table from '../fixtures/learners/reference.json';
import reference from '../fixtures/studies/reference.json';
import { datasetOf, generated, largestGap, matrixOf, rowsOf } from '../support/tables.ts';

const { x, y, trainRows } = table;
const training = datasetOf(x.slice(0, trainRows), y.slice(0, trainRows));
const [testX, testY] = [matrixOf(x.slice(trainRows)), y.slice(trainRows)];
const fitted = (name, settings = {}, data = training) =>
  LEARNERS[name].fit(viewOf(data), { ...LEARNERS[name].defaults, ...settings }, createRandom(1));

describe(`against ${reference.source}`, () => {
  test.each(reference.naiveBayes)('naive Bayes has the same log-odds at $smoothing', ({ smoothing, logOdds }) => {
    expect(largestGap(logOdds, score(fitted('naive-bayes', { smoothing }), testX))).toBeLessThan(1e-5);
  });

  test('true neighbours give the same votes', () => {
    const shares = neighbourMeans(training.x, training.outcome, testX, 5);
    const untied = [...shares.keys()].filter((row) => reference.neighbourShares[row] !== null);
    expect(untied.length).toBeGreaterThan(200);
    expect(untied.map((row) => shares[row])).toEqual(untied.map((row) => reference.neighbourShares[row]));
  });

  test.each(Object.entries(reference.auc))('%s ranks new rows as well', (name, area) => {
    expect(auc(testY, score(fitted(name), testX))).toBeGreaterThan(area - 0.01);
  });
});

describe('nearest neighbours', () => {
  test('a vote fades with distance, and the first prototype left out has none', () => {
    const prototypes = matrixOf([[0], [2], [3], [9]]);
    const model = { kind: 'neighbours', features: [0], prototypes, votes: [1, -2, 5, 5], count: 2 };
    // Squared distances of 0, 4 and 9 give 1 × 9² for, and 2 × 5² against.
    const doubt = 0.002 * (81 + 50);
    expect(score(model, matrixOf([[0]]))[0]).toBeCloseTo(Math.log((81 + doubt) / (50 + doubt)), 9);
  });

  test('every prototype averages ten patients or more, however many rows each has', () => {
    // A flag for each of 65 patients, who have three rows each, shows who is in a prototype.
    const patients = Array.from({ length: 195 }, (_, row) => row % 65);
    const flags = patients.map((patient) => Array.from({ length: 65 }, (_, other) => +(other === patient)));
    const outcome = patients.map((patient) => +(patient < 23));
    const { prototypes } = fitted('knn', {}, { ...datasetOf(flags, outcome), groups: Int32Array.from(patients) });
    const sizes = rowsOf(prototypes).map((row) => row.filter((share) => share > 0).length);
    expect(sizes).toHaveLength(2 + 4);
    expect(Math.min(...sizes)).toBeGreaterThanOrEqual(10);
  });
});

describe('the convolutional network', () => {
  test.each([1, 2, 7])('back-propagation agrees with central differences on %i features', (width) => {
    const data = generated({ rows: 24, width, logOdds: ([first]) => first });
    const view = { ...viewOf(data), weight: Float64Array.from(data.outcome, (event) => (event ? 3 : 1)) };
    const network = fitted('cnn', { filters: 3, hidden: 5, steps: 5 }, data);
    const { weights } = network;
    const loss = () =>
      score(network, data.x).reduce((total, logOdds, row) => {
        const outcome = data.outcome[row];
        return total + (outcome ? 3 : 1) * logLoss([outcome], [logOdds]);
      }, 0);
    const numerical = weights.slice().map((weight, at) => {
      const [above, below] = [1e-6, -1e-6].map((step) => {
        weights[at] = weight + step;
        return loss();
      });
      weights[at] = weight;
      return (above - below) / 2e-6;
    });
    const gradient = new Float64Array(weights.length);
    addGradient(network, view, gradient);
    expect(numerical.filter((slope) => Math.abs(slope) > 1e-3).length).toBeGreaterThan(weights.length / 3);
    expect(largestGap(gradient, numerical)).toBeLessThan(1e-6);
  });

  test('learns an interaction that no straight line can', () => {
    const [data, fresh] = [1, 2].map((seed) =>
      generated({ rows: 800, width: 4, logOdds: ([a, b]) => 6 * a * b, seed }),
    );
    expect(auc(fresh.outcome, score(fitted('cnn', {}, data), fresh.x))).toBeGreaterThan(0.85);
    expect(auc(fresh.outcome, score(fitted('logistic', {}, data), fresh.x))).toBeLessThan(0.6);
  });
});

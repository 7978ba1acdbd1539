import { describe, expect, test } from 'vitest';
import { fromBytes, toBytes } from '../../shared/core/bytes.ts';
import { viewOf } from '../../shared/core/dataset.ts';
import { matrixRows } from '../../shared/core/matrix.ts';
import { auc } from '../../shared/core/metrics.ts';
import { mean, range } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { score } from '../../shared/learners/fitted.ts';
import { LEARNERS } from '../../shared/learners/registry.ts';
import { datasetOf, generated, largestGap, rowsOf } from '../support/tables.ts';

const logOdds = ([a, b]) => 2 * a - 1.5 * b - 1;
const data = generated({ rows: 500, width: 5, logOdds });
const fresh = generated({ rows: 300, width: 5, logOdds, seed: 2 });

describe.each(Object.keys(LEARNERS))('%s', (name) => {
  const learner = LEARNERS[name];
  const fitOn = (view) => learner.fit(view, learner.defaults, createRandom(3));
  const fitted = fitOn(viewOf(data));
  const scores = score(fitted, fresh.x);

  test('gives events the higher scores', () => {
    expect(auc(fresh.outcome, scores)).toBeGreaterThan(0.8);
  });

  test('gives the same fit for the same seed, and leaves the data alone', () => {
    const before = structuredClone(data);
    expect(fitOn(viewOf(data))).toEqual(fitted);
    expect(data).toEqual(before);
  });

  test('scores the same after saving, and alone as in a batch', () => {
    const saved = fromBytes(toBytes(fitted));
    expect(score(saved, fresh.x)).toEqual(scores);
    for (const row of [0, 7, 299]) expect(score(saved, matrixRows(fresh.x, [row]))[0]).toBe(scores[row]);
  });

  test('learns nothing from rows and columns outside its view', () => {
    const spoiled = datasetOf(
      rowsOf(data.x).map((row, index) =>
        row.map((value, column) => (index >= 300 || column === 2 ? 50 - value : value)),
      ),
      data.outcome.map((event, index) => (index >= 300 ? 1 - event : event)),
    );
    const options = { rows: range(300), columns: [0, 1, 3, 4] };
    const moved = { ...fresh.x, values: fresh.x.values.map((value, at) => (at % 5 === 2 ? -value : value)) };
    expect(score(fitOn(viewOf(spoiled, options)), moved)).toEqual(score(fitOn(viewOf(data, options)), fresh.x));
  });

  test('raises its scores when events weigh more', () => {
    expect(mean(score(fitOn({ ...viewOf(data), eventWeight: 5 }), fresh.x))).toBeGreaterThan(mean(scores));
  });

  test.each([
    [
      'constant columns',
      datasetOf(
        Array(40).fill([1, 1]),
        range(40).map((row) => row % 2),
      ),
    ],
    [
      'separated classes',
      datasetOf(
        Array.from(range(40), (row) => [row - 20, 0]),
        range(40).map((row) => +(row > 19)),
      ),
    ],
    [
      'twelve rows',
      datasetOf(
        rowsOf(data.x).slice(0, 12),
        range(12).map((row) => row % 2),
      ),
    ],
    ['one class', datasetOf(rowsOf(data.x).slice(0, 30), Array(30).fill(0))],
  ])('gives finite scores for %s', (_, odd) => {
    expect(score(fitOn(viewOf(odd)), odd.x).every(Number.isFinite)).toBe(true);
  });

  test.runIf(learner.path)('has a path whose steps equal whole fits', () => {
    const path = learner.path(viewOf(data), learner.defaults, createRandom(3), fresh.x);
    path.next();
    const { settings, scores: second } = path.next().value;
    expect(largestGap(second, score(learner.fit(viewOf(data), settings, createRandom(3)), fresh.x))).toBeLessThan(0.02);
  });
});

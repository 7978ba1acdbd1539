import { describe, expect, test } from 'vitest';
import { fromBytes, toBytes } from '../../shared/core/bytes.ts';
import { viewOf } from '../../shared/core/dataset.ts';
import { matrixRows } from '../../shared/core/matrix.ts';
import { auc } from '../../shared/core/metrics.ts';
import { mean, range, sigmoid, sum } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { score } from '../../shared/learners/fitted.ts';
import { LEARNERS } from '../../shared/learners/registry.ts';
import { datasetOf, generated, largestGap, matrixOf, rowsOf } from '../support/tables.ts';

const logOdds = ([a, b]) => 2 * a - 1.5 * b - 1;
const data = generated({ rows: 500, width: 5, logOdds });
const fresh = generated({ rows: 300, width: 5, logOdds, seed: 2 });
// These neither draw, bin nor place knots.
const EXACT = ['logistic', 'naive-bayes'];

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
    const weight = Float64Array.from(data.outcome, (event) => (event ? 5 : 1));
    expect(mean(score(fitOn(viewOf({ ...data, weight })), fresh.x))).toBeGreaterThan(mean(scores));
  });

  test('takes a weight of 0 as no row', () => {
    const weight = data.weight.map((_, row) => +(row < 300));
    const fewer = datasetOf(rowsOf(data.x).slice(0, 300), data.outcome.slice(0, 300));
    expect(score(fitOn(viewOf({ ...data, weight })), fresh.x)).toEqual(score(fitOn(viewOf(fewer)), fresh.x));
  });

  test('takes a weight of 2 as a repeated row', () => {
    // Which rows count twice depends on a column that says nothing otherwise, so only the weights can teach it.
    const rows = rowsOf(data.x);
    const doubled = [...range(rows.length)].filter((row) => rows[row][2] > 0 === (data.outcome[row] === 1));
    const all = [...range(rows.length), ...doubled];
    const repeated = datasetOf(
      all.map((row) => rows[row]),
      all.map((row) => data.outcome[row]),
    );
    const weighted = { ...data, weight: data.weight.map((_, row) => (doubled.includes(row) ? 2 : 1)) };
    // More rows would allow more prototypes.
    const settings = { ...learner.defaults, prototypes: 40 };
    const [byWeight, byRepeat, plain] = [weighted, repeated, data].map((table) => {
      const fits = [1, 2, 3].map((seed) => learner.fit(viewOf(table), settings, createRandom(seed)));
      const risks = fits.map((fit) => score(fit, fresh.x).map(sigmoid));
      return risks[0].map((_, row) => mean(risks.map((own) => own[row])));
    });
    const effectIn = (risks) => mean(rowsOf(fresh.x).map((row, at) => Math.sign(row[2]) * (risks[at] - plain[at])));
    expect(effectIn(byRepeat)).toBeGreaterThan(0.01);
    expect(effectIn(byWeight) / effectIn(byRepeat)).toBeGreaterThan(0.6);
    expect(effectIn(byWeight) / effectIn(byRepeat)).toBeLessThan(1.4);
    if (EXACT.includes(name)) expect(largestGap(byWeight, byRepeat)).toBeLessThan(0.003);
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

describe.each(Object.keys(LEARNERS).filter((name) => LEARNERS[name].keepsDirection))('%s, given directions', (name) => {
  // The first column rises with a dip, the second is declared against its effect, and the third bends with the first.
  const plain = generated({ rows: 1500, width: 3, logOdds: ([a, b, c]) => a + 1.5 * Math.sin(3 * a) + b + a * c });
  const columns = plain.columns.map((column, place) => ({ ...column, direction: [1, -1, undefined][place] }));
  const learner = LEARNERS[name];
  const steps = Array.from(range(200), (step) => step / 20 - 5);

  function changesAlong(table, column) {
    const fitted = learner.fit(viewOf(table), learner.defaults, createRandom(3));
    return rowsOf(table.x)
      .slice(0, 20)
      .flatMap((row) => {
        const scores = score(fitted, matrixOf(steps.map((value) => row.with(column, value))));
        return Array.from(scores.subarray(1), (value, step) => value - scores[step]);
      });
  }

  test('never moves against them, and still learns', () => {
    const rises = changesAlong({ ...plain, columns }, 0);
    expect(Math.min(...rises)).toBeGreaterThan(-1e-12);
    expect(sum(rises) / 20).toBeGreaterThan(1);
    expect(Math.max(...changesAlong({ ...plain, columns }, 1))).toBeLessThan(1e-12);
    expect(Math.max(...changesAlong(plain, 1))).toBeGreaterThan(0.01);
  });
});

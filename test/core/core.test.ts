import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { patientCells } from '../../shared/core/cells.ts';
import { fitLine } from '../../shared/core/line.ts';
import { auc, confusion, logLoss, rates } from '../../shared/core/metrics.ts';
import { logit, mean, range, standardDeviation } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { nearestNeighbours } from '../../shared/kernels/distances.ts';
import { assignFolds } from '../../shared/splits/folds.ts';
import { correlation, generated, rowsOf } from '../support/tables.ts';

const quick = { seed: 1, numRuns: 100 };

describe('metrics', () => {
  test('the AUC is the share of event and non-event pairs in the right order', () => {
    const rows = fc.array(fc.tuple(fc.integer({ min: 0, max: 1 }), fc.integer({ min: -4, max: 4 })));
    const property = fc.property(rows, (drawn) => {
      const all = [[0, 0], [1, 1], ...drawn];
      const pairs = all.flatMap(([a, high]) =>
        all.filter(([b]) => a === 1 && b === 0).map(([, low]) => (Math.sign(high - low) + 1) / 2),
      );
      expect(
        auc(
          all.map(([event]) => event),
          all.map(([, value]) => value),
        ),
      ).toBeCloseTo(mean(pairs), 12);
    });
    fc.assert(property, quick);
  });

  test('rates and log loss match worked examples', () => {
    const counts = confusion([1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 0, 1, 1, 0, 0, 0]);
    expect(rates(counts)).toEqual({ accuracy: 5 / 8, precision: 1 / 2, recall: 2 / 3, specificity: 3 / 5, f1: 4 / 7 });
    expect(logLoss([1, 0], [logit(0.8), logit(0.4)])).toBeCloseTo(-(Math.log(0.8) + Math.log(0.6)) / 2, 12);
  });

  test('a line through two groups has their log odds ratio as its slope', () => {
    const { intercept, slope } = fitLine([1, 0, 1, 0], [0, 0, 1, 1], { weights: [10, 90, 30, 20] });
    expect(intercept).toBeCloseTo(Math.log(10 / 90), 6);
    expect(slope).toBeCloseTo(Math.log(30 / 20 / (10 / 90)), 6);
  });
});

test('neighbouring positions give unrelated random numbers', () => {
  const firsts = Array.from(range(2001), (fold) => createRandom(1, 'fold', fold).normal());
  expect(Math.abs(mean(firsts))).toBeLessThan(0.08);
  expect(standardDeviation(firsts)).toBeCloseTo(1, 1);
  expect(Math.abs(correlation(firsts.slice(1), firsts.slice(0, -1)))).toBeLessThan(0.08);
});

describe('folds', () => {
  test('keep a group together', () => {
    const rows = fc.array(fc.tuple(fc.integer({ min: 0, max: 1 }), fc.integer({ min: 0, max: 30 })), {
      minLength: 1,
      size: 'medium',
    });
    const property = fc.property(rows, (all) => {
      const groups = Int32Array.from(all, ([, group]) => group);
      const folds = assignFolds(
        Uint8Array.from(all, ([event]) => event),
        groups,
        5,
        createRandom(1),
      );
      expect(folds.every((fold, row) => fold === folds[groups.indexOf(groups[row])])).toBe(true);
    });
    fc.assert(property, quick);
  });

  test('share out the events of a table that is sorted by outcome', () => {
    const outcome = new Uint8Array(1000).fill(1, 0, 50);
    const folds = assignFolds(outcome, range(1000), 5, createRandom(1));
    for (const fold of range(5)) {
      expect(outcome.filter((event, row) => event && folds[row] === fold)).toHaveLength(10);
      expect(folds.filter((own) => own === fold)).toHaveLength(200);
    }
  });
});

test('cells share out all patients, at least ten each', () => {
  const { x } = generated({ rows: 700, width: 3, logOdds: () => 0 });
  const property = fc.property(
    fc.integer({ min: 10, max: 700 }),
    fc.integer({ min: 1, max: 100 }),
    (patients, most) => {
      const cells = patientCells(x, range(patients), range(3), most);
      expect(Math.min(...cells.map((cell) => cell.length))).toBeGreaterThanOrEqual(10);
      expect(Int32Array.from(cells.flatMap((cell) => [...cell])).sort()).toEqual(range(patients));
    },
  );
  fc.assert(property, quick);
});

describe('neighbours', () => {
  const byBruteForce = (rows, row) =>
    rows
      .map((other, index) => [Math.hypot(...other.map((value, feature) => value - rows[row][feature])), index])
      .sort((a, b) => a[0] - b[0])
      .slice(1, 6)
      .map(([, index]) => index);

  test('are exact in a small table', () => {
    const { x } = generated({ rows: 203, width: 7, logOdds: () => 0 });
    const rows = rowsOf(x);
    expect([...nearestNeighbours(x, 5)]).toEqual(rows.flatMap((_, row) => byBruteForce(rows, row)));
  });

  test('are mostly the true ones in a large table', () => {
    const { x } = generated({ rows: 9000, width: 4, logOdds: () => 0 });
    const [rows, found] = [rowsOf(x), nearestNeighbours(x, 5)];
    const hits = Array.from(range(40), (row) =>
      byBruteForce(rows, row).map((near) => +found.subarray(5 * row, 5 * row + 5).includes(near)),
    );
    expect(mean(hits.flat())).toBeGreaterThan(0.75);
  });
});

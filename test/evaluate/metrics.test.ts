import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { auc } from '../../shared/core/metrics.ts';
import { range } from '../../shared/core/numbers.ts';
import { resamplePatients } from '../../shared/evaluate/bootstrap.ts';
import { evaluateScored } from '../../shared/evaluate/evaluation.ts';
import { heldOutScored } from '../../shared/evaluate/held-out.ts';
import { difference, interval } from '../../shared/evaluate/intervals.ts';
import { measureMetrics } from '../../shared/evaluate/metrics.ts';
import { ranksWithin } from '../../shared/evaluate/ranking.ts';
import { scoredRows } from '../../shared/evaluate/scored.ts';
import cohort from '../fixtures/evaluate/cohort.json';
import r from '../fixtures/evaluate/r.json';
import sklearn from '../fixtures/evaluate/sklearn.json';
import { coverage, expectEstimate } from '../support/estimates.ts';
import { BINORMAL_AUC, binormalCohort, cohortOf, evaluationOf, numberField, scoredOf } from '../support/scored.ts';

const settings = { seed: 1, subgroups: [] };
const evaluated = (rows) => evaluateScored(rows, { cohort: cohortOf(rows), threshold: 0.2, settings });
const metricsOf = (rows, seed = 1, count = undefined) =>
  measureMetrics(rows, resamplePatients(rows.groups, seed, count)).metrics;

const scored = scoredOf(cohort.outcome, cohort.risk);
const { metrics, measured, resamples, figures } = evaluated(scored);
const uneven = scoredOf(
  cohort.outcome,
  cohort.risk,
  cohort.risk.map((_, row) => 0.37 * (row % 7)),
);

describe.each([
  ['even', figures.performance],
  ['uneven', evaluated(uneven).figures.performance],
])('against scikit-learn, with %s weights', (weights, performance) => {
  test.each(Object.entries(sklearn[weights].metrics))('%s', (name, value) => {
    expect(performance.metrics[name].value).toBeCloseTo(value, name === 'calibrationSlope' ? 7 : 10);
  });

  test.each(['roc', 'precisionRecall'])('the %s curve', (name) => {
    for (const [x, height] of sklearn[weights][name]) {
      expect(performance[name].find((point) => point.x === x).value).toBeCloseTo(height, 10);
    }
  });
});

describe('weights', () => {
  test('of 2 act as a repeated row, and of 0 as no row', () => {
    const counts = cohort.risk.map((_, row) => row % 3);
    const repeated = scoredRows(
      scored,
      counts.flatMap((count, row) => Array(count).fill(row)),
    );
    const expected = metricsOf(repeated, 1, 10);
    for (const [name, { value }] of Object.entries(metricsOf(scoredOf(cohort.outcome, cohort.risk, counts), 1, 10))) {
      expect(value, name).toBeCloseTo(expected[name].value, 7);
    }
  });

  test('of 1.5 throughout change no figure and no interval', () => {
    for (const [name, estimate] of Object.entries(metricsOf({ ...scored, weight: scored.weight.map(() => 1.5) }))) {
      expectEstimate(estimate, Object.values(metrics[name]), 1e-4);
    }
  });
});

describe('against rms and pROC', () => {
  test.each(['auc', 'calibrationSlope', 'brier'])('%s and its interval', (name) => {
    expectEstimate(metrics[name], r[name]);
  });

  test("the paired difference in AUC has DeLong's interval", () => {
    const rival = measureMetrics(scoredOf(cohort.outcome, cohort.rival), resamples);
    expectEstimate(difference(measured.auc, rival.auc), r.aucDifference);
  });

  test('net benefit follows its formula, but for the rounding of its two counts', () => {
    for (const [index, threshold] of r.thresholds.entries()) {
      const { netBenefit } = figures.performance.thresholds.find((row) => row.threshold === threshold);
      const [value, low, high] = r.netBenefits.slice(3 * index);
      const moved = netBenefit.value - value;
      expect(Math.abs(moved)).toBeLessThanOrEqual(2 / (1 - threshold) / cohort.risk.length);
      expectEstimate(netBenefit, [value + moved, low + moved, high + moved], 0.15);
    }
  });

  test('catching all of 20 events does not make the sensitivity certain', () => {
    const outcome = Array.from({ length: 100 }, (_, row) => Number(row < 20));
    const risk = outcome.map((_, row) => (row < 50 ? 0.4 : 0.1));
    expectEstimate(metricsOf(scoredOf(outcome, risk)).recall, r.twentyOfTwenty, 1e-6);
  });
});

describe('intervals', () => {
  test('cover the truth in 90% to 99% of 200 simulated cohorts', () => {
    const large = metricsOf(binormalCohort(200_000, 0.15, 1000), 1, 0);
    const truths = { auc: BINORMAL_AUC, calibrationSlope: 1, observedToExpected: 1 };
    for (const name of ['averagePrecision', 'recall']) truths[name] = large[name].value;
    const all = Array.from(range(200), (seed) => metricsOf(binormalCohort(300, 0.15, seed), seed, 200));
    for (const [name, truth] of Object.entries(truths)) {
      const covered = coverage(
        all.map((one) => one[name]),
        () => truth,
      );
      expect(covered, name).toBeGreaterThanOrEqual(0.9);
      expect(covered, name).toBeLessThanOrEqual(0.99);
    }
  });

  test('of a large cohort, whose patients are drawn in bundles, are as wide as a binomial says', () => {
    const large = binormalCohort(40_000, 0.3, 1);
    const { value, low, high } = metricsOf(large, 1, 400).accuracy;
    const binomial = 2 * 1.96 * Math.sqrt((value * (1 - value)) / 40_000);
    expect(Math.abs((high - low) / binomial - 1)).toBeLessThan(0.12);
  });

  test('do not narrow when each patient is repeated three times', () => {
    const rows = range(3 * scored.risk.length).map((row) => row % scored.risk.length);
    for (const [name, { low, high }] of Object.entries(metricsOf(scoredRows(scored, rows)))) {
      expect(low, name).toBeCloseTo(metrics[name].low, 6);
      expect(high, name).toBeCloseTo(metrics[name].high, 6);
    }
  });

  test('depend on the seed alone', () => {
    expect(metricsOf(scored, 1)).toEqual(metrics);
    expect(metricsOf(scored, 2).auc.low).not.toBe(metrics.auc.low);
  });

  test('leave out the resamples in which a figure is undefined', () => {
    const resampled = Float64Array.of(Number.NaN, 0.6, Number.NaN, 0.8);
    expect(interval({ value: 0.7, resampled })).toEqual({ value: 0.7, low: 0.6, high: 0.8 });
  });
});

describe('cross-validated answers', () => {
  const table = cohortOf(scored, { fields: [...range(30)].map((column) => numberField(`x${column}`)) });
  const folds = new Uint8Array(range(scored.risk.length).map((row) => row % 4));
  const pass = (risk) => ({ folds, risk, flagged: scored.flagged });
  const heldOut = (...risks) => metricsOf(heldOutScored(table, scored, risks.map(pass)), 1, 200);
  const plain = heldOut(scored.risk);

  test("have the mean of the folds' AUCs, however unlike their calibrations", () => {
    const ofFold = (fold) =>
      scoredRows(
        scored,
        [...folds.keys()].filter((row) => folds[row] === fold),
      );
    const byEvents = [0, 1, 2, 3]
      .map(ofFold)
      .map(({ outcome, risk }) => [outcome.filter(Boolean).length, auc(outcome, risk)]);
    const expected =
      byEvents.reduce((total, [events, own]) => total + events * own, 0) / cohort.outcome.filter(Boolean).length;
    const bent = scored.risk.map((risk, row) => risk ** (1 + 2 * folds[row]));
    expect(auc(scored.outcome, bent)).toBeLessThan(expected - 0.05);
    expect(heldOut(bent).auc).toEqual(plain.auc);
    expect(plain.auc.value).toBeCloseTo(expected, 3);
  });

  test('are ranked as finely in a large fold', () => {
    const large = binormalCohort(50_000, 0.05, 1);
    const ranks = ranksWithin(new Int32Array(50_000), large, large.risk);
    expect(auc(large.outcome, ranks)).toBeCloseTo(auc(large.outcome, large.risk), 5);
  });

  test('are averaged over passes, which add no patients', () => {
    const rival = Float64Array.from(cohort.rival);
    expect(heldOut(scored.risk, rival).brier.value).toBeCloseTo(
      (plain.brier.value + heldOut(rival).brier.value) / 2,
      12,
    );
    expectEstimate(heldOut(scored.risk, scored.risk).auc, Object.values(plain.auc), 1e-6);
  });

  test('have wider intervals than those of a model that is taken as given', () => {
    const width = ({ auc }) => auc.high - auc.low;
    expect(width(plain) / width(metricsOf(scored, 1, 200))).toBeGreaterThan(1.03);
  });
});

describe('calibration', () => {
  const large = binormalCohort(20_000, 0.2, 1);

  test.each([1, 0.5])('the curve and the groups find risks that are %d times the truth', (factor) => {
    const scaled = { ...large, risk: large.risk.map((risk) => factor * risk) };
    const { curve, groups } = evaluationOf(scaled).figures.performance.calibration;
    expect(groups).toHaveLength(10);
    expect(curve.length).toBeGreaterThan(10);
    for (const { x, value } of [...curve, ...groups]) expect(Math.abs(value - x / factor)).toBeLessThan(0.04);
  });
});

describe('awkward cohorts', () => {
  const risks = fc.oneof(fc.constantFrom(1e-9, 0.2, 1), fc.double({ min: 1e-9, max: 1, noNaN: true }));
  const cohorts = fc
    .array(fc.tuple(fc.integer({ min: 0, max: 1 }), risks, fc.constantFrom(0, 1, 1.5)), {
      minLength: 2,
      maxLength: 80,
      size: 'max',
    })
    .filter((rows) => new Set(rows.filter(([, , weight]) => weight > 0).map(([event]) => event)).size === 2)
    .map((rows) => scoredOf(...[0, 1, 2].map((part) => rows.map((row) => row[part]))));

  test('every figure is finite, and every interval holds its value', () => {
    const property = fc.property(cohorts, (rows) => {
      const evaluation = evaluated(rows);
      JSON.stringify([evaluation.metrics, evaluation.figures], (key, value) => {
        if (typeof value === 'number') expect(Number.isFinite(value), key).toBe(true);
        return value;
      });
      for (const { low, value, high } of Object.values(evaluation.metrics))
        expect(low <= value && value <= high).toBe(true);
      expect(evaluation.metrics.auc.value).toBeCloseTo(auc(rows.outcome, rows.risk, rows.weight), 10);
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test('a constant risk that flags nobody has an AUC of a half, and no slope or precision', () => {
    const constant = metricsOf(scoredOf(cohort.outcome, Array(cohort.outcome.length).fill(0.1)));
    expect(constant.auc).toEqual({ value: 0.5, low: 0.5, high: 0.5 });
    expect(constant).not.toHaveProperty('calibrationSlope');
    expect(constant).not.toHaveProperty('precision');
  });

  test('risks that part the classes have no slope, and an AUC that is not certain', () => {
    const parted = metricsOf(scoredOf([0, 0, 0, 0, 1, 1, 1], [0.1, 0.2, 0.1, 0.3, 0.6, 0.7, 0.9]));
    expect(parted).not.toHaveProperty('calibrationSlope');
    expect(parted.auc.low).toBeLessThan(0.5);
  });
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { auc } from '../../shared/core/metrics.ts';
import { range } from '../../shared/core/numbers.ts';
import { interval, resamplePatients } from '../../shared/evaluate/bootstrap.ts';
import { measureMetrics, scoredRows } from '../../shared/evaluate/metrics.ts';
import { assess, assessBaseline } from '../../shared/evaluate/performance.ts';
import { measureRanking } from '../../shared/evaluate/ranking.ts';
import cohort from '../fixtures/evaluate/cohort.json';
import r from '../fixtures/evaluate/r.json';
import sklearn from '../fixtures/evaluate/sklearn.json';
import { BINORMAL_AUC, binormalCohort, scoredOf } from '../support/scored.ts';

const scored = scoredOf(cohort.outcome, cohort.risk);
const resamples = resamplePatients(scored.groups, 1);
const assessed = assess(scored, resamples);
const { performance } = assessed;
const metricsOf = (rows, seed = 1) => measureMetrics(rows, resamplePatients(rows.groups, seed)).metrics;

/** The references are normal approximations or other resamples, so a bound may differ by a small share of the interval's width. */
function expectEstimate(estimate, [value, low, high], share = 0.08) {
  expect(estimate.value).toBeCloseTo(value, 6);
  expect(Math.abs(estimate.low - low)).toBeLessThan(share * (high - low));
  expect(Math.abs(estimate.high - high)).toBeLessThan(share * (high - low));
}

describe('against scikit-learn', () => {
  test.each(Object.entries(sklearn.metrics))('%s', (name, value) => {
    expect(performance.metrics[name].value).toBeCloseTo(value, 10);
  });

  test.each(['roc', 'precisionRecall'])('the %s curve', (name) => {
    for (const [x, height] of sklearn[name]) {
      expect(performance[name].find((point) => point.x === x).value).toBeCloseTo(height, 10);
    }
  });
});

describe('against rms and pROC', () => {
  test.each(['auc', 'calibrationSlope', 'brier'])('%s and its interval', (name) => {
    expectEstimate(performance.metrics[name], r[name]);
  });

  test("the paired difference in AUC has DeLong's interval", () => {
    expectEstimate(
      assessBaseline(scoredOf(cohort.outcome, cohort.rival), assessed, resamples).aucDifference,
      r.aucDifference,
    );
  });

  test('net benefit follows its formula', () => {
    for (const [index, threshold] of r.thresholds.entries()) {
      const { netBenefit } = performance.thresholds.find((row) => row.threshold === threshold);
      expectEstimate(netBenefit, r.netBenefits.slice(3 * index), 0.15);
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
    const truths = { auc: BINORMAL_AUC, calibrationSlope: 1, observedToExpected: 1 };
    const all = Array.from(range(200), (seed) => metricsOf(binormalCohort(300, 0.15, seed), seed));
    for (const [name, truth] of Object.entries(truths)) {
      const covered = all.filter((metrics) => metrics[name].low <= truth && truth <= metrics[name].high).length;
      expect(covered, name).toBeGreaterThanOrEqual(180);
      expect(covered, name).toBeLessThanOrEqual(198);
    }
  });

  test('do not narrow when each patient is repeated three times', () => {
    const rows = range(3 * scored.risk.length).map((row) => row % scored.risk.length);
    for (const [name, { low, high }] of Object.entries(metricsOf(scoredRows(scored, rows)))) {
      expect(low, name).toBeCloseTo(performance.metrics[name].low, 6);
      expect(high, name).toBeCloseTo(performance.metrics[name].high, 6);
    }
  });

  test('depend on the seed alone', () => {
    expect(metricsOf(scored, 1)).toEqual(performance.metrics);
    expect(metricsOf(scored, 2).auc.low).not.toBe(performance.metrics.auc.low);
  });

  test('leave out the resamples in which a figure is undefined', () => {
    const resampled = Float64Array.of(Number.NaN, 0.6, Number.NaN, 0.8);
    expect(interval({ value: 0.7, resampled })).toEqual({ value: 0.7, low: 0.6, high: 0.8 });
  });
});

describe('calibration', () => {
  const large = binormalCohort(20_000, 0.2, 1);
  const calibrationOf = (rows) => assess(rows, resamplePatients(rows.groups, 1, 20)).performance.calibration;

  test.each([1, 0.5])('the curve and the groups find risks that are %d times the truth', (factor) => {
    const { curve, groups } = calibrationOf({ ...large, risk: large.risk.map((risk) => factor * risk) });
    expect(groups).toHaveLength(10);
    expect(curve.length).toBeGreaterThan(10);
    for (const { x, value } of [...curve, ...groups]) expect(Math.abs(value - x / factor)).toBeLessThan(0.04);
  });
});

describe('awkward cohorts', () => {
  const risks = fc.oneof(fc.constantFrom(0, 0.2, 1), fc.double({ min: 0, max: 1, noNaN: true }));
  const cohorts = fc
    .array(fc.tuple(fc.integer({ min: 0, max: 1 }), risks), { minLength: 2, maxLength: 80, size: 'max' })
    .filter((rows) => new Set(rows.map(([event]) => event)).size === 2)
    .map((rows) =>
      scoredOf(
        rows.map(([event]) => event),
        rows.map(([, risk]) => risk),
      ),
    );

  test("a resample's AUC is that of the rows it repeats", () => {
    const property = fc.property(cohorts, (rows) => {
      const [weights] = resamplePatients(rows.groups, 1, 1);
      const repeated = scoredRows(
        rows,
        [...weights].flatMap((count, row) => Array(count).fill(row)),
      );
      const [measured] = measureRanking(rows.outcome, rows.risk, [weights]).auc.resampled;
      expect(measured).toBe(auc(repeated.outcome, repeated.risk));
    });
    fc.assert(property, { seed: 1 });
  });

  test('every figure is finite, and every interval holds its value', () => {
    const property = fc.property(cohorts, (rows) => {
      const figures = assess(rows, resamplePatients(rows.groups, 1, 30)).performance;
      expect(JSON.stringify(figures)).not.toContain('null');
      for (const { low, value, high } of Object.values(figures.metrics))
        expect(low <= value && value <= high).toBe(true);
    });
    fc.assert(property, { seed: 1 });
  });

  test('a constant risk has an AUC of a half and a slope of 0', () => {
    const metrics = metricsOf(scoredOf(cohort.outcome, Array(cohort.outcome.length).fill(0.1)));
    expect(metrics.auc).toEqual({ value: 0.5, low: 0.5, high: 0.5 });
    expect(metrics.calibrationSlope).toEqual({ value: 0, low: 0, high: 0 });
    expect(metrics.precision).toEqual({ value: 0, low: 0, high: 1 });
  });
});

import { describe, expect, test } from 'vitest';
import { auc } from '../../shared/core/metrics.ts';
import { logit, mean, range, sigmoid, sum } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { resamplePatients } from '../../shared/evaluate/bootstrap.ts';
import { eventsBy } from '../../shared/evaluate/follow-up.ts';
import { heldOutScored } from '../../shared/evaluate/held-out.ts';
import { aucInterval, measureQuality } from '../../shared/evaluate/metrics.ts';
import { atNewSite } from '../../shared/evaluate/new-site.ts';
import { targetOf } from '../../shared/outcome/target-of.ts';
import { comparisonAnswers } from '../../shared/report/verdict/comparisons.ts';
import { beatsChance } from '../../shared/results/bounds.ts';
import r from '../fixtures/evaluate/followed.json';
import { coverage, expectEstimate } from '../support/estimates.ts';
import { binormalCohort, cohortOf, evaluationOf, numberField, scoredOf } from '../support/scored.ts';

const answerOf = ({ metrics, comparisons }) => comparisonAnswers({ metrics, ...comparisons })[0][1];

describe('at a horizon, with losses and deaths', () => {
  const followUp = { time: Float64Array.from(r.time), ending: Uint8Array.from(r.ending), horizon: 5 };
  const scored = scoredOf(
    r.ending.map((ending, row) => Number(ending === 1 && r.time[row] <= 5)),
    r.risk,
  );
  const baseline = { name: 'rival', scores: Float64Array.from(r.rival) };
  const { metrics, comparisons, figures } = evaluationOf(scored, { followUp, baseline });

  test.each(['auc', 'brier'])("%s and its interval are riskRegression's", (name) => {
    expectEstimate(metrics[name], r[name]);
  });

  test("the paired difference in AUC is riskRegression's", () => {
    expectEstimate(comparisons.baseline.difference, r.aucDifference);
  });

  test("the observed incidence is cmprsk's", () => {
    const target = targetOf(cohortOf(scored, { followUp }));
    const events = eventsBy(r.times, target, followUp.time, range(r.time.length));
    for (const [step, expected] of r.incidence.entries())
      expect(events[step] / sum(target.weight)).toBeCloseTo(expected, 10);
    expect(figures.performance.eventRate).toBeCloseTo(r.incidence.at(-1), 10);
  });

  test('the risk groups rise in incidence, and add up to it', () => {
    const { riskGroups } = figures.followUp;
    const ends = riskGroups.map(({ incidence }) => incidence.at(-1).value);
    expect(ends).toHaveLength(4);
    expect(ends).toEqual(ends.toSorted());
    const sizes = riskGroups.map(({ rows }) => rows);
    expect(Math.abs(mean(ends, sizes) - r.incidence.at(-1))).toBeLessThan(0.01);
  });

  test('says who was still observed', () => {
    const { observed, censored } = figures.followUp.standings.at(-1);
    expect(Math.abs(observed - r.time.filter((time) => time >= 5).length)).toBeLessThanOrEqual(2);
    expect(
      Math.abs(censored - r.time.filter((time, row) => time < 5 && r.ending[row] === 0).length),
    ).toBeLessThanOrEqual(2);
  });

  test('without losses, the figures are those of a yes or no', () => {
    const complete = {
      time: Float64Array.from(scored.outcome, (event) => (event ? 2 : 7)),
      ending: scored.outcome,
      horizon: 5,
    };
    expect(evaluationOf(scored, { followUp: complete }).figures.performance).toEqual(
      evaluationOf(scored).figures.performance,
    );
  });

  test('the latest patients are not judged if none was followed to the horizon', () => {
    const dates = Float64Array.from(r.time, (time) => Math.round(20_000 - 365 * time));
    const evaluation = evaluationOf(scored, { followUp, dates });
    expect(evaluation.comparisons.temporal.metrics).toBeNull();
    expect(answerOf(evaluation)).toMatch(/^Unknown/);
  });
});

describe('by date', () => {
  const scored = binormalCohort(4000, 0.3, 1);
  const dates = Float64Array.from(range(4000), (row) => 18_262 + Math.floor(row / 10));

  test('steady figures do not fall', () => {
    const evaluation = evaluationOf(scored, { dates });
    expect(evaluation.comparisons.temporal).toMatchObject({ from: '2020-11-16', rows: 800 });
    expect(evaluation.metrics.auc.value).not.toBe(evaluation.comparisons.temporal.metrics.auc.value);
    expect(answerOf(evaluation)).toMatch(/^There is no clear fall/);
  });

  test.each([
    [(row) => scored.risk[row - 3200], 'the ranking is worse'],
    [(row) => scored.risk[row] / 2, 'the risks are too low'],
  ])('a fall is named', (late, fault) => {
    const risk = scored.risk.map((own, row) => (row < 3200 ? own : late(row)));
    expect(answerOf(evaluationOf({ ...scored, risk }, { dates }))).toContain(`No, the figures fall: ${fault}`);
  });
});

describe('against an existing score', () => {
  const scored = binormalCohort(2000, 0.2, 2);
  const random = createRandom(1, 'points');
  const points = scored.risk.map((risk) => Math.round(4 + logit(risk) + 2 * random.normal()));
  const against = (scores) => evaluationOf(scored, { baseline: { name: 'CHADS', scores } });

  test('points are ranked as they are, and get a decision curve', () => {
    const evaluation = against(points);
    const { metrics, difference } = evaluation.comparisons.baseline;
    expect(metrics.auc.value).toBeCloseTo(auc(scored.outcome, points), 12);
    expect(difference.value).toBeCloseTo(evaluation.metrics.auc.value - metrics.auc.value, 12);
    expect(evaluation.figures.baseline.isRisk).toBe(false);
    expect(evaluation.figures.baseline.netBenefit.length).toBeGreaterThan(5);
    expect(answerOf(evaluation)).toMatch(/^Yes/);
  });

  test('a risk is taken as it is', () => {
    const evaluation = against(scored.risk.map((risk) => risk / 2));
    const { metrics, difference } = evaluation.comparisons.baseline;
    expect(metrics.observedToExpected.value).toBeCloseTo(2 * evaluation.metrics.observedToExpected.value, 10);
    expect(difference).toEqual({ value: 0, low: 0, high: 0 });
    expect(answerOf(evaluation)).toMatch(/^Not clearly/);
  });

  test('with gaps, both are measured on the rows that have a score', () => {
    const { rows, difference } = against(points.map((own, row) => (row < 1500 ? own : Number.NaN))).comparisons
      .baseline;
    const onThose = (scores) => auc(scored.outcome.slice(0, 1500), scores.slice(0, 1500));
    expect(rows).toBe(1500);
    expect(difference.value).toBeCloseTo(onThose(scored.risk) - onThose(points), 12);
  });

  test('too few scores give a warning, and no comparison', () => {
    const { comparisons, warnings } = against(points.map((own, row) => (row < 15 ? own : Number.NaN)));
    expect([comparisons, warnings]).toMatchObject([{}, [{ code: 'baseline-not-compared', columns: ['CHADS'] }]]);
    expect(comparisons).not.toHaveProperty('baseline');
  });

  test('a score that runs the wrong way is pointed out', () => {
    expect(answerOf(against(points.map((own) => -own)))).toContain('worse than chance');
  });

  test('an interval that is printed as ending at 0.000 is not called clear', () => {
    const { metrics, comparisons } = against(points);
    const baseline = { ...comparisons.baseline, difference: { value: 0.01, low: 0.0004, high: 0.02 } };
    expect(answerOf({ metrics, comparisons: { baseline } })).toMatch(/^Not clearly.* \(0\.000 to \+0\.020\)/);
  });
});

describe('by site', () => {
  test("each site has its own figures, and a new site's interval spans their differences", () => {
    const scored = binormalCohort(6006, 0.2, 3);
    const ofRow = range(6006).map((row) => Math.floor(row / 1000));
    const shifts = [-0.8, -0.4, 0, 0, 0.4, 0.8, 0];
    const risk = scored.risk.map((own, row) => sigmoid(logit(own) + shifts[ofRow[row]]));
    const { comparisons, figures } = evaluationOf({ ...scored, risk }, { sites: { names: [...'abcdefg'], ofRow } });
    expect(comparisons.sites[0].metrics.auc.value).toBeCloseTo(
      auc(scored.outcome.slice(0, 1000), risk.slice(0, 1000)),
      12,
    );
    expect(comparisons.sites[6]).toMatchObject({ name: 'g', rows: 6, metrics: null });
    expect(figures.sites.groups.map(({ label }) => label)).toEqual([...'abcdef']);
    const ratios = comparisons.sites.slice(0, 6).map(({ metrics }) => metrics.observedToExpected.value);
    const { auc: ranking, observedToExpected } = figures.sites.newSite;
    expect(observedToExpected.low).toBeLessThan(Math.min(...ratios));
    expect(observedToExpected.high).toBeGreaterThan(Math.max(...ratios));
    expect(ranking.high - ranking.low).toBeLessThan(0.12);
  });

  test('risks that only tell sites apart, by luck, are seldom called better than chance', () => {
    const random = createRandom(1, 'lucky sites');
    const ofRow = range(3000).map((row) => row % 20);
    const folds = new Uint8Array(ofRow.map((site) => site % 5));
    const passed = Array.from(range(60), () => {
      const [rates, risks] = [0, 1].map(() => Array.from(range(20), () => sigmoid(random.normal() - 1)));
      const scored = scoredOf(
        ofRow.map((site) => Number(random.float() < rates[site])),
        Array.from(ofRow, (site) => risks[site]),
      );
      const cohort = cohortOf(scored, { fields: [numberField('x')], sites: { ofRow } });
      const heldOut = heldOutScored(cohort, scored, [{ ...scored, folds }]);
      const { auc: draws } = measureQuality(heldOut, resamplePatients(scored.groups, 1, 100));
      return Number(beatsChance({ auc: aucInterval(heldOut, draws) }));
    });
    expect(mean(passed)).toBeLessThanOrEqual(0.05);
  });

  test('the prediction interval follows a worked example', () => {
    // With equal variances, that between sites is the values' variance less theirs: 11 - 1. R's qt(0.975, 9) is 2.262157.
    const { value, high } = atNewSite(Array.from(range(11), (site) => ({ value: site, variance: 1 })));
    expect(value).toBeCloseTo(5, 10);
    expect(high).toBeCloseTo(5 + 2.262157 * Math.sqrt(10 + 11 / 11), 2);
    expect(atNewSite([0, 1].map((site) => ({ value: site, variance: 1 })))).toBeNull();
  });

  test('the prediction interval holds a new site about 95 times in 100', () => {
    const random = createRandom(1, 'sites');
    const site = (_, place) => ({
      value: random.normal() + 0.1 * (place + 1) * random.normal(),
      variance: (0.1 * (place + 1)) ** 2,
    });
    const intervals = Array.from(range(1000), () => atNewSite(Array.from({ length: 8 }, site)));
    const fresh = intervals.map(() => random.normal());
    expect(Math.abs(coverage(intervals, (place) => fresh[place]) - 0.95)).toBeLessThan(0.03);
  });
});

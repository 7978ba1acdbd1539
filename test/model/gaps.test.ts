import { describe, expect, test } from 'vitest';
import { logit, mean, range, sigmoid } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { withoutFewApart } from '../../shared/model/fit-crowd.ts';
import { recalibrated } from '../../shared/model/recalibration.ts';
import { createScorer } from '../../shared/model/scorer.ts';
import { prepare } from '../../shared/prepare/prepare.ts';
import { cohortOf, largestGap } from '../support/tables.ts';
import { blanked, fitServed, simulate, TRUTHS } from './simulation.ts';

const LIGHT = { members: ['splines', 'shallow-boosting'] };
const rowsAt = (columns, rows) => columns.map((column) => Array.from(rows, (row) => column[row]));

test("a patient's risk is the integral over the missing value, given the known one", () => {
  const { cohort } = simulate({ rows: 4000, truth: ({ z }) => -3 + 1.5 * z[0], shared: 0.6, numbers: 2 });
  const two = { ...cohort, fields: cohort.fields.slice(0, 2), columns: cohort.columns.slice(0, 2) };
  const { scorer } = fitServed(two, { simple: true });
  const normals = Array.from({ length: 5000 }, createRandom(1).normal);
  for (const known of [-1, 0, 1.5]) {
    const possible = normals.map((normal) => 0.6 * known + 0.8 * normal);
    const exact = mean(scorer.risks([possible, possible.map(() => known)]));
    const [risk] = scorer.risks([[Number.NaN], [known]]);
    expect(Math.abs(logit(risk) - logit(exact))).toBeLessThan(0.1);
  }
});

describe('patients with many gaps', () => {
  const { cohort } = simulate({ rows: 1500, truth: (patient) => 1.5 * TRUTHS.tangled(patient), blank: 0.25 });
  const { model, scorer } = fitServed(cohort, LIGHT);
  const whole = scorer.assess(cohort.columns);

  test('get the same alone as in a batch, whoever came before', () => {
    const fresh = createScorer(model);
    for (const row of range(200).reverse()) {
      const { risk, low, high, flagHangsOn } = fresh.assess(rowsAt(cohort.columns, [row]));
      const inBatch = [whole.risk[row], whole.low[row], whole.high[row], whole.flagHangsOn[row]];
      expect([risk[0], low[0], high[0], flagHangsOn[0]]).toEqual(inBatch);
    }
  });

  test('have intervals that hold their risks, and widen with a gap', () => {
    expect(whole.risk.every((risk, row) => whole.low[row] < risk && risk < whole.high[row])).toBe(true);
    const variance = ({ low, high }) => mean(high.map((end, row) => ((logit(end) - logit(low[row])) / 3.92) ** 2));
    const { columns } = simulate({ rows: 200 }).cohort;
    // The first number's main effect alone leaves a variance of 0.85 in the true log-odds.
    expect(variance(scorer.assess(blanked(columns, [0]))) - variance(scorer.assess(columns))).toBeGreaterThan(0.25);
  });

  test('keep their order when the model is recalibrated, and their intervals move with them', () => {
    const once = recalibrated({ ...model, version: 'abc' }, { intercept: 1, slope: 0.5 }, 0.3);
    const twice = createScorer(recalibrated(once, { intercept: -0.2, slope: 1.5 }, 0.3)).assess(cohort.columns);
    const expected = (risks) => risks.map((risk) => sigmoid(-0.2 + 1.5 * (1 + 0.5 * logit(risk))));
    for (const part of ['risk', 'low', 'high'])
      expect(largestGap(twice[part], expected(whole[part]))).toBeLessThan(1e-9);
    expect([once.parent, once.threshold, once.version]).toEqual(['abc', 0.3, undefined]);
  });
});

test('the flag hangs on a missing field where its usual values fall on both sides of the threshold', () => {
  const truth = ({ z }) => -2 + z[0] + 2 * z[1];
  const { scorer } = fitServed(simulate({ rows: 3000, truth, shared: 0 }).cohort, { simple: true, threshold: 0.12 });
  const hangsOn = (known) =>
    scorer.assess([Number.NaN, known, Number.NaN, 0, 0, 0, 0, 1].map((value) => [value])).flagHangsOn[0];
  expect([-2, 0.4, 2].map(hangsOn)).toEqual([[], [0], []]);
});

describe('a declared direction', () => {
  // The second number goes with the first and is stronger, so an imputer would turn the first one's effect round.
  const rising = (weight) => {
    const truth = ({ z }) => -2 + 0.3 * z[0] + weight * z[1] + 0.5 * z[2];
    const { cohort } = simulate({ rows: 4000, truth, shared: 0.6, blank: 0.1 });
    cohort.fields[0].direction = 'rising';
    return { cohort, truth, ...fitServed(cohort, { members: ['ridge'] }) };
  };

  test('holds exactly, whatever else is missing', () => {
    const { cohort, scorer } = rising(-1.5);
    const columns = rowsAt(blanked(cohort.columns, [1]), range(300));
    const curve = Array.from(range(40), (step) => scorer.risks(columns.with(0, Array(300).fill(step / 5 - 4))));
    const falls = curve.slice(1).filter((risks, step) => risks.some((risk, row) => risk < curve[step][row]));
    expect(falls).toEqual([]);
  });

  test('still tells of a missing field, where that runs the same way', () => {
    const { truth, scorer } = rising(1.5);
    const { cohort, risks } = simulate({ rows: 6000, truth, shared: 0.6, seed: 2 });
    const highest = range(6000).filter((row) => cohort.columns[0][row] > 1);
    const served = scorer.risks(rowsAt(blanked(cohort.columns, [1, 2, 3, 4]), highest));
    expect(Math.abs(mean(served) / mean(Array.from(highest, (row) => risks[row])) - 1)).toBeLessThan(0.1);
  });
});

test('a patient whom a flag or a level sets apart counts in no stored covariance', () => {
  const { cohort } = simulate({ rows: 400 });
  cohort.columns[6] = cohort.columns[6].map((_, row) => +(row < 12));
  cohort.columns[7] = cohort.columns[7].map((level, row) => (row === 20 ? 3 : level % 3));
  const leftOut = (groups) => {
    const { data } = prepare({ ...cohort, groups }, { impute: 'mean', useMissingness: false, seed: 1 });
    const weights = withoutFewApart(data, data.columns, data.weight);
    return [...range(400).filter((row) => weights[row] === 0)];
  };
  expect(leftOut(range(400))).toEqual([20]);
  expect(leftOut(range(400).map((row) => row >> 1))).toEqual([...range(12), 20]);
});

test('patients who were lost do not hide the others who share their flag', () => {
  const { cohort } = simulate({ rows: 400 });
  cohort.columns[6] = cohort.columns[6].map((_, row) => +(row < 12));
  const weight = Float64Array.from(cohort.outcome, (_, row) => +(row >= 11));
  const { data } = prepare(cohort, { impute: 'mean', useMissingness: false, seed: 1 }, { ...cohort, weight });
  expect([...withoutFewApart(data, data.columns, weight).subarray(11, 13)]).toEqual([0, 1]);
});

test('a declared direction holds in the default ensemble, in patients with any gaps', () => {
  const { cohort } = simulate({ rows: 800, truth: TRUTHS.curved, shared: 0.5, blank: 0.25 });
  cohort.fields[1].direction = 'rising';
  cohort.fields[5].direction = 'falling';
  const { scorer } = fitServed(cohort);
  const columns = rowsAt(cohort.columns, range(200));
  const risksAt = (field, value) => scorer.risks(columns.with(field, Array(200).fill(value)));
  const isBelow = (lower, higher) => lower.every((risk, row) => risk <= higher[row]);
  const curve = Array.from(range(30), (step) => risksAt(1, step / 3 - 5));
  expect(curve.slice(1).every((risks, step) => isBelow(curve[step], risks))).toBe(true);
  expect(isBelow(risksAt(5, 1), risksAt(5, 0))).toBe(true);
});

test('odd columns give finite risks and intervals, even where the model has learned nothing', () => {
  const random = createRandom(1);
  const each = (value) => Array.from(range(120), value);
  const levels = Array.from(range(60), String);
  const columns = {
    scarce: each((row) => (row < 4 ? row : Number.NaN)),
    nearlyConstant: each((row) => +(row === 0)),
    allRare: { levels, values: each((row) => (row % 9 ? row % 60 : Number.NaN)) },
    number: each(random.normal),
  };
  const cohort = cohortOf(
    columns,
    each((row) => +(row % 4 === 0)),
  );
  const { scorer } = fitServed(cohort, LIGHT);
  for (const fields of [[], [1, 2], [0, 1, 2, 3]]) {
    const { risk, low, high } = scorer.assess(blanked(cohort.columns, fields));
    expect(risk.every((own, row) => low[row] > 0 && low[row] < own && own < high[row] && high[row] < 1)).toBe(true);
  }
});

test('a level whose nine patients all had the event has a high risk, and an interval that stays off zero', () => {
  const { cohort } = simulate({ rows: 1000 });
  cohort.columns[7] = cohort.columns[7].map((level, row) => (row < 9 ? 3 : level % 3));
  cohort.outcome.fill(1, 0, 9);
  const patients = cohort.columns.map((_, field) => (field === 7 ? [3, 0] : [0, 0]));
  const { risk, low } = fitServed(cohort, LIGHT).scorer.assess(patients);
  expect(risk[0]).toBeGreaterThan(0.5);
  expect(low[0]).toBeGreaterThan(risk[1] / 4);
});

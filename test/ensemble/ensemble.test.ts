import { describe, expect, test } from 'vitest';
import { fitLine } from '../../shared/core/line.ts';
import { auc } from '../../shared/core/metrics.ts';
import { logit, mean, range, sigmoid, standardDeviation, take, where } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { targetRows, unweighted } from '../../shared/core/target.ts';
import { unthinned } from '../../shared/core/thin.ts';
import { combine } from '../../shared/ensemble/combine.ts';
import { trainMember } from '../../shared/ensemble/member.ts';
import { fitStacker } from '../../shared/ensemble/stacker.ts';
import { thresholdBy, thresholdFor } from '../../shared/ensemble/threshold.ts';
import { LEARNERS } from '../../shared/learners/registry.ts';
import { MAX_TRAINING_ROWS, prepareSplit } from '../../shared/method/fold.ts';
import { plainLogistic } from '../../shared/method/logistic.ts';
import { stepsOf } from '../../shared/method/steps.ts';
import { prepareRows } from '../../shared/prepare/preparation.ts';
import { RESAMPLERS } from '../../shared/resample/registry.ts';
import { splitsOf } from '../../shared/splits/splits.ts';
import { cohortOf, generated } from '../support/tables.ts';

const random = createRandom(1);
const draws = (length, from) => Float64Array.from({ length }, from.normal);
const [a, b, c] = [0, 1, 2].map(() => draws(20_000, random));
const outcome = Uint8Array.from(
  a,
  (_, row) => +(random.float() < sigmoid(-2 + 1.2 * a[row] + 0.5 * b[row] - 0.5 * c[row])),
);
const target = unweighted(outcome);
const OPTIONS = { voting: 'soft', sensitivity: 0.8, offset: 0 };
const members = (...scores) => scores.map((outOfFold, index) => ({ name: `m${index}`, outOfFold }));

test('the stacker finds the true weights, and no negative one', () => {
  const { weights } = fitStacker(
    target,
    [a, b, c].map((scores) => ({ logOdds: scores.map((value) => value - 2) })),
  );
  expect(weights[0]).toBeCloseTo(1.15, 1);
  expect(weights[1]).toBeCloseTo(0.48, 1);
  expect(weights[2]).toBe(0);
});

test('members that the data cannot tell apart keep their prior shares', () => {
  const logOdds = a.map((value) => 1.1 * value - 1.85);
  const { weights } = fitStacker(
    target,
    [1, 3].map((priorWeight) => ({ logOdds, priorWeight })),
  );
  expect(weights[1] - weights[0]).toBeCloseTo(0.75 - 0.25, 1);
});

test('a member without a prior share must earn its weight, and one on resampled rows more so', () => {
  const few = targetRows(target, range(3000));
  const trusted = { logOdds: a.slice(0, 3000).map((value) => 1.1 * value - 1.85), priorWeight: 1 };
  const weightOf = (added, isResampled) => {
    const logOdds = trusted.logOdds.map((value, row) => value + added(row));
    return fitStacker(few, [trusted, { logOdds, isResampled }]).weights[1];
  };
  const useful = (row) => 0.5 * b[row];
  const mostlyNoise = (row) => 0.1 * b[row] + 0.5 * a[row + 3000];
  expect(weightOf(useful, false)).toBeGreaterThan(weightOf(useful, true));
  expect(weightOf(useful, true)).toBeGreaterThan(0.2);
  expect(weightOf(mostlyNoise, true)).toBe(0);
});

test('a threshold from 25 events is nearer to its sensitivity than their quantile is', () => {
  const risks = a.map((value, row) => sigmoid(-2 + 1.2 * value + 0.5 * b[row] - 0.5 * c[row]));
  const caught = (threshold) => mean(risks.filter((_, row) => outcome[row]).map((risk) => +(risk >= threshold)));
  const [steady, plain] = [
    (...given) => thresholdBy({ sensitivity: 0.8 }, ...given),
    (...given) => thresholdFor(...given, 0.8),
  ].map((rule) =>
    Array.from(range(40), (cohort) => {
      const rows = range(140).map((row) => row + 140 * cohort);
      return caught(rule(targetRows(target, rows), take(risks, rows)));
    }),
  );
  expect(mean(steady)).toBeCloseTo(0.8, 1);
  expect(standardDeviation(steady)).toBeLessThan(0.7 * standardDeviation(plain));
});

test.each([0.1, 0.3, 0.7])('a threshold among many risks of %d flags them', (risk) => {
  const rows = range(500);
  const risks = Float64Array.from(rows, () => risk);
  expect(thresholdBy({ sensitivity: 0.8 }, targetRows(target, rows), risks)).toBeLessThanOrEqual(risk);
});

test('a threshold can flag a share of the patients, by their weights', () => {
  const weighted = { outcome: new Uint8Array(4), weight: Float64Array.of(5, 3, 1, 1) };
  const risks = Float64Array.of(0.1, 0.2, 0.3, 0.4);
  expect([0.2, 0.21].map((flagShare) => thresholdBy({ flagShare, sensitivity: 0.8 }, weighted, risks))).toEqual([
    0.3, 0.2,
  ]);
});

test('the threshold is the highest that reaches the sensitivity', () => {
  const risks = Float64Array.of(0.9, 0.1, 0.5, 0.7, 0.3, 0.6, 0.2);
  expect(thresholdFor(unweighted(Uint8Array.of(1, 1, 1, 1, 1, 0, 0)), risks, 0.8)).toBe(0.3);
  expect(thresholdFor(unweighted(Uint8Array.of(1, 1, 1, 1, 1, 0, 0)), risks, 0.81)).toBe(0.1);
});

describe.each(['soft', 'hard'])('a %s vote', (voting) => {
  test('is calibrated from badly scaled members, and drops one that points the wrong way', () => {
    const { ensemble, risks } = combine(
      target,
      members(
        a.map((value) => 9 * value + 4),
        b,
        c,
      ),
      { ...OPTIONS, voting },
    );
    expect(ensemble.members.map(({ name }) => name)).toEqual(['m0', 'm1']);
    expect(mean(risks)).toBeCloseTo(mean(outcome), 3);
    expect(
      fitLine(
        outcome,
        risks.map((risk) => logit(risk)),
      ).slope,
    ).toBeCloseTo(1, 1);
    const threshold = thresholdBy(OPTIONS, target, risks);
    expect(mean(risks.filter((_, row) => outcome[row]).map((risk) => +(risk >= threshold)))).toBeGreaterThanOrEqual(
      0.8,
    );
    expect(new Set(risks).size <= 4).toBe(voting === 'hard');
  });

  test('moves its log-odds by the offset of a sampled table', () => {
    const members = [{ name: 'a', outOfFold: Float64Array.from(a) }];
    const [plain, moved] = [0, -2].map((offset) =>
      combine(target, members, { voting: 'soft', sensitivity: 0.8, offset }),
    );
    expect(logit(moved.risks[0]) - logit(plain.risks[0])).toBeCloseTo(-2, 6);
  });

  test.each([{ flagShare: 0.1 }, { sensitivity: 0.8 }])(
    'sets from a sampled table the threshold of the whole one for %o',
    (rule) => {
      const kept = where(outcome.length, (row) => outcome[row] === 1 || row % 4 === 0);
      const thresholdOf = (own, scores, offset) => {
        const { risks } = combine(own, members(scores), { ...OPTIONS, offset });
        return logit(thresholdBy({ ...OPTIONS, ...rule }, unthinned(own, offset), risks));
      };
      const sampled = thresholdOf(targetRows(target, kept), take(a, kept), Math.log(1 / 4));
      expect(sampled).toBeCloseTo(thresholdOf(target, a, 0), 1);
    },
  );

  test('gives the event rate when no member knows anything', () => {
    const { risks } = combine(
      target,
      members(
        c,
        a.map(() => 1),
      ),
      { ...OPTIONS, voting },
    );
    expect([...new Set(risks)]).toEqual([expect.closeTo(mean(outcome), 9)]);
  });
});

describe('a member', () => {
  const plan = (name, more) => ({
    learner: LEARNERS[name],
    columns: [0, 1, 2, 3],
    resampled: true,
    gridSearch: false,
    ...more,
  });

  test('gains nothing on noise from synthetic children of held-out patients', () => {
    const data = RESAMPLERS.smote(generated({ rows: 2000, width: 4, logOdds: () => -2.5 }), createRandom(2));
    const { outOfFold } = trainMember(data, plan('forest'), 1, createRandom(1));
    expect(auc(data.outcome.subarray(0, 2000), outOfFold)).toBeLessThan(0.57);
  });

  test('gains nothing on noise from copies of held-out patients', () => {
    const { x, outcome: events, ...rest } = generated({ rows: 600, width: 4, logOdds: () => 0 });
    const twice = (values) => values.constructor.from([...values, ...values]);
    const data = {
      ...rest,
      x: { ...x, rows: 1200, values: twice(x.values) },
      outcome: twice(events),
      weight: twice(rest.weight),
      groups: twice(rest.groups),
    };
    expect(auc(data.outcome, trainMember(data, plan('forest'), 1, createRandom(1)).outOfFold)).toBeLessThan(0.57);
  });

  test('does not see a column whose direction it cannot keep', () => {
    const plain = generated({ rows: 400, width: 4, logOdds: ([u]) => 3 * u });
    const directed = (places) => ({
      ...plain,
      columns: plain.columns.map((column, place) => (places.includes(place) ? { ...column, direction: 1 } : column)),
    });
    const featuresOf = (data) => [...trainMember(data, plan('kernel'), 1, createRandom(1)).fitted.features];
    expect(featuresOf(directed([0]))).toEqual([1, 2, 3]);
    expect(featuresOf(directed([0, 1, 2, 3]))).toEqual([]);
  });

  test('takes the settings that do best on inner folds', () => {
    const data = generated({ rows: 600, width: 4, logOdds: ([u, v]) => 4 * u * v });
    const learner = { ...LEARNERS.xgboost, grid: [{ maxDepth: 1 }, { maxDepth: 4 }, { trees: 1 }] };
    const { settings } = trainMember(data, plan('xgboost', { learner, gridSearch: true }), 1, createRandom(1));
    expect(settings).toEqual({ ...learner.defaults, maxDepth: 4 });
  });
});

describe('an outer fold', () => {
  const settings = { folds: 5, impute: 'model', useMissingness: false, seed: 1 };

  test('learns nothing from its test rows', () => {
    const cohort = cohortOf(
      { a: a.slice(0, 500), b: a.slice(0, 500).map((value, row) => (row % 5 ? value + b[row] : Number.NaN)) },
      outcome.slice(0, 500),
    );
    const split = splitsOf(cohort, settings)[2];
    const spoiled = {
      ...cohort,
      columns: cohort.columns.map((column) => column.map((value, row) => (split.test.includes(row) ? 99 : value))),
    };
    expect(prepareSplit(spoiled, split, settings, 2)).toEqual(prepareSplit(cohort, split, settings, 2));
  });

  test('of a huge table keeps every event, with an offset that restores the event rate', () => {
    const events = Uint8Array.from({ length: 1.5 * MAX_TRAINING_ROWS }, (_, row) => +(row % 50 === 0));
    const { data, offset } = prepareSplit(
      cohortOf({ a: draws(events.length, createRandom(4)) }, events),
      { kind: 'served', train: range(events.length) },
      settings,
      5,
    );
    expect(data.outcome).toHaveLength(MAX_TRAINING_ROWS);
    expect(data.outcome.filter(Boolean)).toHaveLength(events.length / 50);
    expect(sigmoid(logit(mean(data.outcome)) + offset)).toBeCloseTo(0.02, 9);
  });

  test('of a huge table lets plain logistic regression flag the asked share of the whole', () => {
    const values = draws(2 * MAX_TRAINING_ROWS, createRandom(4));
    const events = Uint8Array.from(values, (value) => +(random.float() < sigmoid(2 * value - 3)));
    const cohort = cohortOf({ a: values }, events);
    const prepared = prepareSplit(cohort, { kind: 'served', train: range(events.length) }, settings, 5);
    const asked = prepareRows(prepared.preparation, cohort.columns);
    const { risk, threshold } = plainLogistic(prepared, stepsOf(settings, 5), { flagShare: 0.1 }, asked);
    expect(mean(risk.map((value) => +(value >= threshold)))).toBeCloseTo(0.1, 2);
  });
});

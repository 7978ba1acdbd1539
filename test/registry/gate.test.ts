import { describe, expect, it } from 'vitest';
import { changesFrom } from '../../shared/registry/gate/changes.ts';
import { reasonsToHoldBack } from '../../shared/registry/gate/hold-back.ts';
import { AGE, candidate, category, described, estimate, GENDER, GLUCOSE, number } from './support.ts';

const proxy = (...columns) => [{ code: 'outcome-proxy', message: '', columns }];
const warning = (code) => ({ warnings: [{ code, message: 'Its remedy.' }] });
const within = (horizon, time = 'years') => ({ outcome: { followUp: { time, horizon, competing: [] } } });
const training = (events, rows) => ({ training: { rows, events } });
const auc = (low, high) => ({ metrics: { auc: estimate(low, high) } });
const fields = (...list) => ({ fields: list });
const reasons = (next, served = {}) => reasonsToHoldBack(candidate(next), served ? described(served) : undefined);

describe('the gate holds back', () => {
  // biome-ignore format: one case a line
  it.each([
    ['an AUC whose lower bound is 0.5', auc(0.5, 0.7), null, 'no-better-than-chance', /0\.500/],
    ['an AUC that could not be worked out', auc(Number.NaN, Number.NaN), null, 'no-better-than-chance', /outcome column/],
    ['a slope wholly under 0.8', { metrics: { calibrationSlope: estimate(0.5, 0.79) } }, {}, 'miscalibrated', /slope is 0\.645/],
    ['a slope wholly over 1.25', { metrics: { calibrationSlope: estimate(1.26, 2) } }, {}, 'miscalibrated', /slope/],
    ['risks that are too high overall', { metrics: { observedToExpected: estimate(0.6, 0.7) } }, {}, 'miscalibrated', /observed/],
    ['a suspected proxy that it uses', { warnings: proxy('glucose') }, null, 'outcome-proxy', /"glucose".*--ignore.*--keep/],
    ['another outcome, whose figures are not compared', { outcome: { target: 'death' }, ...auc(0.6, 0.7), ...training(2000, 5000) }, {}, 'breaks-callers', /"death".*"stroke"/],
    ['another event value', { outcome: { positive: '0', negative: '1' } }, {}, 'breaks-callers', /"stroke" = "0"/],
    ['another period', { outcome: { period: 'one year' } }, { outcome: { period: 'five years' } }, 'breaks-callers', /period/],
    ['a field that callers do not send', fields(AGE, GLUCOSE, GENDER, number('ldl', 1, 9)), {}, 'breaks-callers', /"ldl".*"predictors"/],
    ['a level that is gone', {}, fields(AGE, GLUCOSE, category('gender', 'Female', 'Male', 'Other')), 'breaks-callers', /"Other".*"levels"/],
    ['levels that have become codes', fields(AGE, number('gender', 1, 2)), {}, 'breaks-callers', /"Female", "Male"/],
    ['a number that has become a category', fields(category('age', '1', '82', 'old')), {}, 'breaks-callers', /"kind"/],
    ['a unit that it would refuse', fields(AGE, number('glucose', 3, 15)), {}, 'breaks-callers', /3 to 15.*55 to 272/],
    ['a unit that it would accept unawares', fields(number('heat', 95, 106)), fields(number('heat', 35, 41)), 'breaks-callers', /unit/],
    ['another stated unit', fields(number('weight', 90, 300, { unit: 'lb' })), fields(number('weight', 40, 140, { unit: 'kg' })), 'breaks-callers', /"lb".*"kg"/],
    ['a code for "missing" that it would take as a value', {}, fields({ ...AGE, missingCodes: ['99'] }, GLUCOSE, GENDER), 'breaks-callers', /"99"/],
    ['an interval wholly below the served one', auc(0.77, 0.819), {}, 'clearly-worse', /0\.819.*0\.820/],
    ['a worse model whose export merely lost a column', { ...auc(0.7, 0.75), ...fields(GENDER) }, {}, 'clearly-worse', /lost/],
    ['a worse model that ignores a column which neither uses', { ...auc(0.7, 0.75), settings: { ignore: ['site'] } }, {}, 'clearly-worse', /AUC/],
    ['a doubled event rate', training(500, 5000), {}, 'different-population', /10%.*5\.0%/],
    ['a halved event rate', training(250, 10_000), {}, 'different-population', /2\.5%/],
    ['200 rows in place of 5,000', { ...training(10, 200), ...auc(0.7, 0.95) }, {}, 'smaller-cohort', /200 rows with 10 events.*5,000 rows/],
    ['fewer rows with under half the events', training(110, 3500), {}, 'smaller-cohort', /recalibrate/],
    ['an oversampled table', warning('oversampled'), null, 'oversampled', /remedy/],
    ['a table with two units', warning('unit-change'), null, 'unit-change', /remedy/],
    ['a first version whose event was assumed', warning('assumed-event'), null, 'assumed-event', /remedy/],
    ['a stated period with unequal follow-up', { ...warning('unequal-follow-up'), outcome: { period: 'ten years' } }, null, 'unequal-follow-up', /remedy/],
    ['another horizon', within(5), within(10), 'breaks-callers', /within 5 of "years".*within 10/],
    ['a horizon in another unit', within(10, 'months'), within(10), 'breaks-callers', /"months"/],
    ['a horizon that is gone', {}, within(10), 'breaks-callers', /no horizon/],
    ['the recalibration of a worse model than is served', { parent: 'z9', ...auc(0.6, 0.7) }, {}, 'clearly-worse', /AUC/],
    ['a second version, when only the first is served unasked', { settings: { promotion: 'first' } }, {}, 'manual', /Compare/],
    ['everything, when promotion is manual', { settings: { promotion: 'manual' } }, null, 'manual', /promote/],
  ])('%s', (_, next, served, code, message) => {
    expect(reasons(next, served)).toEqual([expect.objectContaining({ code, message: expect.stringMatching(message) })]);
  });

  it('with every reason at once, so that one more run is enough', () => {
    const next = { ...auc(0.5, 0.6), ...training(900, 5000), warnings: proxy('age', 'gender') };
    expect(reasons(next).map(({ code }) => code)).toEqual([
      'no-better-than-chance',
      'clearly-worse',
      'outcome-proxy',
      'outcome-proxy',
      'different-population',
    ]);
  });
});

describe('the gate lets through', () => {
  // biome-ignore format: one case a line
  it.each([
    ['a first model whose lower bound is just over 0.5', auc(0.501, 0.7), null],
    ['a wide calibration interval that touches the band', { metrics: { calibrationSlope: estimate(0.3, 0.8), observedToExpected: estimate(1.25, 2) } }, {}],
    ['a suspected proxy that is not used', { warnings: proxy('discharged_to') }, {}],
    ['a suspected proxy that the user keeps', { warnings: proxy('glucose'), settings: { keep: ['Glucose'] } }, {}],
    ['other selected columns and another threshold', { selected: ['glucose', 'gender'], threshold: 0.07 }, {}],
    ['a rare level that has grown enough to be named', fields(AGE, GLUCOSE, category('gender', 'Female', 'Male', 'Intersex')), fields(AGE, GLUCOSE, { ...category('gender', 'Female', 'Male', 'Other'), unnamed: { level: 2, hashes: [1] } })],
    ['a new rare level', fields(AGE, GLUCOSE, category('gender', 'Female', 'Male', 'Other')), {}],
    ['fewer fields, in another order', fields(GENDER, AGE), {}],
    ['other spellings of the same names and levels', { outcome: { target: 'STROKE', positive: 'Yes' }, ...fields({ ...AGE, name: 'Age' }, category('Gender', 'FEMALE', 'male')) }, {}],
    ['a range that has moved a little', fields(number('age', 0.5, 95), number('glucose', 60, 250)), {}],
    ['codes that are now read as numbers', fields(number('grade', 1, 4)), fields(category('grade', '1', '2', '3'))],
    ['numbers that are now read as codes', fields(category('grade', '1', '2', '3')), fields(number('grade', 1, 3))],
    ['an outcome that is described for the first time', { outcome: { meaning: 'a first stroke', period: 'five years' } }, {}],
    ['a lower interval that still touches the served one', auc(0.76, 0.82), {}],
    ['a worse model that ignores a column on purpose', { ...auc(0.7, 0.75), ...fields(AGE), settings: { ignore: ['GLUCOSE'] } }, {}],
    ['a worse model pinned to fewer columns', { ...auc(0.7, 0.75), ...fields(AGE), settings: { predictors: ['age'] } }, {}],
    ['half the cohort', training(125, 2500), {}],
    ['an assumed event that is the served one', warning('assumed-event'), {}],
    ['unequal follow-up where no period is stated', warning('unequal-follow-up'), null],
    ['the same horizon', within(10, 'Years'), within(10)],
    ['a recalibration of the served version on other patients', { parent: 'a1', ...training(60, 300), ...auc(0.6, 0.7) }, {}],
    ["another recalibration of the served version's parent", { parent: 'z9', ...auc(0.6, 0.7) }, { parent: 'z9' }],
    ['a first version, when only that is served unasked', { settings: { promotion: 'first' } }, null],
    ['an event rate that has less than doubled', training(4900, 50_000), {}],
    ['an event rate that has doubled within chance', training(20, 200), training(10, 200)],
  ])('%s', (_, next, served) => expect(reasons(next, served)).toEqual([]));
});

it('says what differs from the served version, and nothing else', () => {
  const next = described({
    version: 'b2',
    threshold: 0.061,
    selected: ['gender'],
    ...fields(AGE, category('gender', 'female', 'Male', 'Other')),
  });
  expect(changesFrom(described(), next).map(({ message }) => message)).toEqual([
    'Version: a1 (from "cohort.csv") before, b2 (from "cohort.csv") now.',
    'Threshold: 0.0500 before, 0.0610 now.',
    'Fields: dropped "glucose".',
    'Levels of "gender": added "Other".',
    'Selected columns: added "gender"; dropped "age".',
  ]);
});

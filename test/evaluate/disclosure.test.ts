import { describe, expect, test } from 'vitest';
import { range } from '../../shared/core/numbers.ts';
import { describePredictors } from '../../shared/evaluate/describe.ts';
import { shownCount, shownFlags } from '../../shared/evaluate/disclosure.ts';
import { assessSubgroups } from '../../shared/evaluate/subgroups.ts';
import { binormalCohort, categoryField, evaluationOf, numberField, scoredOf } from '../support/scored.ts';

const HIDDEN = { low: 0, high: 7 };

describe('counts', () => {
  test('of seven or fewer are hidden, and the rest go to the nearest five', () => {
    expect([0, 1, 7, 8, 12, 13, 248].map(shownCount)).toEqual([HIDDEN, HIDDEN, HIDDEN, 10, 10, 15, 250]);
  });

  test('give rates as they are shown, and bounds where one is hidden', () => {
    const flags = shownFlags({ truePositives: 22, falseNegatives: 3, falsePositives: 41, trueNegatives: 84 }, 150);
    expect(flags).toMatchObject({
      flagged: 0.4,
      precision: 1 / 3,
      specificity: 0.68,
      recall: { low: 20 / 27, high: 1 },
    });
  });

  test("cannot be had from a report's overall rates, where one is small", () => {
    const outcome = Array.from(range(150), (row) => Number(row < 25));
    const { metrics, figures } = evaluationOf(
      scoredOf(
        outcome,
        outcome.map((_, row) => (row >= 3 && row < 66 ? 0.3 : 0.1)),
      ),
    );
    expect(metrics.recall.value).toBe(22 / 25);
    const { recall, accuracy, f1, precision, specificity } = figures.performance.metrics;
    expect([recall, accuracy, f1, precision.value, specificity.value]).toEqual([
      undefined,
      undefined,
      undefined,
      1 / 3,
      0.68,
    ]);
  });
});

describe('the cohort table', () => {
  const outcome = Uint8Array.from(range(120), (row) => Number(row < 21));
  const column = (value) => Float64Array.from(range(120), value);
  const [age, rare, smoking, admissions] = describePredictors({
    fields: [
      numberField('age'),
      numberField('rare'),
      categoryField('smoking', ['no', 'yes']),
      numberField('admissions'),
    ],
    columns: [
      column((row) => row),
      column((row) => (row < 15 ? Number.NaN : row)),
      column((row) => Number(row === 0 || row >= 100)),
      column((row) => (row < 8 ? row : 0)),
    ],
    outcome,
    groups: range(120),
  });

  test('gives quartiles and missing values by outcome', () => {
    expect(age.withEvent.quartiles).toEqual([5, 10, 15]);
    expect(age.withoutEvent.quartiles).toEqual([45.5, 70, 94.5]);
    expect([rare.missing, rare.withEvent.missing]).toEqual([15, 15]);
  });

  test('counts the exceptions where a number mostly has one value', () => {
    expect(admissions).toMatchObject({ levels: ['0', 'not 0'], withEvent: { counts: [15, HIDDEN] } });
  });

  test('shows nothing that rests on a few patients', () => {
    expect(rare.withEvent.quartiles).toBeNull();
    expect(smoking.withEvent.counts).toEqual([20, HIDDEN]);
    expect(smoking.withoutEvent.counts).toEqual([80, 20]);
  });

  test('lists the common levels, and the rare ones as one', () => {
    const levels = [...range(42)].map((level) => `code ${level}`);
    const codes = column((row) => (row < 80 ? 40 + (row % 2) : row - 80));
    const [code] = describePredictors({
      fields: [categoryField('code', levels)],
      columns: [codes],
      outcome,
      groups: range(120),
    });
    expect(code).toMatchObject({
      levels: ['code 40', 'code 41', '(40 rarer levels)'],
      withoutEvent: { counts: [30, 30, 40] },
    });
  });
});

describe('subgroups', () => {
  const scored = binormalCohort(900, 0.2, 1);
  const column = (value) => Float64Array.from(range(900), value);
  const split = (field, values, subgroups = []) =>
    assessSubgroups(scored, { ...scored, fields: [field], columns: [values] }, { subgroups, seed: 1 })[0]?.groups;
  const labels = (groups) => groups.map(({ label }) => label);

  test.each(['age', 'Age (years)', 'AGE_AT_ADMISSION'])('%s is split into the usual bands', (name) => {
    const groups = split(
      numberField(name),
      column((row) => row % 90),
    );
    expect(labels(groups)).toEqual(['under 45', '45 to under 65', '65 to under 75', '75 and over']);
    expect(groups.map(({ rows }) => rows)).toEqual([450, 200, 100, 150]);
  });

  test('another column is used only where it is named, and then in thirds', () => {
    const dosage = column((row) => (row < 300 ? Number.NaN : row));
    expect(split(numberField('dosage'), dosage)).toBeUndefined();
    expect(labels(split(numberField('dosage'), dosage, ['Dosage']))).toEqual([
      'under 500',
      '500 to under 699',
      '699 and over',
      '(missing)',
    ]);
  });

  test('a group without events has counts and no metrics', () => {
    const [mixed, healthy] = split(
      categoryField('sex', ['f', 'm']),
      column((row) => Number(row < 100 && scored.outcome[row] === 0)),
    );
    expect(healthy).toMatchObject({ events: HIDDEN, metrics: null });
    expect(mixed.metrics.auc.value).toBeGreaterThan(0.7);
  });

  test('a lone patient is folded into the largest group', () => {
    const groups = split(
      categoryField('Gender', ['f', 'm', 'x']),
      column((row) => (row === 0 ? 2 : Number(row < 300))),
    );
    expect(groups).toMatchObject([
      { label: 'f (and a few others)', rows: 600 },
      { label: 'm', rows: 300 },
    ]);
  });

  test.each([
    [(row) => (row < 3 ? 30 : 50 + (row % 45)), ['under 65', '65 to under 75', '75 and over']],
    [(row) => (row < 3 ? 80 : row % 75), ['under 45', '45 to under 65', '65 and over']],
    [(row) => (row < 3 ? 1 : 2 + (row % 3)), ['1 or 2', '3', '4']],
  ])('a rare band joins its neighbour', (age, expected) => {
    expect(labels(split(numberField('age'), column(age)))).toEqual(expected);
  });

  test('so does a rare band of ages that are written as text', () => {
    const levels = ['45-64', '65-84', '85+', '<45'];
    const groups = split(
      categoryField('age_group', levels),
      column((row) => (row < 3 ? 2 : [0, 0, 1, 3][row % 4])),
    );
    expect(labels(groups)).toEqual(['<45', '45-64', '65-84 or 85+']);
  });

  test('rows times mean risk times observed/expected gives the rounded events, not the true ones', () => {
    const sexes = column((row) => Number(row < 302));
    const [, { rows, events, meanRisk, metrics }] = split(categoryField('sex', ['f', 'm']), sexes);
    const exact = scored.outcome.slice(0, 302).filter(Boolean).length;
    expect(events).not.toBe(exact);
    expect(Math.round(rows * meanRisk * metrics.observedToExpected.value)).toBe(events);
  });
});

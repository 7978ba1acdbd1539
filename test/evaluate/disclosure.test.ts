import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { range, sum } from '../../shared/core/numbers.ts';
import { describeCohort } from '../../shared/evaluate/describe.ts';
import { blurSmallCounts } from '../../shared/evaluate/disclosure.ts';
import { assessSubgroups } from '../../shared/evaluate/subgroups.ts';
import { chooseThresholds } from '../../shared/evaluate/thresholds.ts';
import { binormalCohort, categoryField, numberField } from '../support/scored.ts';

const HIDDEN = { low: 0, high: 4 };

describe('small counts', () => {
  test('are hidden, and subtraction does not give them back', () => {
    expect(blurSmallCounts([120, 30, 5])).toEqual([120, 30, 5]);
    for (const small of [0, 1, 4]) {
      expect(blurSmallCounts([120 - small, 30, small])).toEqual([{ low: 116, high: 120 }, 30, HIDDEN]);
    }
  });

  test('lie in their ranges', () => {
    const property = fc.property(fc.array(fc.nat(20), { minLength: 1 }), (counts) => {
      for (const [cell, shown] of blurSmallCounts(counts).entries()) {
        const { low = shown, high = shown } = shown;
        expect(low <= counts[cell] && counts[cell] <= high).toBe(true);
      }
    });
    fc.assert(property, { seed: 1 });
  });
});

test('no two thresholds enclose only a few patients', () => {
  for (const rows of [25, 80, 300]) {
    const { risk } = binormalCohort(rows, 0.3, rows);
    const edges = [0, ...chooseThresholds(risk, 10), 1];
    expect(edges.length).toBeGreaterThan(2);
    for (const [band, from] of edges.slice(0, -1).entries()) {
      const inside = risk.filter((value) => value >= from && value < edges[band + 1]).length;
      expect(inside === 0 || inside >= 10).toBe(true);
    }
  }
});

describe('the cohort table', () => {
  const outcome = Uint8Array.from(range(120), (row) => Number(row < 21));
  const column = (value) => Float64Array.from(range(120), value);
  const [age, rare, smoking, admissions] = describeCohort({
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
    expect(admissions).toMatchObject({ levels: ['0', 'not 0'], withEvent: { counts: [14, 7] } });
  });

  test('shows nothing that rests on a few patients', () => {
    expect(rare.withEvent.quartiles).toBeNull();
    expect(smoking.withEvent.counts).toEqual([{ low: 17, high: 21 }, HIDDEN]);
    expect(smoking.withoutEvent.counts).toEqual([79, 20]);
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
    expect(sum(groups.map(({ events }) => events))).toBe(sum(scored.outcome));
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
      { label: 'f (and rare values)', rows: 601 },
      { label: 'm', rows: 299 },
    ]);
  });
});

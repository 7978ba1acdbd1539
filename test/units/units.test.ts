import { describe, expect, it } from 'vitest';
import { range } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { profileOf } from '../../shared/drift/profile-cohort.ts';
import { unitChanges } from '../../shared/drift/unit-changes.ts';
import { mixedUnits } from '../../shared/units/mixed.ts';

const DRAWS = {
  bilirubin: ({ normal }) => Math.exp(1.1 * normal()),
  temperature: ({ normal }) => 37 + 0.7 * normal(),
  haemoglobin: ({ normal }) => 13.5 + 1.4 * normal(),
  glucose: ({ normal }) => 100 * Math.exp(0.3 * normal()),
  packYears: ({ normal, float }) => (float() < 0.6 ? 0 : 15 * Math.exp(0.6 * normal())),
  age: ({ float }) => 90 * float(),
  adultAge: ({ float }) => 18 + 72 * float(),
  childAge: ({ float }) => 17 * float(),
  infarct: ({ normal }) => 4000 * Math.exp(0.6 * normal()),
  troponin: (random) => (random.float() < 0.01 ? DRAWS.infarct(random) : 10 * Math.exp(0.6 * random.normal())),
};

function draw(kind, rows, seed) {
  const random = createRandom(seed, kind);
  return Float64Array.from({ length: rows }, () => DRAWS[kind](random));
}

const fieldOf = (values, name = 'x') => ({
  name,
  kind: 'number',
  seen: [Math.min(...values), Math.max(...values)],
  allowed: [null, null],
});

function modelOf(kind, { seed = 1, format = 2 } = {}) {
  const values = draw(kind, 3000, seed);
  const field = fieldOf(values);
  const { quantiles, outOfRange, ...moments } = profileOf(field, values);
  const profile = format === 1 ? moments : { ...moments, quantiles, outOfRange };
  return { fields: [field], profile: [profile], training: { rows: 3000, events: 300 } };
}

const changesIn = (model, values, keep) => unitChanges(model, { fields: model.fields, columns: [values] }, keep);

const CONVERSIONS = [
  ['bilirubin', (value) => 17.1 * value, /about 1\d times those/],
  ['temperature', (value) => 32 + 1.8 * value, /°F/],
  ['temperature', (value) => value + 273.15, /about 270 above/],
  ['haemoglobin', (value) => 0.6206 * value, /1\.6 times smaller/],
  ['glucose', (value) => value / 18, /18 times smaller/],
  ['packYears', (value) => 365 * value, /3\d0 times/],
];

describe('against a model', () => {
  it.each(CONVERSIONS)('finds and names another unit of %s', (kind, convert, words) => {
    const values = draw(kind, 1000, 2).map(convert);
    const notice = { code: 'unit-change', columns: ['x'], message: expect.stringMatching(words) };
    expect(changesIn(modelOf(kind), values)).toMatchObject([notice]);
    expect(changesIn(modelOf(kind, { format: 1 }), values)).toMatchObject([{ code: 'unit-change' }]);
    expect(changesIn(modelOf(kind), values, ['X'])).toEqual([]);
  });

  it.each(CONVERSIONS.slice(0, 5))('finds a fifth of %s in another unit', (kind, convert) => {
    const values = draw(kind, 1000, 2).map((value, row) => (row % 5 === 0 ? convert(value) : value));
    expect(changesIn(modelOf(kind), values)[0].message).toMatch(/about [12]\d% of its values/);
  });

  it('is not misled by a slip of the pen that stretched the training range', () => {
    const model = modelOf('glucose');
    model.fields[0].seen[0] = 1;
    expect(
      changesIn(
        model,
        draw('glucose', 500, 2).map((value) => value / 18),
      ),
    ).toHaveLength(1);
  });

  it('needs 50 values', () => {
    const found = (count) =>
      changesIn(
        modelOf('glucose'),
        draw('glucose', count, 2).map((value) => value / 18),
      ).length;
    expect([found(49), found(50)]).toEqual([0, 1]);
  });

  const extreme = (kind, seed, from, to) => draw(kind, 4000, seed).sort().slice(from, to);
  it.each([
    ['the oldest fifth', 'age', (seed) => extreme('age', seed, 3200)],
    ['children', 'age', (seed) => draw('childAge', 300, seed)],
    ['children, whom training lacked', 'adultAge', (seed) => draw('childAge', 300, seed)],
    ['the most jaundiced', 'bilirubin', (seed) => extreme('bilirubin', seed, 3800)],
    ['the most anaemic', 'haemoglobin', (seed) => extreme('haemoglobin', seed, 0, 200)],
    ['a fever in everyone', 'temperature', (seed) => draw('temperature', 300, seed).map((value) => value + 2.5)],
    ['only infarcts', 'troponin', (seed) => draw('infarct', 300, seed)],
  ])('passes %s', (_, kind, subset) => {
    const seeds = [1, 2, 3, 4, 5, 6, 7, 8];
    expect(seeds.flatMap((seed) => changesIn(modelOf(kind, { seed }), subset(100 + seed)))).toEqual([]);
  });
});

describe('within one table', () => {
  const ROWS = 1000;
  function mixedIn(columns, isEvent = (row) => row % 7 === 0, kept = []) {
    const fields = columns.map((values, index) => fieldOf(values, `x${index}`));
    const outcome = Uint8Array.from(columns[0], (_, row) => Number(isEvent(row)));
    return mixedUnits({ fields, columns, outcome, groups: range(ROWS) }, kept).flatMap((notice) => notice.columns);
  }
  const partly = (kind, convert, isNew) =>
    draw(kind, ROWS, 1).map((value, row) => (isNew(row) ? convert(value) : value));
  const lastFifth = (row) => row >= 0.8 * ROWS;
  const everyFifth = (row) => row % 5 === 0;

  it.each(CONVERSIONS)('finds the last fifth of %s in another unit', (kind, convert) => {
    expect(mixedIn([partly(kind, convert, lastFifth)])).toEqual(['x0']);
  });

  it('finds scattered rows, in two columns at once, unless they are kept', () => {
    const columns = [1, 4].map((at) => partly(CONVERSIONS[at][0], CONVERSIONS[at][1], everyFifth));
    expect(mixedIn(columns)).toEqual(['x0', 'x1']);
    expect(mixedIn(columns, undefined, ['x0'])).toEqual(['x1']);
  });

  it('finds a run of rows in a table that is sorted by outcome', () => {
    expect(mixedIn([partly('glucose', (value) => value / 18, lastFifth)], (row) => row < 100)).toEqual(['x0']);
  });

  it('passes every plain column, sorted or not', () => {
    const columns = Object.keys(DRAWS).map((kind) => draw(kind, ROWS, 3));
    expect(mixedIn([...columns, ...columns.map((values) => values.toSorted())])).toEqual([]);
  });

  it('passes a quantity with both signs', () => {
    const centred = partly(
      'glucose',
      (value) => value / 18,
      (row) => row % 3 === 0,
    ).map((value, row) => (row % 2 ? value : -value));
    expect(mixedIn([centred])).toEqual([]);
  });

  it('passes a cluster that goes with the outcome, or with another column', () => {
    const raised = (isNew) => partly('glucose', (value) => 20 * value, isNew);
    expect(mixedIn([raised(everyFifth)], (row) => row % 10 === 0 || row % 31 === 0)).toEqual([]);
    expect(mixedIn([raised(lastFifth)], lastFifth)).toEqual([]);
    const sex = Float64Array.from({ length: ROWS }, (_, row) => Number(everyFifth(row)));
    expect(mixedIn([raised(everyFifth), sex])).toEqual([]);
  });
});

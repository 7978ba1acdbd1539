import { describe, expect, test } from 'vitest';
import { fromBytes, toBytes } from '../../shared/core/bytes.ts';
import { range, take } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { takeFingerprints } from '../../shared/validation/fingerprints.ts';
import { findOverlap } from '../../shared/validation/overlap.ts';

/** Each column has that many values. They lean on one hidden trait, as a patient's measurements do. */
function population(rows, valueCounts, seed = 1) {
  const random = createRandom(seed, 'population');
  const traits = Float64Array.from(range(rows), random.float);
  return valueCounts.map((count) => traits.map((trait) => Math.floor((count * (trait + random.float())) / 2)));
}

function between(columns, from, to) {
  return { columns: columns.map((column) => column.slice(from, to)), groups: range(to - from) };
}

const overlap = (training, here) => findOverlap(fromBytes(toBytes(takeFingerprints(training))), here);
const FINE = [2, 80, 2, 4, 9000, 300, 100];

describe('overlap with the training table', () => {
  const patients = population(4000, FINE);
  const training = between(patients, 0, 2000);

  test('names exactly the shared rows', () => {
    expect(overlap(training, between(patients, 1985, 4000))).toEqual(range(15));
    expect(overlap(training, training)).toEqual(range(2000));
  });

  test('finds a few shared patients in a small cohort', () => {
    expect(overlap(training, between(patients, 1996, 2050))).toEqual(range(4));
  });

  test('finds none in the other half', () => {
    expect(overlap(training, between(patients, 2000, 4000))).toHaveLength(0);
  });

  test.each([
    ['the cohort', [5], false],
    ['the cohort, in two columns', [3, 5], false],
    ['the training table', [5], true],
  ])('recognises patients whose gaps were filled in %s', (_, gappy, filledInTraining) => {
    const withGaps = (fill) =>
      patients.map((column, index) =>
        column.map((value, row) => (gappy.includes(index) && row % 3 === 0 ? fill : value)),
      );
    const [before, after] = filledInTraining ? [1.5, Number.NaN] : [Number.NaN, 1.5];
    const found = overlap(between(withGaps(before), 0, 2000), between(withGaps(after), 1700, 4000));
    // Without the filled columns, a patient now and then looks like a stranger, and is not counted.
    expect(found.filter((row) => row < 300).length).toBeGreaterThan(295);
    expect(found.length).toBeLessThan(305);
  });

  test("takes all of a patient's rows when one of them matches", () => {
    const here = between(patients, 1900, 2100);
    here.groups[150] = here.groups[0];
    expect([...overlap(training, here)]).toEqual([...range(100), 150]);
  });

  test('is not hidden by copied rows', () => {
    const rows = range(900).map((row) => row % 300);
    const copied = { columns: patients.map((column) => take(column, rows)), groups: rows };
    expect(overlap(copied, between(patients, 200, 500))).toEqual(range(100));
  });

  test.each([[[2, 2, 3]], [[2, 80, 2, 4]], [[2, 80, 2, 4, 30]], [[2, 80, 4, 30, 100]]])(
    'takes chance matches for what they are, with columns of %j values',
    (valueCounts) => {
      for (let seed = 0; seed < 10; seed++) {
        const coarse = population(2000, valueCounts, seed);
        const cut = seed % 2 ? 1000 : 1700;
        expect(overlap(between(coarse, 0, cut), between(coarse, cut, 2000)) ?? []).toHaveLength(0);
      }
    },
  );

  test('sees through chance matches where patients really are shared', () => {
    const coarse = population(2000, [2, 80, 2, 4, 30]);
    expect(overlap(between(coarse, 0, 1000), between(coarse, 700, 1700)).slice(0, 300)).toEqual(range(300));
  });

  test('says that it cannot tell on a table of a few flags', () => {
    const flags = population(2000, [2, 2, 3]);
    expect(overlap(between(flags, 0, 1000), between(flags, 1000, 2000))).toBeUndefined();
  });

  test('two sets of fingerprints of one table cannot be joined', () => {
    const [first, second] = [0, 1].map(() => takeFingerprints(training).views[0].prints);
    expect(new Set([...first, ...second]).size).toBe(4000);
  });
});

describe('overlap by identifier', () => {
  const STRANGERS = population(1000, FINE, 7);
  const numbered = (columns, first, serialIdentifiers) => ({
    ...between(columns, 0, 1000),
    identifiers: Float64Array.from(range(1000), (row) => (row % 100 === 99 ? Number.NaN : first + row)),
    serialIdentifiers,
  });
  const training = population(1000, FINE);
  const laterVisits = [training[0], ...STRANGERS.slice(1)];

  test('counts whatever the values are, but never for a blank', () => {
    const expected = range(400).filter((row) => row % 100 !== 99);
    expect(overlap(numbered(training, 0), numbered(STRANGERS, 600))).toEqual(expected);
  });

  test('counts serial numbers only where the patients are more alike than strangers', () => {
    expect(overlap(numbered(training, 0, true), numbered(laterVisits, 0, true))).toHaveLength(990);
    expect(overlap(numbered(training, 0, true), numbered(STRANGERS, 0, true))).toHaveLength(0);
  });
});

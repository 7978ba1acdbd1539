import { describe, expect, test } from 'vitest';
import { range } from '../../shared/core/numbers.ts';
import { profileOf } from '../../shared/drift/profile-cohort.ts';
import { describeShift } from '../../shared/drift/shift.ts';
import { describeEffects } from '../../shared/evaluate/effects.ts';
import { categoryField, numberField } from '../support/scored.ts';

const column = (value, rows = 1000) => Float64Array.from(range(rows), value);

/** Scores a row of raw values with a formula, and counts the rows that it is given. */
function scorerOf(width, formula) {
  const scorer = {
    scoredRows: 0,
    featuresOfField: [...range(width)].map((field) => [field]),
    prepare: (columns) => ({
      rows: columns[0].length,
      width,
      values: Float32Array.from(
        range(columns[0].length * width),
        (cell) => columns[cell % width][Math.floor(cell / width)],
      ),
    }),
    risksOfFeatures({ rows, values }) {
      scorer.scoredRows += rows;
      return column((row) => formula(values.subarray(row * width)), rows);
    },
  };
  return scorer;
}

describe('effects', () => {
  const fields = [numberField('unused'), categoryField('smoker', ['no', 'yes', 'rare']), numberField('age')];
  const columns = [column((row) => row % 7), column((row) => (row === 0 ? 2 : row % 2)), column((row) => row / 10)];
  const scorer = scorerOf(3, ([, smoker, age]) => 0.1 * smoker + 0.004 * age);
  const [age, smoker, unused] = describeEffects(scorer, fields, columns, columns[2]);

  test('importance is the mean absolute movement of the risk', () => {
    expect([age.name, smoker.name, unused.name]).toEqual(['age', 'smoker', 'unused']);
    expect(age.importance).toBeCloseTo(0.004 * 25, 2);
    expect(smoker.importance).toBeCloseTo(0.05, 4);
    expect(unused.importance).toBe(0);
  });

  test('a curve has the slope of the formula, and stays clear of extreme and rare patients', () => {
    const [first, last] = [age.points[0], age.points.at(-1)];
    expect((last.risk - first.risk) / (last.value - first.value)).toBeCloseTo(0.004, 6);
    expect([first.value, last.value]).toEqual([0.999, 98.9]);
    expect(smoker.points.map(({ value }) => value)).toEqual(['no', 'yes']);
  });

  test('200 columns are covered by 15,000 scored rows', () => {
    const wide = scorerOf(200, (row) => row[137] / 2000);
    const names = [...range(200)].map((index) => numberField(`x${index}`));
    const values = names.map(() => column((row) => row));
    expect(describeEffects(wide, names, values, values[0])[0].name).toBe('x137');
    expect(wide.scoredRows).toBeLessThanOrEqual(15_000);
  });
});

describe('differences from training', () => {
  const shiftOf = (field, training, here) => describeShift([field], [profileOf(field, training)], [here])[0];

  test('a number is compared in standard deviations', () => {
    const training = column((row) => (row % 2 ? 70 : 90));
    const here = column((row) => (row < 200 ? Number.NaN : row % 2 ? 85 : 105));
    expect(shiftOf(numberField('weight'), training, here)).toMatchObject({
      training: { mean: 80, deviation: 10, missing: 0 },
      here: { mean: 95, missing: 0.2 },
      difference: 1.5,
      outsideRange: 0.4,
    });
  });

  test('a category is compared by its shares', () => {
    const [training, here] = [200, 500].map((smokers) => column((row) => Number(row < smokers)));
    const { difference } = shiftOf(categoryField('smoker', ['no', 'yes']), training, here);
    expect(difference).toBeCloseTo(0.3 / Math.sqrt((0.16 + 0.25) / 2), 10);
  });

  test('a column that is blank throughout has no difference', () => {
    const shift = shiftOf(
      numberField('weight'),
      column(Number),
      column(() => Number.NaN),
    );
    expect(shift).toMatchObject({ here: { missing: 1 }, difference: null });
  });

  test('a wild value does not move the profile', () => {
    expect(
      profileOf(
        numberField('age'),
        column((row) => (row === 0 ? 1e6 : 50)),
      ).mean,
    ).toBe(50);
  });
});

import { describe, expect, test } from 'vitest';
import { viewOf } from '../../shared/core/dataset.ts';
import { auc } from '../../shared/core/metrics.ts';
import { mean, standardDeviation } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { allDraws, eachDraw } from '../../shared/ensemble/draws.ts';
import { FULL_FOREST } from '../../shared/learners/forest.ts';
import { binView } from '../../shared/learners/trees/bins.ts';
import { probeForest } from '../../shared/learners/trees/grow-forest.ts';
import { prepareRows } from '../../shared/prepare/preparation.ts';
import { prepare } from '../../shared/prepare/prepare.ts';
import { cohortOf, correlation, rowsOf } from '../support/tables.ts';

const ROWS = 2000;
const OPTIONS = { impute: 'model', useMissingness: false, seed: 1 };
const random = createRandom(1);
const column = (draw) => Array.from({ length: ROWS }, (_, row) => draw(row));
const height = column(random.normal);
const weight = column((row) => Math.round(70 + 10 * height[row] + 5 * random.normal()));
const build = column((row) => Math.max(0, Math.min(2, Math.round(1 + height[row] + 0.3 * random.normal()))));
const isGap = column((row) => +(row % 4 === 0));
const withGaps = (values) => values.map((value, row) => (isGap[row] ? Number.NaN : value));
const cohort = cohortOf(
  {
    height,
    weight: withGaps(weight),
    build: { levels: ['s', 'm', 'l'], values: withGaps(build) },
    noise: column(random.normal),
  },
  column(() => random.int(2)),
);
const inGaps = (values) => values.filter((_, row) => isGap[row]);

describe('imputation', () => {
  const noise = cohort.columns[3];
  const { preparation, data } = prepare(cohort, OPTIONS);
  const guesses = inGaps(rowsOf(data.expected));

  test('neighbours recover a number about as well as the true relation does', () => {
    expect(
      correlation(
        guesses.map((row) => row[1]),
        inGaps(weight),
      ),
    ).toBeGreaterThan(correlation(inGaps(height), inGaps(weight)) - 0.03);
  });

  test('a forest recovers a category', () => {
    const { feature, slots } = preparation.encodings[2];
    expect(mean(inGaps(build).map((level, row) => +(guesses[row][feature + slots[level]] > 0.5)))).toBeGreaterThan(
      0.75,
    );
  });

  test('mean imputation fills in the mean, and the commonest level', () => {
    const rows = rowsOf(prepare(cohort, { ...OPTIONS, impute: 'mean' }).data.expected);
    const measured = mean(rows.filter((_, row) => !isGap[row]).map((row) => row[1]));
    for (const row of inGaps(rows)) expect(row[1]).toBeCloseTo(measured, 5);
    const medium = rows.find((_, row) => !isGap[row] && build[row] === 1);
    for (const row of inGaps(rows)) expect(row.slice(2, 5)).toEqual(medium.slice(2, 5));
  });

  test('training rows are seen as a served model would see them', () => {
    expect(prepareRows(preparation, cohort.columns)).toEqual(data.expected);
  });

  test('does not depend on the outcome', () => {
    const other = prepare({ ...cohort, outcome: Uint8Array.from(isGap) }, OPTIONS);
    expect([other.preparation, other.data.x]).toEqual([preparation, data.x]);
  });

  test.each(['model', 'mean'])('with %s, a forest cannot tell which value was filled in', (impute) => {
    const one = cohortOf({ weight: withGaps(weight), noise, ...(impute === 'model' && { height }) }, isGap);
    const { data: filled } = prepare(one, { ...OPTIONS, impute });
    const detection = (x) =>
      auc(
        isGap,
        probeForest(binView(viewOf({ ...filled, x })), { ...FULL_FOREST, minLeaf: 10 }, createRandom(1)).outOfBag,
      );
    expect(detection(filled.x)).toBeLessThan(0.56);
    expect(detection(filled.expected)).toBeGreaterThan(0.8);
  });

  test('four draws of a gap average away more noise than eight independent ones would', () => {
    const draws = [1, 2].map((seed) => eachDraw(prepare(cohort, { ...OPTIONS, seed }, undefined, 4).data));
    const weightsOf = ({ x }) => inGaps(rowsOf(x)).map((row) => row[1]);
    const noiseOf = (count) => {
      const [first, second] = draws.map((own) => own.slice(0, count).map(weightsOf));
      return standardDeviation(first[0].map((_, gap) => mean(first.map((own, at) => own[gap] - second[at][gap]))));
    };
    expect(noiseOf(4)).toBeLessThan(noiseOf(1) / Math.sqrt(8));
  });

  test("a patient's draws share that patient's weight, and only patients with gaps are repeated", () => {
    const target = { outcome: cohort.outcome, weight: Float64Array.from(column((row) => 1 + (row % 3))) };
    const all = allDraws(prepare(cohort, OPTIONS, target, 4).data);
    const [copies, weights] = [column(() => 0), column(() => 0)];
    for (const [row, patient] of all.groups.entries()) {
      copies[patient]++;
      weights[patient] += all.weight[row];
      expect([all.outcome[row], all.x.values[row * all.x.width]]).toEqual([
        cohort.outcome[patient],
        data.x.values[patient * data.x.width],
      ]);
    }
    expect(copies).toEqual(isGap.map((gap) => (gap ? 4 : 1)));
    expect(weights).toEqual([...target.weight]);
  });

  test('absence is a feature only on request', () => {
    const { preparation: opted, data: marked } = prepare(cohort, { ...OPTIONS, useMissingness: true });
    expect(preparation.encodings.map(({ absence }) => absence)).toEqual([null, null, null, null]);
    expect(rowsOf(marked.x).map((row) => row[opted.encodings[1].absence])).toEqual(isGap);
  });

  test('a column with no value in the training rows still gives finite features', () => {
    const empty = column(() => Number.NaN);
    const blank = prepare(
      cohortOf({ height, a: empty, b: { levels: ['x', 'y', 'z'], values: empty } }, isGap),
      OPTIONS,
    );
    expect(
      [...blank.data.x.values, ...prepareRows(blank.preparation, [[0], [5], [2]]).values].every(Number.isFinite),
    ).toBe(true);
  });
});

test.each(['model', 'mean'])('with %s, a flag that holds a few odd fractions is filled with 0 or 1', (impute) => {
  const odd = createRandom(2);
  const flag = column((row) => (row % 50 === 1 ? odd.float() : +(height[row] > 0.4)));
  const { preparation } = prepare(cohortOf({ height, flag }, isGap), { ...OPTIONS, impute });
  const flagsOf = (values) => rowsOf(prepareRows(preparation, [height, values])).map((row) => row[1]);
  const usual = new Set(flagsOf(column((row) => row % 2)));
  expect(flagsOf(column(() => Number.NaN)).every((filled) => usual.has(filled))).toBe(true);
});

test('a wild value keeps its rank and does not crush the scale', () => {
  const { x } = prepare(cohortOf({ weight: weight.with(0, 1e9) }, isGap), OPTIONS).data;
  expect(standardDeviation(x.values.subarray(1))).toBeCloseTo(1, 1);
  expect(x.values[0]).toBeGreaterThan(Math.max(...x.values.subarray(1)));
  expect(x.values[0]).toBeLessThan(30);
});

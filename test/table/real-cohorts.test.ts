import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createRandom, shuffle } from '../../shared/core/random.ts';
import { readPatients } from '../../shared/table/read-patients.ts';
import { noRealCohorts, realCohort } from '../support/cohorts.ts';
import { doubted, fieldOf, groupCount, read, reasonFor, sourceOf, warning } from './support.ts';

const textOf = (file) => readFileSync(realCohort(file), 'utf8');

describe.skipIf(noRealCohorts)('real cohorts', () => {
  it("stroke: BMI's gaps are informative, and no column is doubted", async () => {
    const result = await read(textOf('stroke-spd.csv'));
    expect(result.data).toMatchObject({ rows: 5110, events: 249, excluded: [{ name: 'id', reason: 'identifier' }] });
    expect(result.warnings).toMatchObject([
      { code: 'informative-missingness', columns: expect.arrayContaining(['bmi']) },
    ]);
  });

  it('heart: the 723 copies are found', async () => {
    const result = await read(textOf('heart-duplicated.csv'), { target: 'target' });
    expect([groupCount(result), warning(result, 'oversampled')]).toEqual([302, undefined]);
    expect(warning(result, 'duplicate-rows').message).toMatch(/^723 rows/);
  });

  it('thyroid: TSH is named but stays, the empty column goes, and an age of 455 is wild', async () => {
    const result = await read(textOf('hypothyroid.csv'), { target: 'binaryClass' });
    expect([doubted(result), reasonFor(result, 'TSH'), reasonFor(result, 'TBG')]).toEqual([
      ['TSH'],
      undefined,
      'empty',
    ]);
    expect(fieldOf(result, 'Age').seen[1]).toBeLessThan(100);
  });

  it('infarction: a unique laboratory value is no identifier, and imputed fractions are no oversampling', async () => {
    const result = await read(textOf('infarction-wide.csv'), { target: 'LET_IS' });
    expect([reasonFor(result, 'KFK_BLOOD'), warning(result, 'oversampled')]).toEqual([undefined, undefined]);
  });

  it.each([
    ['stroke-spd.csv', 'stroke'],
    ['stroke-bsd.csv', 'stroke'],
    ['stroke-43k.csv', 'stroke'],
    ['hypothyroid.csv', 'binaryClass'],
    ['infarction-wide.csv', 'LET_IS'],
    ['heart-duplicated.csv', 'target'],
  ])('fields from half of %s refuse under 0.5 percent of the other half', async (file, target) => {
    const [header, ...lines] = textOf(file).trimEnd().split('\n');
    shuffle(lines, createRandom(1));
    const half = (side) => [header, ...lines.filter((_, at) => at % 2 === side)].join('\n');
    const { fields } = (await read(half(0), { target })).cohort;
    let refused = 0;
    for await (const rows of (await readPatients(sourceOf(half(1)), { fields, identifier: null })).batches) {
      refused += rows.filter((row) => row.faults.length > 0).length;
    }
    expect(refused / (lines.length / 2)).toBeLessThan(0.005);
  });
});

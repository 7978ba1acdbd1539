import { Readable } from 'node:stream';
import { describe, expect, it } from 'vitest';
import { createRandom } from '../../shared/core/random.ts';
import { readCohort } from '../../shared/table/read-cohort.ts';
import { readingSettings } from '../../shared/table/settings.ts';
import { doubted, read, refusal, textOf } from '../table/support.ts';

/** A header and a line repeated, which counts how many of those lines each reading took. */
function repeated(header, line, count) {
  const taken = [];
  function* chunks(reading) {
    yield `${header}\n`;
    while (taken[reading] < count) {
      const lines = Math.min(1000, count - taken[reading]);
      taken[reading] += lines;
      yield `${line}\n`.repeat(lines);
    }
  }
  return { name: 'large.csv', taken, open: () => Readable.from(chunks(taken.push(0) - 1)) };
}

describe('tables at the real limits', () => {
  it.each([
    ['one row too many', '61,30,120,80,1,0', 2_000_001, /2,000,000 rows/],
    ['too many bytes', `61,30,120,80,${'x'.repeat(2000)},0`, 600_000, /1 GiB/],
  ])('with %s are refused before the bulk is held', async (_, line, count, limit) => {
    const source = repeated('age,bmi,high,low,note,stroke', line, count);
    expect(await refusal(readCohort(source, readingSettings.parse({})))).toMatch(limit);
    expect(source.taken[0]).toBeLessThan(count / 5);
  });

  it('with 2,000 columns of noise are read, and none is taken for a leak or a patient', async () => {
    const random = createRandom(1);
    const names = Array.from({ length: 1999 }, (_, gene) => `gene_${gene}`);
    const rows = Array.from({ length: 500 }, (_, row) => [
      ...names.map(() => String(random.int(400))),
      String(Number(row % 5 === 0)),
    ]);
    const result = await read(textOf([[...names, 'stroke'], ...rows]));
    expect([result.data.predictors.length, result.data.group, doubted(result)]).toEqual([1999, null, []]);
    expect(await refusal(read(textOf([[...names, 'stroke', 'more'], ...rows.map((row) => [...row, '1'])])))).toMatch(
      /2,001 columns/,
    );
  });
});

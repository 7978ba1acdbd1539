import { describe, expect, it } from 'vitest';
import { createPatientReader } from '../../shared/table/patient.ts';
import { levelHash } from '../../shared/table/values.ts';
import { invented, patientsFor } from './invented.ts';
import { columnOf, csvOf, fieldOf, gridOf, read, reasonFor, refusal, textOf, warning } from './support.ts';

const withX = (make, rows = 400) => invented((row, random) => ({ x: make(row, random) }), rows);
const stored = ({ cohort, data, warnings }) => JSON.stringify([cohort.fields, cohort.strata?.fields, data, warnings]);
const readX = ({ cohort }, x) => createPatientReader(cohort.fields)({ ...invented(undefined, 1)[0], x });
const habit = (row) => ['never', 'former', 'current'][row % 3];

describe('private text', () => {
  it.each([
    ['one filler', (row) => (row % 10 ? 'none' : `SECRET note ${row}`)],
    ['one filler and three notes', (row) => (row > 2 ? 'none' : `SECRET${row}`)],
    ['two fillers', (row) => (row % 10 ? ['none', 'ok'][row % 2] : `SECRET note ${row}`)],
    ['blanks', (row) => (row > 1 ? '' : `SECRET ${row}`)],
  ])('among %s is no category', async (_, make) => {
    const result = await read(withX(make));
    expect(reasonFor(result, 'x')).toBe('free text');
    expect(stored(result)).not.toContain('SECRET');
  });

  it.each([{ keep: ['x'] }, { ignore: ['x'], subgroups: ['x'] }])('is not stored under %j either', async (settings) => {
    expect(
      stored(
        await read(
          withX((row) => (row % 10 ? 'none' : `SECRET ${row}`)),
          settings,
        ),
      ),
    ).not.toContain('SECRET');
  });

  it.each([
    ['level', habit],
    ['tick', () => ''],
  ])("does not become a %s by being on all of one patient's rows", async (_, usual) => {
    const table = invented((row) => ({ id: Math.floor(row / 8), x: row < 8 ? 'SECRET' : usual(row) }), 1600);
    expect(stored(await read(table, { group: 'id' }))).not.toContain('SECRET');
  });

  it('in a real category shares one level, which callers reach by the same text', async () => {
    const rare = ['SECRET Mrs Ames', 'pipe', 'quit after SECRET', 'quit after SECRET', 'vapes', 'vapes'];
    const result = await read(withX((row) => rare[row] ?? habit(row)));
    expect(fieldOf(result, 'x').levels).toEqual(['current', 'former', 'never', 'vapes', 'Other']);
    expect(columnOf(result, 'x').slice(0, 6)).toEqual([4, 4, 4, 4, 3, 3]);
    expect(['PIPE', 'other'].map((x) => readX(result, x).values[3])).toEqual([4, 4]);
    const { faults } = readX(result, 'nevr');
    expect(faults).toHaveLength(1);
    expect(stored(result) + faults[0].message).not.toMatch(/SECRET|pipe/);
  });

  it('has the hash that stored models know it by', () => {
    expect(levelHash('NEVER_WORKED')).toBe(8692542);
  });

  it('in the first row of a file without a header is in no refusal', async () => {
    const details = (row) => ({
      name: `SECRET ${row}`,
      mail: `SECRET${row}@example.org`,
      street: `${row} SECRET Road`,
    });
    const wide = invented().map((patient, row) => ({
      ...details(row),
      born: `19${30 + (row % 60)}-01-10`,
      pulse: patient.pulse,
    }));
    const model = await read(invented());
    for (const records of [wide, wide.slice(0, 1), invented().map((_, row) => details(row))]) {
      const headerless = textOf(gridOf(records).slice(1));
      expect(await refusal(patientsFor(model, headerless))).not.toContain('SECRET');
      expect(await refusal(read(headerless))).not.toContain('SECRET');
    }
  });
});

describe('a category', () => {
  it('may have 2,000 levels, and no more', async () => {
    const codes = (count) => withX((row) => `I${row % count}.9`, 5 * count);
    expect(fieldOf(await read(codes(2000)), 'x').levels).toHaveLength(2000);
    expect(reasonFor(await read(codes(2001)), 'x')).toBe('too many levels');
  });

  it('with a long tail takes a new level as a rare one, and says so', async () => {
    const result = await read(withX((row) => `I${row < 40 ? 20 + row : row % 10}`));
    expect(readX(result, 'I99')).toMatchObject({ faults: [], warnings: [expect.stringMatching(/rare or new/)] });
    expect(readX(result, 'I99').values[3]).toBe(columnOf(result, 'x')[0]);
  });
});

describe('a stored range', () => {
  it("holds every value, and ends on no patient's", async () => {
    const result = await read(withX((_, random) => Math.round(1000 * Math.exp(random.normal())) / 10));
    for (const name of ['x', 'pulse', 'age']) {
      const [{ seen }, values] = [fieldOf(result, name), columnOf(result, name)];
      const [low, high] = [Math.min(...values), Math.max(...values)];
      expect([seen[0] < low, seen[1] > high]).toEqual([true, true]);
      expect(seen[1] - seen[0]).toBeLessThan(1.11 * (high - low));
    }
  });

  it.each([
    [2000, 16],
    [400, 3],
  ])('of %i patients holds the %i with an infarct', async (rows, infarcts) => {
    const troponin = (row, random) =>
      Math.round((row < infarcts ? 20_000 : 100) * Math.exp(0.6 * random.normal())) / 10;
    const table = withX(troponin, rows);
    const result = await read(table);
    expect(columnOf(result, 'x')).toEqual(table.map(({ x }) => x));
    expect(warning(result, 'wild-values')).toBeUndefined();
    expect((await patientsFor(result, csvOf(withX(() => 3000, 1)))).rows[0].faults).toEqual([]);
  });
});

import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { tableLimits } from '../../shared/table/limits.ts';
import { csvOf, patients, read, refusal, warning, withColumns } from './support.ts';

const text = csvOf(patients);
const events = patients.filter((patient) => patient.stroke).length;
const editLines = (change, content = text) =>
  content
    .split('\n')
    .map((line, at) => change(line, at + 1))
    .join('\n');
const outcomes = (no, yes) => withColumns(({ stroke }) => ({ stroke: stroke ? yes : no }));

describe('rows', () => {
  it('of the wrong length are left out and reported by line', async () => {
    const result = await read(editLines((line, at) => (at === 7 ? `${line},x` : at === 90 ? 'a,b' : line)));
    expect(result.data.rows).toBe(598);
    expect(warning(result, 'ragged-rows').message).toMatch(/lines 7, 90; line 7 has 13 cells where the header has 12/);
  });

  it('keep their line numbers after a title, empty lines and a cell of two lines', async () => {
    const edited = editLines((line, at) =>
      at === 3 ? line.replace(/Urban|Rural/, '"$&\n\n"') : at === 7 ? 'a,b' : line,
    );
    expect(warning(await read(`Title\n\n${edited}`), 'ragged-rows').message).toMatch(/\(line 11;/);
  });

  it('start below a note that holds a number, in a narrow table', async () => {
    const narrow = csvOf(patients.map(({ age, bmi, stroke }) => ({ age, bmi, stroke })));
    expect(await read(`Rows,600\n${narrow}`)).toEqual(await read(narrow));
  });

  it('are not swallowed by a quote that is never closed', async () => {
    const result = await read(editLines((line, at) => (at === 5 || at === 50 ? `"${line}` : line)));
    expect(result.data.rows).toBe(600);
  });

  it('are not shifted into the column of a trailing separator', async () => {
    const result = await read(editLines((line, at) => (at === 7 ? `x,${line},` : line && `${line},`)));
    expect(warning(result, 'ragged-rows').message).toMatch(/line 7/);
  });

  it('with unquoted decimal commas are refused, and not taken for row names', async () => {
    const rows = patients.map(
      ({ id, age, avg_glucose_level, stroke }) =>
        `${id},${Math.ceil(age)},${avg_glucose_level.toFixed(2).replace('.', ',')},${stroke}`,
    );
    expect(await refusal(read(['id,age,glucose,stroke', ...rows].join('\n')))).toMatch(
      /600 rows have the wrong number/,
    );
  });

  it.each([
    ['', /empty/],
    [text.slice(text.indexOf('\n') + 1), /no header/],
    ['1,2,0\n3,4,1\n', /no header/],
    ['age,stroke\n', /no rows/],
    [text.replaceAll(',', ' '), /Only one column/],
    [text.replace('gender', 'AGE'), /Two different columns are named/],
    [gzipSync(text).subarray(0, 3000), /cut short/],
  ])('are refused with a cause, case %#', async (content, cause) => {
    expect(await refusal(read(content))).toMatch(cause);
  });
});

describe('the outcome', () => {
  it('is never taken for a non-event where it is blank', async () => {
    const result = await read(withColumns(({ stroke }, row) => ({ stroke: ['', 'N/A', 'unknown'][row] ?? stroke })));
    expect([...result.cohort.outcome]).toEqual(patients.slice(3).map((patient) => patient.stroke));
    expect(warning(result, 'missing-outcome').message).toMatch(/^3 rows.*lines 2, 3, 4/);
    expect(await refusal(read(outcomes('', 1)))).toMatch(/only one value/);
  });

  it('with a third value is refused, with the values', async () => {
    const table = withColumns(({ stroke }, row) => ({ stroke: row === 4 ? 9 : stroke }));
    expect(await refusal(read(table))).toMatch(/3 values: "0" \(\d+ rows\), "1" \(\d+ rows\), "9" \(line 6\)/);
    expect((await read(table, { columns: { stroke: { missing: [9] } } })).data.rows).toBe(599);
  });

  it('that is a measurement is refused without its values', async () => {
    expect(await refusal(read(patients, { target: 'id' }))).not.toContain('synthetic');
  });

  it.each([
    ['no', 'YES', {}, 'YES'],
    ['stroke', 'no stroke', {}, 'stroke'],
    ['positive', 'negative', {}, 'positive'],
    ['well', 'ill', {}, 'ill'],
    ['well', 'ill', { positive: 'WELL' }, 'well'],
    [1, 2, { positive: 2 }, '2'],
    ['No', 'Yes', { positive: true }, 'Yes'],
  ])('of %s and %s, with %o, has the event %s', async (no, yes, settings, positive) => {
    const { data } = await read(outcomes(no, yes), settings);
    expect([data.positive, data.events]).toEqual([positive, positive === String(yes) ? events : 600 - events]);
  });

  it('needs --positive for codes such as 1 and 2, and one of its own values there', async () => {
    expect(await refusal(read(outcomes(1, 2)))).toMatch(/--positive/);
    expect(await refusal(read(patients, { positive: 'dead' }))).toMatch(/not "dead"/);
  });

  it('when absent gives a list of the two-valued columns', async () => {
    expect(await refusal(read(text.replace('stroke', 'event')))).toMatch(/--target.*"hypertension".*"event"/);
  });

  it('needs 10 patients with the event, however often they repeat', async () => {
    const first = (count) => withColumns((_, row) => ({ stroke: Number(row < count) }));
    expect((await read(first(10))).data.events).toBe(10);
    expect(await refusal(read(first(9)))).toMatch(/9 patients with the event/);
    expect(await refusal(read([...first(9), ...first(9)]))).toMatch(/9 patients with the event.*once/);
  });
});

describe('limits', () => {
  const within = (limits) => ({ ...tableLimits(), ...limits });

  it.each([
    [{ rows: 599 }, /599 rows/],
    [{ columns: 11 }, /limit is 11 columns/],
    [{ cells: 7199 }, /7,199 cells/],
    [{ bytes: 2 ** 15 }, /after decompression/],
  ])('refuse a table past %o, compressed or not', async (limits, message) => {
    for (const content of [text, gzipSync(text)])
      expect(await refusal(read(content, {}, within(limits)))).toMatch(message);
  });

  it('let a table at them through', async () => {
    expect((await read(text, {}, within({ rows: 600, columns: 12, cells: 7200, bytes: text.length }))).data.rows).toBe(
      600,
    );
  });

  it('stop a file of empty lines, and one without line ends', async () => {
    expect(await refusal(read(text + '\n'.repeat(5000), {}, within({ rows: 1000 })))).toMatch(/4,000 lines/);
    expect(await refusal(read('x'.repeat(5_000_000)))).toMatch(/A line is past/);
  });
});

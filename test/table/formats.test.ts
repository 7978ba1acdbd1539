import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readDates } from '../../shared/table/columns/dates.ts';
import { createPatientReader } from '../../shared/table/patient.ts';
import { readTable } from '../../shared/table/read-cohort.ts';
import { readingSettings } from '../../shared/table/settings.ts';
import { invented, patientsFor, rowsOf } from './invented.ts';
import { cellsOf, parquetOf, STYLE, workbookOf } from './saved-as.ts';
import { columnOf, csvOf, fieldOf, gridOf, read, reasonFor, refusal, sourceOf, textOf, warning } from './support.ts';

const records = invented(undefined, 120);
const clean = await read(records);
const withX = (make) => invented((row, random) => ({ x: make(row, random) }), 120);
const namesOf = ({ cohort }) => cohort.fields.map(({ name }) => name);

describe('one table as CSV, as a workbook and as Parquet', () => {
  const row = fc.record({
    dose: fc.option(fc.integer({ min: -99_999, max: 99_999 }).map((whole) => whole / 1000)),
    count: fc.nat(5000),
    ward: fc.constantFrom('a, b', 'naïve & <new>', '007', null),
    smokes: fc.option(fc.boolean()),
    pressure: fc.constantFrom('120/80', '135/85', '160/100', '110/70', null),
  });
  const form = fc.record({ rowGroupSize: fc.integer({ min: 7, max: 200 }), references: fc.boolean() });

  it('gives the same cohort, and the same values to be scored', async () => {
    const property = fc.asyncProperty(fc.array(row, { minLength: 120, maxLength: 120 }), form, async (rows, saved) => {
      const table = records.map((patient, at) => ({ ...patient, ...rows[at] }));
      const text = textOf(cellsOf(table).map((cells) => cells.map((cell) => String(cell ?? ''))));
      const expected = await read(text);
      const { values } = await patientsFor(expected, text);
      const parquet = parquetOf(table, { rowGroupSize: saved.rowGroupSize, types: { dose: 'DOUBLE' } });
      for (const content of [workbookOf(cellsOf(table), saved), parquet]) {
        expect(await read(content)).toEqual(expected);
        expect((await patientsFor(expected, content)).values).toEqual(values);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 12 });
  });
});

describe('Parquet', () => {
  it("gives 32-bit floats as they were typed, leaves out pandas' index, and may be gzipped", async () => {
    const indexed = records.map((patient, row) => ({ ...patient, __index_level_0__: BigInt(row % 7) }));
    const result = await read(gzipSync(parquetOf(indexed, { types: { pulse: 'FLOAT' } })));
    expect(result.cohort).toEqual(clean.cohort);
  });

  it('keeps every row of a row group that is decoded in parts', async () => {
    const model = { cohort: { fields: [{ kind: 'number', name: 'x', seen: [0, 1e6], allowed: [null, null] }] } };
    const table = Array.from({ length: 140_000 }, (_, x) => ({ x }));
    const { values } = await patientsFor(model, parquetOf(table, { rowGroupSize: table.length, pageSize: 1 << 16 }));
    expect([values.length, values.every(([x], row) => x === row)]).toEqual([table.length, true]);
  });

  it('that is cut short is refused', async () => {
    expect(await refusal(read(parquetOf(records).subarray(0, 900)))).toMatch(/Parquet file is damaged/);
  });

  it('is not a CSV file whose first name is PAR1', async () => {
    expect(namesOf(await read(csvOf(records).replace('age', 'PAR1')))[0]).toBe('PAR1');
  });
});

describe('a workbook', () => {
  const shares = withX((row) => ({ value: (row % 90) / 100, style: row % 2 ? STYLE.percent : STYLE.ownPercent }));

  it('gives percentages as Excel shows them', async () => {
    expect(await read(workbookOf(cellsOf(shares)))).toEqual(await read(withX((row) => `${row % 90}%`)));
  });

  it('keeps the zeros of a padded code, and the number under a quoted unit', async () => {
    const padded = withX((row) => ({ value: [42, 4019][row % 2], style: STYLE.padded }));
    expect(fieldOf(await read(workbookOf(cellsOf(padded))), 'x').levels).toEqual(['00042', '04019']);
    const days = withX((row) => ({ value: row % 30, style: STYLE.withUnit }));
    expect(columnOf(await read(workbookOf(cellsOf(days))), 'x')[5]).toBe(5);
  });

  it('gives error cells as a CSV file does', async () => {
    const errors = (error) => withX((row) => (row % 2 ? error : row / 3));
    const message = await refusal(read(workbookOf(cellsOf(errors({ error: '#NAME?' })))));
    expect(message).toBe(await refusal(read(errors('#NAME?'))));
    expect(message).toContain('#NAME?');
  });

  it('gives a cell that is merged downwards to each of its rows', async () => {
    const merged = Array.from({ length: 40 }, (_, patient) => `E${3 * patient + 2}:E${3 * patient + 4}`);
    const result = await read(workbookOf(cellsOf(withX((row) => (row % 3 ? null : row + 0.5))), { merged }), {
      keep: ['x'],
    });
    expect(columnOf(result, 'x').slice(0, 4)).toEqual([0.5, 0.5, 0.5, 3.5]);
  });

  it('passes over formulas at the foot', async () => {
    const mean = (column) => ({ value: 1, formula: `AVERAGE(${column}2:${column}121)` });
    const foot = [[], [mean('A'), 'all', mean('C'), mean('D')], [{ value: 1, formula: 'A123*2' }]];
    const result = await read(workbookOf([...cellsOf(records), ...foot]));
    expect(result.cohort).toEqual(clean.cohort);
    expect(warning(result, 'totals-row').message).toContain('lines 123, 124');
  });

  it('is read for a model of format 1 as it was', async () => {
    const model = await read(withX((row) => (row % 90) / 100));
    const cells = [{ value: 0.55, style: STYLE.percent }, null, { error: '#DIV/0!' }];
    const content = workbookOf(cellsOf(withX((row) => cells[row]).slice(0, 3)), { merged: ['E2:E3'] });
    const { rows, values } = await patientsFor(model, content, { format: 1 });
    expect(values.map((patient) => patient[3])).toEqual([0.55, Number.NaN, Number.NaN]);
    expect(rows.flatMap(({ faults }) => faults)).toEqual([]);
  });
});

describe('a model of format 1', () => {
  const fields = [
    { kind: 'number', name: 'packs', seen: [5.4e-79, 40], allowed: [1e-79, 200] },
    { kind: 'category', name: 'code', levels: ['42', 'Checked', 'UNK', 'Yes'] },
  ];

  it.each([
    [{ packs: '5.4e-79', code: '0042' }, [5.4e-79, 0]],
    [{ packs: 'none', code: 'UNK' }, [Number.NaN, 2]],
    [{ packs: '1,3', code: 'checked' }, [1.3, 1]],
  ])('reads %j as it did', (patient, values) => {
    expect([...createPatientReader(fields, 1)(patient).values]).toEqual(values);
  });
});

describe('a header', () => {
  const wide = invented((_, random) => ({ a: random.int(90), b: random.int(90), c: random.int(90) }), 120);
  const body = wide.map(({ age, sex, pulse, a, b, c, stroke }) => [age, sex, pulse, a, b, c, stroke].map(String));
  const joined = ['Age', 'Sex', 'Admission HR', 'Admission CRP', 'Day 2 HR', 'Day 2 CRP'];
  const split = [
    ['Age', 'Sex', 'Admission', '', 'Day 2', '', 'Stroke'],
    ['', '', 'HR', 'CRP', 'HR', 'CRP', ''],
  ];
  const grouped = [
    ['', '', 'Admission', '', 'Day 2', '', 'Outcome'],
    ['Age', 'Sex', 'HR', 'CRP', 'HR', 'CRP', 'Stroke'],
  ];

  it.each([
    ['merged cells', workbookOf([...split, ...body], { merged: ['A1:A2', 'B1:B2', 'C1:D1', 'E1:F1', 'G1:G2'] })],
    ['the CSV file of that', textOf([...split, ...body])],
    ['groups over repeated names', textOf([...grouped, ...body])],
  ])('of two rows, in %s, gives joined names', async (_, content) => {
    const result = await read(content);
    expect([namesOf(result), result.data.rows]).toEqual([joined, 120]);
    expect((await patientsFor(result, content)).values).toEqual(rowsOf(result));
  });

  it.each([
    [[['Age in years', 'Sex at birth', 'Pulse at rest', 'Had a stroke']]],
    [
      [
        ['continuous', 'discrete', 'continuous', 'discrete'],
        ['', '', '', 'class'],
      ],
    ],
  ])('may have %j under it', async (labels) => {
    const [header, ...rows] = gridOf(records);
    const result = await read(textOf([header, ...labels, ...rows]));
    expect(result.cohort).toEqual(clean.cohort);
    expect(warning(result, 'label-rows').message).toMatch(/lines? 2/);
  });

  it("is found where the outcome's name is one of its values", async () => {
    const named = records.map((patient, row) => ({
      ...patient,
      stroke: row === 0 || patient.stroke ? 'stroke' : 'no stroke',
    }));
    expect((await read(named)).data.rows).toBe(120);
  });

  it('does not take a first patient with words for numbers for labels', async () => {
    const slip = [{ ...records[0], age: 'old', pulse: 'fast' }, ...records.slice(1)];
    expect((await read(slip)).data.rows).toBe(120);
  });
});

describe('text', () => {
  it('loses no row between two stray quotes, and keeps a note of several lines whole', async () => {
    const notes = {
      10: '"dizzy spells',
      18: 'scar of 2"',
      30: '"fell, twice\nat home, alone, at night, in May, again"',
    };
    const lines = gridOf(records).map((cells, at) => [...cells, at === 0 ? 'note' : (notes[at] ?? '')].join(','));
    expect((await read(lines.join('\n'))).cohort).toEqual(clean.cohort);
    expect((await patientsFor(clean, lines.join('\n'))).values).toEqual(rowsOf(clean));
  });

  it('may end in rows of means and counts', async () => {
    const foot = [
      ['Mean', '', '75.1', '0.3'],
      ['SD', '', '12', '0.4'],
    ];
    expect((await read(textOf([...gridOf(records), ...foot]))).cohort).toEqual(clean.cohort);
  });

  it('is read in the encoding that is named, which a refusal asks for', async () => {
    const gbk = Buffer.from(
      csvOf(records).replace('stroke', '\xd7\xe4\xd6\xd0').replace('age', '\xc4\xea\xc1\xe4'),
      'latin1',
    );
    const result = await read(gbk, { target: '卒中', encoding: 'gbk' });
    expect([namesOf(result)[0], rowsOf(result)]).toEqual(['年龄', rowsOf(clean)]);
    expect((await patientsFor(result, gbk, { encoding: 'gbk' })).values).toEqual(rowsOf(clean));
    expect(await refusal(read(gbk, { target: '卒中' }))).toMatch(/windows-1252.*--encoding/);
    expect(await refusal(patientsFor(result, gbk))).toMatch(/windows-1252.*--encoding/);
    expect(await refusal(read(gbk, { encoding: 'chinglish' }))).toMatch(/"chinglish".*not known/);
  });

  it.each([
    ['$FL2@(#) SPSS DATA FILE', /SPSS.*Export/],
    ['<stata_dta><header>', /Stata.*export delimited/],
    ['\x72\x02\x01\x00', /Stata/],
    [`${'\0'.repeat(12)}\xc2\xea\x81\x60`, /SAS.*proc export/],
    ['HEADER RECORD*******LIBRARY HEADER RECORD', /SAS transport/],
  ])('is not %j, which is refused by name', async (start, message) => {
    expect(await refusal(read(Buffer.from(start.padEnd(200), 'latin1')))).toMatch(message);
  });
});

describe("REDCap's exports", () => {
  it('of labels are read without the status of each form', async () => {
    const status = (at, form) => (at === 0 ? 'Complete?' : ['Complete', 'Incomplete', 'Unverified'][(at * form) % 3]);
    const result = await read(textOf(gridOf(records).map((cells, at) => [status(at, 1), ...cells, status(at, 2)])));
    expect([result.cohort, reasonFor(result, 'Complete?')]).toEqual([clean.cohort, 'form status']);
  });

  it('with a row for each event are refused, with the cause', async () => {
    const events = records.flatMap(({ stroke, ...baseline }, id) => [
      { record_id: id, redcap_event_name: 'baseline', ...baseline, stroke: '' },
      { record_id: id, redcap_event_name: 'day_90', age: '', sex: '', pulse: '', stroke },
    ]);
    expect(await refusal(read(events))).toMatch(/"age".*different rows of each record/);
  });

  it('are not a table that says why some patients have no outcome', async () => {
    const lost = (row) => (row % 3 ? { reason: '', contacts: '' } : { reason: 'moved', contacts: row % 4, stroke: '' });
    expect((await read(invented(lost, 300))).data.rows).toBe(200);
  });
});

describe('dates', () => {
  async function datesIn(content) {
    const table = await readTable(sourceOf(content), readingSettings.parse({ date: 'x' }));
    const days = readDates(table.columns.at(-1), table.lines);
    return [...days].map((day) => (Number.isNaN(day) ? '' : new Date(day * 86_400_000).toISOString().slice(0, 10)));
  }
  const column = (cells) => withX((row) => cells[row % cells.length]);
  const expected = ['2021-04-03', '2021-04-13'];

  it.each([
    ['2021-04-03', '2021-04-13T23:59:00+02:00'],
    ['03/04/2021', '13/04/2021 08:30'],
    ['4/3/21', '4/13/21 8:30 PM'],
    ['3.4.2021', '13.4.2021'],
    ['03APR2021', 'April 13, 2021'],
    ['20210403', '44299'],
  ])('are read from %s and %s', async (...cells) => {
    expect((await datesIn(csvOf(column(cells)))).slice(0, 2)).toEqual(expected);
  });

  it('are read from months, years and blanks', async () => {
    const dates = await datesIn(csvOf(column(['2021-04', 'Apr-21', '2021', 'NA'])));
    expect(dates.slice(0, 4)).toEqual(['2021-04-01', '2021-04-01', '2021-01-01', '']);
  });

  it.each([
    ['', 44_289],
    ['date1904="true"', 42_827],
  ])('are read from a workbook with %j', async (properties, serial) => {
    const cells = [serial, serial + 10.5].map((value) => ({ value, style: STYLE.date }));
    expect((await datesIn(workbookOf(cellsOf(column(cells)), { properties }))).slice(0, 2)).toEqual(expected);
  });

  it('are read from Parquet, however many differ', async () => {
    const table = invented((row) => ({ x: new Date(row * 86_400_000) }), 4500);
    expect(await datesIn(parquetOf(table))).toEqual(table.map(({ x }) => x.toISOString().slice(0, 10)));
  });

  it.each([
    [['03/04/2021', '04/05/2021'], /two ways.*2021-04-03/],
    [['13/04/2021', '04/13/2021'], /some with the month first/],
    [['21-Apr', '21-May'], /no date that can be read in just one way/],
  ])('such as %j are refused', async (cells, message) => {
    expect(await refusal(datesIn(csvOf(column(cells))))).toMatch(message);
  });
});

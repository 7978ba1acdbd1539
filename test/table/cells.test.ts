import { describe, expect, it } from 'vitest';
import { createPatientReader } from '../../shared/table/patient.ts';
import { readCohortAs } from '../../shared/table/read-cohort.ts';
import { readingSettings } from '../../shared/table/settings.ts';
import { invented, patientsFor, rowsOf } from './invented.ts';
import { columnOf, csvOf, fieldOf, read, reasonFor, refusal, sourceOf, warning } from './support.ts';

const withX = (make, rows = 400) => invented((row, random) => ({ x: make(row, random) }), rows);
const pressure = (random) => Math.round(135 + 20 * random.normal());
const marker = (random) => Math.round(50 * Math.exp(random.normal())) / 10 + 0.1;
const cycle = (values) => (row) => values[row % values.length];

/** Training, `predict`, `validate` and the API must all give the values of the clean table. */
async function expectSameAs(exported, clean) {
  const [result, expected] = [await read(exported), rowsOf(await read(clean))];
  const { fields } = result.cohort;
  const model = { fields, outcome: { target: 'stroke', positive: '1', negative: '0' } };
  expect(rowsOf(result)).toEqual(expected);
  expect((await patientsFor(result, csvOf(exported))).values).toEqual(expected);
  expect(rowsOf(await readCohortAs(sourceOf(csvOf(exported)), model, readingSettings.parse({})))).toEqual(expected);
  const readPatient = createPatientReader(fields);
  expect(exported.map((patient) => [...readPatient(patient).values])).toEqual(expected);
  return result;
}

/** A column whose every eighth cell is `written`, and the same with `meant` in its place. */
function expectRead(written, meant, make) {
  const column = (cell) => withX((row, random) => [cell, make(random, row)][Number(row % 8 > 0)]);
  return expectSameAs(column(written), column(meant));
}

describe('a value at a limit', () => {
  it.each([
    ['<2', 2],
    ['< 0,5', 0.5],
    ['≤1.5', 1.5],
    ['>60', 60],
    ['> 89', 90],
    ['>=90', 90],
    ['90+', 90],
  ])('%s is %d, with a notice', async (written, meant) => {
    const result = await expectRead(written, meant, (random) => 2 + random.int(800) / 10);
    expect(warning(result, 'values-at-limit').message).toMatch(/"x" has 50 values/);
    const { notices } = await patientsFor(result, csvOf(withX(() => written, 2)));
    expect(notices).toMatchObject([{ code: 'values-at-limit', columns: ['x'] }]);
  });

  it('is read where nearly every patient is below it, and where it lies far from the rest', async () => {
    const mostly = await read(withX((row) => (row % 20 === 0 ? 1 + row / 100 : '<0.5')));
    expect(columnOf(mostly, 'x').slice(0, 2)).toEqual([1, 0.5]);
    const far = await read(withX((row, random) => (row < 6 ? '>5000' : marker(random))));
    expect(columnOf(far, 'x')[0]).toBe(5000);
  });

  it('is a level among a few grades', async () => {
    expect(fieldOf(await read(withX(cycle(['0', '1+', '2+']))), 'x').levels).toEqual(['0', '1+', '2+']);
  });
});

describe('a number', () => {
  it.each(['151 H', '151L', '151 (H)', '151*'])("with a laboratory's flag, as %s, is the number", (written) =>
    expectRead(written, 151, pressure),
  );

  it('keeps its kind where a third of the values are flagged', async () => {
    const flagged = (value) => (value > 145 ? `${value} H` : value);
    const clean = withX((_, random) => pressure(random));
    const result = await expectSameAs(
      clean.map((patient) => ({ ...patient, x: flagged(patient.x) })),
      clean,
    );
    expect(fieldOf(result, 'x').unit).toBeUndefined();
  });

  it.each([56, 1200])('has its unit although %i blanks come first', async (blanks) => {
    const table = withX((row, random) => (row < blanks ? '' : `${pressure(random)} kg`), blanks + 100);
    expect(fieldOf(await read(table), 'x')).toMatchObject({ kind: 'number', unit: 'kg' });
  });

  it("that is SAS's zero is 0, in a flag and in the outcome too", async () => {
    const clean = withX((row) => row % 2);
    const sas = (value) => value || '5.397605346934028e-79';
    await expectSameAs(
      clean.map((patient) => ({ ...patient, x: sas(patient.x), stroke: sas(patient.stroke) })),
      clean,
    );
  });
});

describe('a code for missing', () => {
  it.each(['UNK', 'NASK', 'ASKU', 'NI', 'MSK', '.a', '.z'])(
    '%s is missing among numbers and in a flag',
    async (code) => {
      await expectRead(code, '', pressure);
      await expectRead(code, '', (_, row) => row % 2);
    },
  );

  it('that could be a level is one, unless the file uses such codes', async () => {
    expect(fieldOf(await read(withX(cycle(['Wales', 'NI']))), 'x').levels).toEqual(['NI', 'Wales']);
    expect(fieldOf(await read(withX(cycle(['a', 'b', 'NI', 'NASK']))), 'x').levels).toEqual(['a', 'b']);
  });

  it.each([
    [999, 'pressures', pressure],
    [0, 'pressures', pressure],
    [0, 'pressures to the nearest ten', (random) => 100 + 10 * random.int(8)],
    [-9, 'a skewed marker', marker],
    [-1, 'days', (random) => random.int(30)],
    [99, 'a body mass index', (random) => Math.round(280 + 50 * random.normal()) / 10],
    [77, 'drinks', (random) => random.int(15)],
    [9, 'a scale of 1 to 5', (random) => 1 + random.int(5)],
    [9, 'a flag', (random) => random.int(2)],
    [5000, 'pressures', pressure],
  ])('%d among %s is missing, with a notice', async (code, _, make) => {
    const result = await expectRead(code, '', make);
    expect(warning(result, 'wild-values').message).toContain(`"x" has ${code} in 50 rows`);
  });

  it.each([
    [0, 'pack-years', (random) => 5 + random.int(40)],
    [99, 'ages', (random) => 40 + random.int(59)],
    [99, 'oxygen saturations', (random) => 85 + random.int(14)],
    [8, 'doses that double', (random) => [0, 1, 2, 4][random.int(4)]],
    [9, 'a scale of 0 to 9', (random) => random.int(9)],
    [-1, 'changes', (random) => random.int(30) - 5],
    [1, 'a flag with imputed fractions', (random, row) => (row % 5 === 0 ? random.int(100) / 1000 : 0)],
  ])('%d among %s is real', async (value, _, make) => {
    const result = await expectRead(value, value, make);
    expect([columnOf(result, 'x')[0], warning(result, 'wild-values')]).toEqual([value, undefined]);
  });

  it('that lies among real values is kept, with a notice', async () => {
    const result = await expectRead(99, 99, pressure);
    expect([columnOf(result, 'x')[0], warning(result, 'possible-code').columns]).toEqual([99, ['x']]);
  });

  it('is missing where most rows hold it', async () => {
    expect(columnOf(await read(withX((row, random) => (row % 3 ? 999 : pressure(random)))), 'x')[1]).toBeNaN();
  });

  it('is real once the range holds it', async () => {
    const table = withX((row, random) => (row % 8 ? pressure(random) : 0));
    expect(columnOf(await read(table, { columns: { x: { range: [0, 300] } } }), 'x')[0]).toBe(0);
  });

  it('is not an age near 300, which stays the oldest', async () => {
    const result = await expectRead(300.4, 90, (random) => 30 + random.int(60));
    expect(warning(result, 'hidden-ages').columns).toEqual(['x']);
  });
});

describe('"none"', () => {
  it('is 0 in a count that has no other zeros', async () => {
    const result = await expectRead('none', 0, (random) => 1 + random.int(40));
    expect(warning(result, 'none-as-zero').columns).toEqual(['x']);
  });

  it.each([
    ['a count with zeros', (random) => random.int(20)],
    ['pressures', pressure],
    ['a marker', marker],
  ])('is missing among %s, as Python writes it', (_, make) => expectRead('None', '', make));
});

describe('a box', () => {
  const ticks = (yes, no) => withX((row) => (row % 4 === 0 ? yes : row % 50 === 1 ? no : ''));

  it.each([
    ['Fibrillation', ''],
    ['x', ''],
    ['1', ''],
    ['Yes', 'No'],
    ['Checked', 'Unchecked'],
  ])('that is ticked with %j, and otherwise %j or blank, is a flag', async (yes, no) => {
    const result = await expectSameAs(
      ticks(yes, no),
      withX((row) => Number(row % 4 === 0)),
    );
    expect(warning(result, 'blank-as-no').columns).toEqual(['x']);
    expect(createPatientReader(result.cohort.fields)({ ...invented()[0], x: true }).values[3]).toBe(1);
  });

  it('keeps its gaps where the settings say that they are gaps', async () => {
    expect(columnOf(await read(ticks('Yes', 'No'), { columns: { x: { missing: [''] } } }), 'x')[2]).toBeNaN();
  });

  it('is not a flag with gaps, a constant with gaps or a test with one result', async () => {
    expect(columnOf(await read(withX(cycle(['', 'yes', 'no']))), 'x')[0]).toBeNaN();
    expect(reasonFor(await read(withX((row) => (row % 20 ? 'UK' : ''))), 'x')).toBe('constant');
    expect(reasonFor(await read(withX(cycle(['', 'negative']))), 'x')).toBe('constant');
  });
});

describe('numerals that are no numbers', () => {
  it('are codes where they have leading zeros', async () => {
    const result = await read(withX(cycle(['042', ' 0042', '4019', '42731'])));
    expect(fieldOf(result, 'x').levels).toEqual(['0042', '042', '4019', '42731']);
    const { rows, values } = await patientsFor(result, csvOf(withX(cycle(['042', '0042', '42']), 3)));
    expect([values[0][3], values[1][3], rows[2].faults.length]).toEqual([1, 0, 1]);
  });

  it('are not a measurement that is padded to a width', () => {
    const padded = withX((_, random) => String(pressure(random)).padStart(4, '0'));
    return expectSameAs(
      padded,
      withX((_, random) => pressure(random)),
    );
  });

  it('are codes where many have a letter', async () => {
    const table = withX((row) => (row % 20 < 3 ? `V5${row % 20}` : 4000 + (row % 20)));
    expect(fieldOf(await read(table), 'x').kind).toBe('category');
  });

  it('are lists of ticked boxes, of which a blank has none', async () => {
    const table = withX(cycle(['1', '2', '3', '1,3', '2,3', '']));
    const result = await read(table);
    expect(fieldOf(result, 'x').levels).toEqual(['1', '1,3', '2', '2,3', '3', 'None']);
    expect((await patientsFor(result, csvOf(withX(() => '1,3', 1)))).values[0][3]).toBe(1);
    expect(warning(result, 'list-column').message).toContain('"kind" to "number"');
    expect(columnOf(await read(table, { columns: { x: { kind: 'number' } } }), 'x')[3]).toBe(1.3);
  });

  it.each([[['1', '1,1', '1,3', '3']], [['1', '1,5', '2', '2,5', '5']]])('are not the decimals %j', async (values) => {
    expect(fieldOf(await read(withX(cycle(values))), 'x').kind).toBe('number');
  });

  it.each(['21-Apr|21-May', 'Apr-21|May-21', '2021-04|2021-05', '04/21|11/21'])('are months: %s', async (months) => {
    expect(reasonFor(await read(withX(cycle(months.split('|')))), 'x')).toBe('date');
  });
});

describe('a pair such as 120/80', async () => {
  const parts = invented((row, random) => ({
    high: row === 3 ? '' : pressure(random),
    low: row === 3 ? '' : 50 + random.int(30),
  }));
  const pairs = parts.map(({ high, low, ...patient }) => ({ ...patient, BP: high && `${high}/${low}` }));
  const readPatient = createPatientReader((await read(pairs)).cohort.fields);
  const readWith = (given) => readPatient({ ...invented()[0], ...given });

  it('is two numbers', async () => {
    const { data } = await expectSameAs(pairs, parts);
    expect(data.predictors.slice(3).map(({ name }) => name)).toEqual(['BP systolic', 'BP diastolic']);
  });

  it.each([{ bp: '120 / 80 mmHg' }, { BP_systolic: 120, BP_diastolic: 80 }, { BP: '120/80', 'BP systolic': 120 }])(
    'may be sent as %j',
    (given) => expect([...readWith(given).values.slice(3)]).toEqual([120, 80]),
  );

  it.each([{ BP: 120 }, { BP: '120/80', 'BP systolic': 150 }, { 'BP systolic': 120 }])('is refused as %j', (given) =>
    expect(readWith(given).faults).not.toEqual([]),
  );

  it('is left out whole by its name', async () => {
    expect((await read(pairs, { ignore: ['BP'] })).data.predictors).toHaveLength(3);
  });
});

describe('the remedy for cells that cannot be read works', () => {
  const table = withX((row, random) => (row % 8 ? random.int(20) : 'declined'));

  it.each([
    ['"missing" setting', { columns: { x: { missing: ['declined'] } } }],
    ['"kind" to "category"', { columns: { x: { kind: 'category' } } }],
    ['--ignore x', { ignore: ['x'] }],
  ])('%s', async (advice, settings) => {
    expect(await refusal(read(table))).toContain(advice);
    expect((await read(table, settings)).data.rows).toBe(400);
  });

  it('and a kind is not advised for a measurement', async () => {
    expect(await refusal(read(withX((row, random) => (row % 8 ? marker(random) : 'declined'))))).not.toContain('kind');
  });
});

describe('a label and a direction', () => {
  it('reach the field', async () => {
    const columns = { age: { label: 'Age in years', direction: 'rising' }, x: { direction: 'falling' } };
    const result = await read(withX(cycle(['yes', 'no'])), { columns });
    expect(fieldOf(result, 'age')).toMatchObject(columns.age);
    expect(fieldOf(result, 'x')).toMatchObject({ direction: 'falling', levels: ['no', 'yes'] });
  });

  it('are refused for a category that has no order', async () => {
    const reading = read(withX(cycle(['a', 'b', 'c'])), { columns: { x: { direction: 'rising' } } });
    expect(await refusal(reading)).toMatch(/"x".*3 levels.*"direction"/);
  });
});

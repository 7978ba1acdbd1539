import { describe, expect, it } from 'vitest';
import { createRandom, shuffle } from '../../shared/core/random.ts';
import { readingSettings } from '../../shared/table/settings.ts';
import { columnOf, fieldOf, patients, read, reasonFor, refusal, warning, withColumns } from './support.ts';

const cycling = (values) => withColumns((_, row) => ({ extra: values[row % values.length] }));
const order = shuffle([...patients.keys()], createRandom(1));

describe('a number column', () => {
  it('counts a few accidents as missing, and gives their lines but not their text', async () => {
    const accidents = { 3: 'see notes', 10: '#DIV/0!', 20: '12-Mar', 30: 'c.70', 40: 'inf' };
    const result = await read(withColumns(({ age }, row) => ({ age: accidents[row] ?? age })));
    expect(result.data.predictors).toContainEqual({ name: 'age', kind: 'number', missing: 5 });
    expect(warning(result, 'unreadable-cells').message).toMatch(/"age" has 5 cells.*lines 5, 12, 22, 32, 42/);
    expect(JSON.stringify(result.warnings)).not.toContain('see notes');
  });

  it.each([10, 2])('is refused where one cell in %i is text', async (step) => {
    const table = withColumns(({ age }, row) => ({ age: row % step === 0 ? 'not done' : age }));
    expect(await refusal(read(table))).toMatch(/"age" has \d+ cells that are not numbers/);
    expect(fieldOf(await read(table, { columns: { AGE: { missing: ['Not done'] } } }), 'age').kind).toBe('number');
  });

  it('takes None for missing', async () => {
    const result = await read(withColumns(({ age }, row) => ({ age: row % 3 === 0 ? 'None' : age })));
    expect(result.data.predictors).toContainEqual({ name: 'age', kind: 'number', missing: 200 });
  });

  it.each([
    ['age', 300, 1, 300],
    ['avg_glucose_level', 5.5, 1, Number.NaN],
    ['bmi', 999, 30, Number.NaN],
  ])('keeps a wild %s of %d out of its range', async (name, value, count, used) => {
    const result = await read(withColumns((patient, row) => ({ [name]: row < count ? value : patient[name] })));
    const rest = patients
      .slice(count)
      .map((patient) => Number(patient[name]))
      .filter(Boolean);
    const [low, high] = fieldOf(result, name).seen;
    const step = (Math.max(...rest) - Math.min(...rest)) / 20;
    expect(Math.min(...rest) - low).toSatisfy((gap) => gap >= 0 && gap < step);
    expect(high - Math.max(...rest)).toSatisfy((gap) => gap >= 0 && gap < step);
    expect([warning(result, 'wild-values').columns, columnOf(result, name)[0]]).toEqual([[name], used]);
  });
});

describe('a category', () => {
  it.each([
    [['None', 'nil', 'Some', 'Unknown'], {}, ['nil', 'None', 'Some']],
    [['b', 'a', 'Unknown'], { levels: ['b', 'Unknown', 'a', 'c'] }, ['a', 'b', 'c', 'Unknown']],
    [['+', '-', '++'], {}, ['+', '++', '-']],
    [['10', '2', '1', '4a'], {}, ['1', '2', '10', '4a']],
    [[3, 10, 1], { kind: 'category' }, ['1', '3', '10']],
    [['Male', 'male ', 'Male', 'F'], {}, ['F', 'Male']],
    [['y', 'n', 'f', 't', 'x'], {}, ['f', 'n', 't', 'x', 'y']],
    [['__proto__', 'constructor'], {}, ['__proto__', 'constructor']],
  ])('of %j with %j has the levels %j', async (values, settings, levels) => {
    expect(fieldOf(await read(cycling(values), { columns: { extra: settings } }), 'extra').levels).toEqual(levels);
  });

  it('stays a flag with a stray word in it', async () => {
    const result = await read(
      withColumns(({ hypertension }, row) => ({ hypertension: row === 8 ? 'ask GP' : hypertension })),
    );
    expect(fieldOf(result, 'hypertension').levels).toEqual(['0', '1']);
    expect(warning(result, 'unreadable-cells').message).toMatch(/line 10/);
  });
});

describe('columns that are no predictors', () => {
  it.each([
    ['admitted', (row) => `2020-0${1 + (row % 9)}-1${row % 7}`, 'date'],
    ['seen', (row) => `${1 + (row % 28)} Mar 2021`, 'date'],
    ['scan', (row) => 20200101 + (row % 28), 'date'],
    ['visit_date', (row) => 44000 + (row % 300), 'date'],
    ['remarks', (row) => `felt unwell ${row} times`, 'free text'],
    ['Surname', (row) => ['Ames', 'Bell', 'Cole'][row % 3], 'name or contact details'],
    ['country', () => 'UK', 'constant'],
    ['pending', () => 'N/A', 'empty'],
    ['MRN', (row) => 5000 + 97 * order[row], 'identifier'],
    ['ref', (row) => 1000 + order[row], 'identifier'],
    ['barcode', (row) => `1234567890123456${1000 + row}`, 'identifier'],
    ['hospital_id', (row) => row % 7, 'identifier'],
    ['diagnosis', (row) => `I${row % 110}`, undefined],
    ['next_of_kin_contact_name', (row) => ['Ames', 'Bell', 'Cole'][row % 3], 'name or contact details'],
    ['creatine_kinase', (row) => 20 + order[row] / 7, undefined],
    ['platelets', (row) => 150_000 + 433 * order[row], undefined],
    ['lipid', (row) => row % 40, undefined],
    ['drug_name', (row) => ['aspirin', 'warfarin', 'none'][row % 3], undefined],
  ])('%s', async (name, valueAt, reason) => {
    const result = await read(withColumns((_, row) => ({ [name]: valueAt(row) })));
    expect(reasonFor(result, name)).toBe(reason);
    expect(result.data).toMatchObject({ identifier: 'id', group: null });
  });
});

describe('settings', () => {
  it('pin, ignore and keep columns, whatever their case', async () => {
    const table = withColumns((_, row) => ({ hospital_id: row % 7 }));
    const pinned = await read(table, {
      predictors: ['AGE', 'bmi', 'gender'],
      ignore: ['Gender'],
      subgroups: ['hospital_id', 'age'],
    });
    expect(pinned.data.predictors.map(({ name }) => name)).toEqual(['age', 'bmi']);
    expect(pinned.cohort.strata.fields.map(({ name }) => name)).toEqual(['hospital_id']);
    expect(fieldOf(await read(table, { keep: ['hospital_id'] }), 'hospital_id').levels).toHaveLength(7);
  });

  it('give a column its unit, missing codes and valid range', async () => {
    const table = withColumns(({ age }, row) => ({ age: ['999.0', 300, '70 years'][row] ?? age }));
    const result = await read(table, { columns: { age: { unit: 'years', missing: [999], range: [0, 120] } } });
    expect(fieldOf(result, 'age')).toMatchObject({ unit: 'years', missingCodes: ['999'], allowed: [0, 120] });
    expect(columnOf(result, 'age').slice(0, 3)).toEqual([Number.NaN, Number.NaN, 70]);
    expect(warning(result, 'unreadable-cells').message).toMatch(/1 cell .*0 to 120 \(line 3\)/);
  });

  it.each([
    { ignore: ['agee'] },
    { keep: ['agee'] },
    { group: 'agee' },
    { predictors: ['agee'] },
    { subgroups: ['agee'] },
    { columns: { agee: {} } },
  ])('that name no column are refused: %j', async (settings) =>
    expect(await refusal(read(patients, settings))).toMatch(/"agee".*no such column.*"age"/),
  );

  it('that contradict themselves are refused', async () => {
    expect(await refusal(read(patients, { keep: ['age'], ignore: ['AGE'] }))).toMatch(/both kept and ignored/);
    expect(await refusal(read(patients, { predictors: ['id'], ignore: ['id'] }))).toMatch(/No column is left/);
    for (const age of [{ range: [5, 1] }, { kind: 'number', levels: ['a'] }]) {
      expect(readingSettings.safeParse({ columns: { age } }).success).toBe(false);
    }
  });
});

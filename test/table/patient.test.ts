import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readNumeral } from '../../shared/table/numerals.ts';
import { createPatientReader } from '../../shared/table/patient.ts';
import { readCohortAs } from '../../shared/table/read-cohort.ts';
import { readPatients } from '../../shared/table/read-patients.ts';
import { readingSettings } from '../../shared/table/settings.ts';
import { csvOf, groupCount, patients, read, refusal, sourceOf, warning, withColumns } from './support.ts';

const { cohort } = await read(patients);
const { fields } = cohort;
const readPatient = createPatientReader(fields);
const patient = { ...patients[0], age: 67, hypertension: 1, ever_married: 'Yes', bmi: 30, smoking_status: 'smokes' };
const readWith = (changes) => readPatient({ ...patient, ...changes });

describe('numerals', () => {
  it('are read to the same double as by Number', () => {
    const numeral = fc.oneof(
      fc
        .double({ noNaN: true, noDefaultInfinity: true })
        .filter((value) => Math.abs(value) >= 1e-70)
        .map(String),
      fc.stringMatching(/^-?\d{1,10}\.\d{1,10}$/),
    );
    const property = fc.property(numeral, (text) => {
      expect(readNumeral(text, { decimal: '.' })).toBe(Number(text) + 0);
      expect(readNumeral(text.replace('.', ','), { decimal: ',' })).toBe(Number(text) + 0);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  it.each(['', '-', '.', '0x10', '1e999', 'Infinity', '1,2,3', '1.2.3', '12 34', '1-2', '120/80', '1_000'])(
    'do not include %j',
    (text) => {
      expect(readNumeral(text, { decimal: '.' })).toBeNaN();
    },
  );
});

describe('a patient record', () => {
  it('gets the values that training got', () => {
    for (const [row, record] of patients.entries()) {
      const { values, faults, warnings } = readPatient(record);
      expect([[...values], faults, warnings]).toEqual([cohort.columns.map((column) => column[row]), [], []]);
    }
  });

  it('is the same in any order, case and spacing, and with extra fields', () => {
    const entries = Object.entries(patient).map(([name, value]) => [
      ` ${name.toUpperCase()} `,
      ` ${String(value).toUpperCase()} `,
    ]);
    expect(readPatient(Object.fromEntries([['__proto__', 1], ...entries.reverse()]))).toEqual(readPatient(patient));
  });

  it.each([true, 1, '1.0', 'yes', 'T', 'y'])('may spell a flag as %j', (yes) => {
    expect(readWith({ hypertension: yes, ever_married: yes })).toEqual(readPatient(patient));
  });

  it.each([null, '', ' ', 'N/A', 'unknown', '?'])('is imputed for %j', (missing) => {
    expect(readWith({ bmi: missing, gender: missing })).toMatchObject({ imputed: ['gender', 'bmi'], faults: [] });
  });

  it('is imputed for a flag that was imputed before', () => {
    expect(readWith({ hypertension: 0.03 })).toMatchObject({ imputed: ['hypertension'], faults: [] });
  });

  it.each([
    [{ age: undefined }, /"age" is absent/],
    [{ age: 'old' }, /"age" must be a number/],
    [{ age: true }, /"age" must be a number/],
    [{ age: [67] }, /"age" must be a single value/],
    [{ AGE: 68 }, /"age" is given twice/],
    [{ age: 700 }, /"age".*different unit/],
    [{ age: -3 }, /"age" is outside/],
    [{ avg_glucose_level: 5.5 }, /"avg_glucose_level".*different unit/],
    [{ gender: 'F' }, /"gender".*"Female", "Male"/],
    [{ hypertension: 0.5 }, /"hypertension"/],
    [{ hypertension: 2 }, /"hypertension".*"0", "1"/],
  ])('with %j has a fault', (changes, message) => {
    expect(readWith(changes).faults.map((fault) => fault.message)).toEqual([expect.stringMatching(message)]);
  });

  it.each([{ age: 90 }, { age: 0 }, { avg_glucose_level: 600 }])('with %j is scored with a warning', (changes) => {
    expect(readWith(changes)).toMatchObject({ faults: [], warnings: [expect.stringMatching(/training range/)] });
  });

  it('never throws, and never yields a value that is not finite or missing', () => {
    const property = fc.property(fc.anything(), (value) => {
      expect(readWith({ age: value, gender: value }).values.some((number) => Math.abs(number) === Infinity)).toBe(
        false,
      );
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('a file of patients', () => {
  const model = {
    identifier: null,
    fields: [
      { kind: 'number', name: 'gravity', seen: [1.001, 1.04], allowed: [0.2, 5.2] },
      { kind: 'number', name: 'enzyme', seen: [0, 900], allowed: [0, 4500] },
      { kind: 'category', name: 'stage', levels: ['1', '2', '4a'] },
    ],
  };
  async function rowsOf(text) {
    const rows = [];
    for await (const batch of (await readPatients(sourceOf(text), model)).batches) rows.push(...batch);
    return rows;
  }

  it("with one row is read by the model's kinds and ranges", async () => {
    expect([...(await rowsOf('stage;gravity;enzyme\n2;1,025;12\n'))[0].values]).toEqual([1.025, 12, 1]);
    expect((await rowsOf('stage;gravity;enzyme\n2;1;1,025\n'))[0].faults[0].message).toMatch(/decimal or a thousands/);
  });

  it('keeps a first row whose numbers are all missing', async () => {
    expect(await rowsOf('stage,gravity,enzyme\n,NA,NA\n1,1,1\n2,1,2\n')).toHaveLength(3);
  });
});

describe('a labelled table read for a model', () => {
  const model = { fields, outcome: { target: 'stroke', positive: '1', negative: '0' } };
  const readAs = (records, settings = {}) =>
    readCohortAs(sourceOf(csvOf(records)), model, readingSettings.parse(settings));

  it('gets the values that training got, however the outcome is spelled', async () => {
    expect((await readAs(withColumns(({ stroke }) => ({ stroke: stroke ? 'yes' : 'no' })))).cohort).toEqual(cohort);
  });

  it('leaves out and counts the rows that the model would refuse', async () => {
    const result = await readAs(withColumns(({ age }, row) => ({ age: [700, 'old'][row] ?? age })));
    expect([...result.cohort.outcome]).toEqual(patients.slice(2).map(({ stroke }) => stroke));
    expect(warning(result, 'refused-rows').message).toMatch(/2 rows of 600.*lines 2, 3/);
  });

  it('joins repeated patients', async () => {
    expect(groupCount(await readAs([...patients, ...withColumns(({ age }) => ({ age: age + 1 }))]))).toBe(600);
  });

  it("is refused without a field, or with another outcome's values", async () => {
    expect(await refusal(readAs(patients.map(({ bmi, ...rest }) => rest)))).toMatch(/needs "bmi"/);
    expect(await refusal(readAs(withColumns(({ stroke }) => ({ stroke: stroke + 1 }))))).toMatch(/--positive/);
  });
});

import { describe, expect, it } from 'vitest';
import { createRandom } from '../../shared/core/random.ts';
import { readCohortAs } from '../../shared/table/read-cohort.ts';
import { readingSettings } from '../../shared/table/settings.ts';
import { csvOf, fieldOf, groupCount, read, reasonFor, sourceOf, warning } from '../table/support.ts';
import { cohort, IDENTIFIERS, rounded, timesOf, visits } from './cohorts.ts';

/** The rows that are not in the group of their patient's first row. */
function strays({ cohort }, patients) {
  return patients.filter((patient, row) => cohort.groups[row] !== cohort.groups[patients.indexOf(patient)]).length;
}

const ROWS_OF = {
  two: () => 2,
  'one to four': (patient) => 1 + (patient % 4),
  twelve: () => 12,
  thirty: () => 30,
  'mostly one': (patient) => (patient % 8 === 0 ? 2 : 1),
};

function tableOf({ rows = 'one to four', patients = 120, ...options }) {
  const given = { name: 'ref2', identifier: 'six digits', columns: 'age and sex', ...options };
  return visits(createRandom(1, JSON.stringify(options)), { ...given, patients, rowsOf: ROWS_OF[rows] });
}

describe('repeated patients', () => {
  it.each([
    ['RID', 'counted', 'age and sex', 'twelve', 50, false],
    ['hadm_id', 'six digits', 'age and sex', 'two', 100, true],
    ['MRD No.', 'six digits', 'a drifting age', 'one to four', 120, true],
    ['hospital_no', 'eight digits', 'a drifting age', 'one to four', 120, false],
    ['unit number', 'mixed', 'foreign names', 'twelve', 50, true],
    ['Akte', 'mixed', 'foreign names', 'two', 400, false],
    ['Fallnummer', 'offset', 'foreign names', 'two', 100, true],
    ['V1', 'in blocks', 'age alone', 'one to four', 120, true],
    ['z', 'hashed', 'age alone', 'thirty', 40, true],
    ['code', 'prefixed', 'nothing constant', 'one to four', 150, true],
    ['kennung', 'counted', 'nothing constant', 'thirty', 40, false],
    ['stay', 'offset', 'constant measurements', 'one to four', 120, true],
    ['stay', 'six digits', 'a drifting age', 'mostly one', 400, true],
  ])('are found under %s: %s, %s, %s rows each', async (name, identifier, columns, rows, patients, shuffled) => {
    const table = tableOf({ name, identifier, columns, rows, patients, shuffled });
    const result = await read(table.rows);
    expect(result.data).toMatchObject({ group: name, identifier: name, excluded: [{ name, reason: 'identifier' }] });
    expect([groupCount(result), strays(result, table.patients)]).toEqual([patients, 0]);
  });

  it('are found where the outcome changes between visits', async () => {
    expect(groupCount(await read(tableOf({ steady: false }).rows))).toBe(120);
  });

  it('are found by a column that is ignored, or not listed', async () => {
    const { rows } = tableOf({});
    expect(groupCount(await read(rows, { ignore: ['ref2'] }))).toBe(120);
    expect(groupCount(await read(rows, { predictors: ['lab0', 'lab1'] }))).toBe(120);
  });

  it('are grouped by the patient where admissions have numbers too, and neither is a predictor', async () => {
    const table = tableOf({ rows: 'twelve', patients: 60 });
    const rows = table.rows.map((row, at) => ({ adm: IDENTIFIERS.hashed(Math.floor(at / 4)), ...row }));
    const result = await read(rows);
    expect([result.data.group, groupCount(result), reasonFor(result, 'adm')]).toEqual(['ref2', 60, 'identifier']);
  });

  it('are found where the identifier is written on the first row only', async () => {
    const table = tableOf({ name: 'patient_id', columns: 'nothing constant' });
    const isFirst = (at) => table.patients[at] !== table.patients[at - 1];
    const result = await read(table.rows.map((row, at) => ({ ...row, patient_id: isFirst(at) ? row.patient_id : '' })));
    expect([groupCount(result), strays(result, table.patients)]).toEqual([120, 0]);
  });

  it.each(['age and sex', 'a drifting age', 'age alone'])('are found with no identifier, by %s', async (columns) => {
    const table = tableOf({ name: '', columns });
    const result = await read(table.rows);
    expect([result.data.excluded, strays(result, table.patients)]).toEqual([[], 0]);
    expect(groupCount(result)).toBeGreaterThan(100);
    expect(warning(result, 'repeated-patients').columns).toContain('age');
  });

  it('are found in a cohort that is read by a model', async () => {
    const { rows } = tableOf({ name: 'MRD No.' });
    const { cohort, data } = await read(rows);
    const model = { fields: cohort.fields, outcome: data };
    const again = await readCohortAs(sourceOf(csvOf(rows.toReversed())), model, readingSettings.parse({}));
    expect([again.data.group, groupCount(again)]).toEqual(['MRD No.', 120]);
    expect(again.cohort.identifiers).toEqual(cohort.identifiers.toReversed());
  });
});

describe('independent patients', () => {
  const zipf = (random, levels) => Math.floor(levels ** random.float());
  const expectIndependent = (result, name, kind) => {
    expect([result.data.group, groupCount(result)]).toEqual([null, result.data.rows]);
    expect(fieldOf(result, name)?.kind).toBe(kind);
  };

  it.each([
    ['diagnosis', 300, (code) => `I${code}.9`],
    ['physician_id', 200, (code) => 1000 + code],
    ['discharge_disposition_id', 20, (code) => code + 1],
    ['attending', 150, (code) => 1000 + ((code * 7919) % 8999)],
    ['concept', 60, (code) => 22_298_006 + 1_000_003 * code],
  ])('may share a %s of %i levels that decides much of the outcome', async (name, levels, spell) => {
    const random = createRandom(1, name);
    const effects = timesOf(levels, () => 1.5 * random.normal());
    const table = cohort(random, 1500, () => {
      const code = random.int(levels);
      return { [name]: spell(code), effect: effects[code] };
    });
    expectIndependent(await read(table), name, 'category');
  });

  it('may share a diagnosis that has a chapter and a tariff, and goes with age', async () => {
    const random = createRandom(2);
    const table = cohort(random, 1500, (_, { age }) => {
      const code = zipf(random, 200);
      return {
        reason: `J${code}`,
        chapter: `C${code % 9}`,
        tariff: 900 + ((code * 37) % 101),
        age: age + (code % 7) * 3,
      };
    });
    expectIndependent(await read(table), 'reason', 'category');
  });

  it('may share measurements that others are worked out from', async () => {
    const random = createRandom(3);
    const table = cohort(random, 600, (_, { bmi }) => {
      const [height, glucose] = [rounded(170 + 9 * random.normal()), 1 + random.int(300)];
      const weight = rounded((bmi * height ** 2) / 1e4);
      return {
        height,
        weight,
        area: Math.sqrt(height * weight) / 60,
        glucose,
        mmol: glucose / 18,
        a1c: rounded(2 + glucose / 29, 1),
      };
    });
    const result = await read(table);
    for (const name of ['height', 'weight', 'glucose']) expectIndependent(result, name, 'number');
  });

  it.each([['age'], ['sex', 'age'], ['stroke', 'sbp', 'bmi']])('may be sorted by %s %s', async (...keys) => {
    const compare = (a, b) => keys.map((key) => (a[key] > b[key]) - (a[key] < b[key])).find(Boolean) ?? 0;
    const sorted = cohort(createRandom(4), 800).sort(compare);
    expectIndependent(await read(sorted), 'sbp', 'number');
  });

  it('may share a procedure that only one sex has', async () => {
    const random = createRandom(7);
    const table = cohort(random, 900, (_, { sex }) => ({ op: `${sex}${random.int(40)}` }));
    expectIndependent(await read(table), 'op', 'category');
  });

  it('may have a prothrombin time', async () => {
    const random = createRandom(6);
    const table = cohort(random, 300, () => ({ PT: rounded(13 + 2 * random.normal(), 1) }));
    expectIndependent(await read(table), 'PT', 'number');
  });

  it('may have a "patient" that is a kind of care', async () => {
    const table = cohort(createRandom(5), 300, (row) => ({
      patient: ['inpatient', 'outpatient', 'day case'][row % 3],
    }));
    expectIndependent(await read(table), 'patient', 'category');
  });
});

describe("a person's numbers", () => {
  const readWith = (name, make) => {
    const random = createRandom(1, name);
    return read(cohort(random, 400, (row) => make(random, row)));
  };

  it.each([
    ['contact', (random) => (random.float() < 0.3 ? '' : 7_700_900_000 + random.int(999_999))],
    ['kin', (random, row) => (row % 100 === 0 ? 447_700_900_000 + random.int(999) : '')],
    ['insurer', (random) => (random.float() < 0.3 ? 0 : 100_000_000 + random.int(899_999_999))],
    ['nat', (random) => `0${10_000_000 + random.int(89_999_999)}`],
    ['folder', (random) => 100_000 + random.int(900_000)],
    ['Akte', (random) => 3_000_000 + random.int(2_000_000)],
    ['claim ref', (random) => 34_000 + random.int(41_000)],
  ])('are left out: %s', async (name, make) => {
    const result = await readWith(name, (random, row) => ({ [name]: make(random, row) }));
    expect([reasonFor(result, name), groupCount(result)]).toEqual(['identifier', expect.closeTo(400, -1)]);
  });

  it.each([
    ['platelets', (random) => rounded(250_000 + 60_000 * random.normal())],
    ['red_cells', (random) => 10_000 * rounded(450 + 50 * random.normal())],
    ['charges', (random) => rounded(Math.exp(11 + random.normal()))],
    ['viral_load', (random) => rounded(Math.exp(12 + 3 * random.normal()))],
  ])('are not the large values of %s', async (name, make) => {
    expect(fieldOf(await readWith(name, (random) => ({ [name]: make(random) })), name).kind).toBe('number');
  });

  it('are not an evenly spread measurement that goes with the outcome', async () => {
    const result = await readWith('income', (random) => {
      const income = 10_000 + random.int(90_000);
      return { income, effect: (55_000 - income) / 25_000 };
    });
    expect(fieldOf(result, 'income').kind).toBe('number');
  });

  it('are hashed for recognition, and marked where other tables would have the same', async () => {
    const numbered = (identifier) =>
      readWith('id', (_, row) => ({ id: row === 0 ? '' : IDENTIFIERS[identifier](row) }));
    const { identifiers } = (await numbered('counted')).cohort;
    expect([identifiers[0], new Set(identifiers).size, identifiers.includes(2)]).toEqual([Number.NaN, 400, false]);
    const serial = await Promise.all(['counted', 'prefixed', 'eight digits'].map(numbered));
    expect(serial.map(({ cohort }) => cohort.serialIdentifiers)).toEqual([true, true, undefined]);
  });
});

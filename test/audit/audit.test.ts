import { beforeEach, describe, expect, it } from 'vitest';
import { createRandom, type Random } from '../../shared/core/random.ts';
import { rileyCriteria } from '../../shared/table/audit/sample-size.ts';
import { doubted, groupCount, patients, read, reasonFor, sample, warning, withColumns } from '../table/support.ts';
import { cohort, oversampled } from './cohorts.ts';

let random: Random;
beforeEach(({ task }) => {
  random = createRandom(1, task.name);
});

const chance = (probability) => Number(random.float() < probability);
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const anonymous = (records) => records.map(({ id, ...rest }) => rest);
const visits = (identify) =>
  anonymous(patients).flatMap((patient, row) =>
    [0, 1, 2].map((visit) => ({
      ...identify(row),
      ...patient,
      avg_glucose_level: (patient.avg_glucose_level + visit / 3).toFixed(2),
    })),
  );

describe('copied rows', () => {
  it.each([1, 40, 600])('are found and joined, %i of them, under new identifiers', async (count) => {
    const result = await read([
      ...patients,
      ...patients.slice(0, count).map((patient) => ({ ...patient, id: `${patient.id}b` })),
    ]);
    expect(warning(result, 'duplicate-rows').message).toMatch(new RegExp(`^${count} row`));
    expect([...result.cohort.groups.slice(600)]).toEqual([...result.cohort.groups.slice(0, count)]);
    expect(groupCount(result)).toBe(600);
    expect(codesOf(result)).not.toContain('oversampled');
  });

  it.each([
    [['hypertension', 'heart_disease', 'ever_married']],
    [['gender', 'age', 'hypertension']],
    [
      [
        'gender',
        'age',
        'hypertension',
        'heart_disease',
        'ever_married',
        'work_type',
        'Residence_type',
        'smoking_status',
      ],
    ],
    [['age', 'bmi', 'gender']],
  ])('are not seen in rows that %j make equal by chance', async (predictors) => {
    const result = await read(sample(3000), { predictors });
    expect(groupCount(result)).toBe(3000);
    expect(codesOf(result)).not.toContain('duplicate-rows');
  });

  it('are not seen in flags that go together', async () => {
    const table = patients.map(({ stroke }) => {
      const frailty = random.float() ** 2;
      return {
        ...Object.fromEntries(Array.from({ length: 14 }, (_, flag) => [`flag${flag}`, chance(frailty)])),
        stroke,
      };
    });
    expect(codesOf(await read(table))).not.toContain('duplicate-rows');
  });
});

describe('repeated patients', () => {
  it.each([
    ['id', (row) => row * 7],
    ['PatientNumber', (row) => `p${row}`],
    ['pnr', (row) => 10_000 + ((row * 7919) % 80_000)],
    ['kennung', (row) => `K-${row}`],
  ])('are found under %s', async (name, identify) => {
    const result = await read(visits((row) => ({ [name]: identify(row) })));
    expect([result.data.group, reasonFor(result, name), groupCount(result)]).toEqual([name, 'identifier', 600]);
    expect(warning(result, 'repeated-patients').message).toMatch(/1,800 rows come from 600 patients/);
    expect(doubted(result)).toEqual([]);
  });

  it.each(['', 'N/A', 0])('are not made of rows whose identifier is %j', async (blank) => {
    const result = await read(withColumns((_, row) => ({ id: row % 5 === 0 ? blank : row })));
    expect([result.data.group, groupCount(result)]).toEqual([null, 600]);
  });

  it.each(['hospital_id', 'study_id', 'doctorID', 'batch_id'])(
    'are not made of one %s, which --group takes for a site',
    async (name) => {
      const table = withColumns((_, row) => ({ [name]: row % 25 }));
      expect(groupCount(await read(table))).toBe(600);
      const grouped = await read(table, { group: name });
      expect([groupCount(grouped), grouped.cohort.sites.names.length]).toEqual([600, 25]);
      expect(warning(grouped, 'sites-as-groups').message).toContain(`--site ${name}`);
    },
  );
});

describe('columns that give the outcome away', () => {
  const plus = (name, valueFor) => withColumns((patient) => ({ [name]: valueFor(patient) }));

  it.each([
    ['a copy', ({ stroke }) => (stroke ? 'Yes' : 'No')],
    ['a copy with gaps', ({ stroke }) => (chance(0.1) ? '' : 1 - stroke)],
    ['a subtype', ({ stroke }) => (stroke ? ['ischaemic', 'bleed'][chance(0.3)] : 'none')],
    ['a score', ({ stroke }) => (stroke ? 1 + random.int(30) : 0)],
    ['a field for events alone', ({ stroke }) => (stroke ? random.int(30) : '')],
  ])('are left out where they are perfect: %s', async (_, valueFor) => {
    const table = plus('extra', valueFor);
    const [result, kept] = [await read(table), await read(table, { keep: ['extra'] })];
    expect([doubted(result), reasonFor(result, 'extra')]).toEqual([['extra'], 'gives the outcome away']);
    expect([doubted(kept), reasonFor(kept, 'extra')]).toEqual([[], undefined]);
  });

  it.each([
    ['noisy', ({ stroke }) => chance(stroke ? 0.95 : 0.05)],
    ['thrombolysis', ({ stroke }) => chance(stroke ? 0.25 : 0)],
    ['ward', ({ stroke }) => (stroke && chance(0.4) ? 'neurology' : ['home', 'general'][chance(0.5)])],
    ['nihss', ({ stroke }) => (stroke && chance(0.5) ? random.int(30) : '')],
    ['any_cvd', ({ stroke }) => stroke || chance(0.4)],
    ['time', ({ stroke }) => random.int(stroke ? 150 : 290)],
    ['FollowUpMonths', ({ stroke }) => random.int(stroke ? 40 : 60)],
    ['days_in_study', ({ stroke }) => random.int(stroke ? 120 : 290)],
    ['t', ({ stroke }) => (stroke || chance(0.4) ? random.int(365) : 365)],
    ['discharged_to_rehab', ({ stroke }) => chance(stroke ? 0.75 : 0.15)],
  ])('are named and left to the user otherwise: %s', async (name, valueFor) => {
    const table = plus(name, valueFor);
    const result = await read(table);
    expect([doubted(result), reasonFor(result, name)]).toEqual([[name], undefined]);
    expect(doubted(await read(table, { keep: [name] }))).toEqual([]);
  });

  it.each([
    ['troponin', ({ stroke }) => (random.normal() + 1.4 * stroke).toFixed(2)],
    ['prior_stroke', ({ stroke }) => chance(stroke ? 0.55 : 0.05)],
    ['diabetes_duration', ({ stroke }) => random.int(stroke ? 30 : 15)],
    ['prothrombin_time', ({ stroke }) => (12 + random.normal() + stroke).toFixed(1)],
    ['county', () => `county ${random.int(90)}`],
  ])('do not include the risk factor %s', async (name, valueFor) => {
    expect(doubted(await read(plus(name, valueFor)))).toEqual([]);
  });
});

describe('oversampling before upload', () => {
  const complete = anonymous(sample(1500)).filter(({ bmi }) => bmi !== 'N/A');
  const cases = complete.filter(({ stroke }) => stroke);
  const numbers = ['age', 'avg_glucose_level', 'bmi'];
  const grown = (make) => [
    ...complete,
    ...Array.from({ length: complete.length - 2 * cases.length }, () => make(cases[random.int(cases.length)])),
  ];
  const nearest = new Map(
    cases.map((parent) => {
      const distances = cases.map((other) => [Math.hypot(...numbers.map((name) => other[name] - parent[name])), other]);
      return [parent, distances.sort(([a], [b]) => a - b).map(([, other]) => other)];
    }),
  );
  const smote = (spell) => (parent) => {
    const neighbour = nearest.get(parent)[1 + random.int(5)];
    const step = random.float();
    return {
      ...parent,
      ...Object.fromEntries(
        numbers.map((name) => [name, spell(parent[name] + step * (neighbour[name] - parent[name]))]),
      ),
    };
  };

  it.each([
    ['copies', (parent) => parent, /are copies/],
    ['SMOTE', smote(String), /between the recorded ones/],
    ['SMOTE, rounded', smote((value) => value.toFixed(2)), /along lines/],
  ])('is found: %s', async (_, make, evidence) => {
    expect(warning(await read(grown(make)), 'oversampled').message).toMatch(evidence);
  });

  it.each([
    ['copies', ['age', 'sex', 'stroke'], /copies of each other/],
    ['rounded SMOTE', ['age', 'sex', 'sbp', 'bmi', 'stroke'], /clumps/],
    ['noisy copies', ['age', 'sex', 'sbp', 'bmi', 'stroke'], /clumps/],
  ])('is found in a narrow table: %s', async (method, names, evidence) => {
    const table = cohort(random, 500, () => ({ effect: -1.2 })).map((row) =>
      Object.fromEntries(names.map((name) => [name, row[name]])),
    );
    expect(warning(await read(oversampled(random, table, method)), 'oversampled').message).toMatch(evidence);
  });

  it('is not seen where the rows of both outcomes are copied', async () => {
    const table = cohort(random, 300, () => ({ effect: 1.5 }));
    expect(codesOf(await read([...table, ...table, ...table.slice(150)]))).not.toContain('oversampled');
  });

  it('is not seen in a cohort that is only balanced', async () => {
    const balanced = [...cases, ...complete.filter(({ stroke }) => !stroke).slice(0, cases.length)];
    expect(codesOf(await read(balanced))).not.toContain('oversampled');
  });
});

describe('missingness', () => {
  it('is reported only where it goes with the outcome', async () => {
    const table = withColumns(({ stroke, age }) => ({
      a: chance(stroke ? 0.4 : 0.1) ? '' : age + 1,
      b: chance(0.2) ? '' : age + 2,
    }));
    expect(warning(await read(table, { predictors: ['a', 'b'] }), 'informative-missingness').columns).toEqual(['a']);
  });
});

describe("Riley's criteria", () => {
  it('give the worked examples of the paper', () => {
    expect([0.5, 0.2, 0.1].map((rate) => rileyCriteria(10, rate).overallRisk)).toEqual([385, 246, 139]);
    expect(rileyCriteria(10, 0.3).meanError).toBeCloseTo(461, -0.5);
    expect(rileyCriteria(20, 0.3, 0.1).shrinkage).toBeCloseTo(1698, -0.5);
    expect(rileyCriteria(20, 0.05, 0.2).optimism / 1079).toBeCloseTo(1, 1);
  });

  it('warn of a small cohort, and not of a large one', async () => {
    expect(warning(await read(patients), 'too-few-events').message).toMatch(/600 patients .* 14 predictor parameters/);
    expect(codesOf(await read(sample(3000)))).not.toContain('too-few-events');
  });
});

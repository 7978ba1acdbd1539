import { describe, expect, it } from 'vitest';
import { createRandom } from '../../shared/core/random.ts';
import { inspectTable } from '../../shared/table/inspect.ts';
import { readingSettings } from '../../shared/table/settings.ts';
import { csvOf, doubted, fieldOf, groupCount, read, reasonFor, sourceOf, warning } from '../table/support.ts';
import { atSites, cohort, followed, rounded } from './cohorts.ts';

describe('a column that looks like a site', () => {
  const tableOf = (name, spell, sites = 12) => atSites(createRandom(1, name), { rows: 720, sites, name, spell });

  it.each([
    ['hospital_id', (site) => site + 1, undefined],
    ['HOSPNUM', (site) => 100 + 7 * site, undefined],
    ['Study Centre', (site) => `St ${'ABCDEFGHIJKL'[site]}`, 'category'],
    ['Standort', (site) => site + 1, 'category'],
    ['origin', (site) => `K${site}`, 'category'],
  ])('is named with --site, and is no measurement: %s', async (name, spell, kind) => {
    const table = tableOf(name, spell);
    const result = await read(table);
    expect([fieldOf(result, name)?.kind, groupCount(result), result.data.identifier]).toEqual([kind, 720, null]);
    const { columns, answers } = warning(result, 'possible-site');
    expect(columns).toEqual([name]);
    expect(warning(await read(table, answers[0].settings), 'possible-site')).toBeUndefined();
  });

  it('is named even where it is ignored', async () => {
    const result = await read(tableOf('site', String, 3), { ignore: ['site'] });
    expect(warning(result, 'possible-site').message).toContain('--site site');
  });

  it('holds out whole countries where --group names them', async () => {
    const { cohort, data } = await read(
      tableOf('COUNTRY', (site) => `C${site}`, 4),
      { group: 'COUNTRY' },
    );
    expect([cohort.sites.names.length, data.site, data.group]).toEqual([4, 'COUNTRY', 'COUNTRY']);
  });

  it.each([
    ['hospital', (random) => ['yes', 'no'][random.int(2)]],
    ['hosp', (random) => Math.floor(-Math.log(random.float()))],
    ['hospital_days', (random) => 1 + random.int(14)],
    ['tumour_site', (random) => ['colon', 'rectum', 'anus'][random.int(3)]],
    ['age_band', (_, { age }) => `${5 * Math.floor(age / 5)}s`],
    ['pressure_decile', (_, { sbp }) => Math.floor(sbp / 10)],
  ])('is not %s', async (name, make) => {
    const random = createRandom(1, name);
    const result = await read(cohort(random, 600, (_, values) => ({ [name]: make(random, values) })));
    expect([warning(result, 'possible-site'), reasonFor(result, name)]).toEqual([undefined, undefined]);
  });
});

describe('a follow-up column without --time', () => {
  const tableOf = (name) => followed(createRandom(1, name), { rows: 700, name });

  it.each(['time', 'fu_years', 'TIMESTRK', 'years', 'years_to_stroke'])('is offered that option: %s', async (name) => {
    const table = tableOf(name);
    const { message, answers } = warning(await read(table), 'outcome-proxy');
    expect(message).toContain(`--time ${name}`);
    const settled = await read(table, answers.at(-1).settings);
    expect([doubted(settled), warning(settled, 'unequal-follow-up')]).toEqual([[], undefined]);
  });

  it.each([{}, { ignore: ['time'] }, { predictors: ['age'] }])(
    'says that the risk has no period, with %j',
    async (settings) => {
      expect(warning(await read(tableOf('time'), settings), 'unequal-follow-up').columns).toEqual(['time']);
    },
  );

  it.each([
    [0.05, false],
    [0.2, true],
  ])('allows thirty-day mortality unless over a tenth were lost sooner: %d', async (lost, isUnequal) => {
    const random = createRandom(2);
    const daysOf = ({ stroke }) => (stroke || random.float() < lost ? 1 + random.int(29) : 30 + random.int(300));
    const table = cohort(random, 600).map((patient) => ({ ...patient, follow_up_days: daysOf(patient) }));
    const result = await read(table, { ignore: ['follow_up_days'] });
    expect(Boolean(warning(result, 'unequal-follow-up'))).toBe(isUnequal);
  });

  it.each(['time_in_range', 'years_of_education'])('is not %s, although that is lower with the event', async (name) => {
    const random = createRandom(3);
    const table = cohort(random, 600).map((row) => ({
      ...row,
      [name]: rounded(60 - 4 * row.stroke + 10 * random.normal()),
    }));
    const result = await read(table);
    expect([doubted(result), warning(result, 'unequal-follow-up')]).toEqual([[], undefined]);
  });
});

describe('the event', () => {
  const patients = cohort(createRandom(4), 200);
  /** The event is the commoner value, so that rarity cannot decide. */
  const tableOf = (event, other) => patients.map((patient) => ({ ...patient, stroke: patient.stroke ? other : event }));

  it.each([
    ['Dead', 'Alive'],
    ['died', 'survived'],
    ['Expired', 'Discharged'],
    ['Non-survivor', 'Survivor'],
    ['did not survive', 'survived'],
    ['1:DECEASED', '0:LIVING'],
    ['Died in hospital', 'Discharged alive'],
    ['+', '-'],
    ['Case', 'Control'],
    ['poor', 'good'],
    ['recurrence-events', 'no-recurrence-events'],
    ['Readmitted', 'Not readmitted'],
    ['ckd', 'notckd'],
    ['disease', 'disease-free'],
    ['死亡', '存活'],
  ])('is %s beside %s', async (event, other) => {
    const result = await read(tableOf(event, other));
    expect([result.data.positive, warning(result, 'assumed-event')]).toEqual([event, undefined]);
  });

  it.each([
    ['Home', 'Transferred'],
    ['good', 'excellent'],
    ['stroke mimic', 'confirmed'],
    ['none', 'non-fatal stroke'],
    ['relapse', 'death'],
  ])('is only assumed between %s and %s, until it is chosen', async (common, rare) => {
    const result = await read(tableOf(common, rare));
    expect(result.data.positive).toBe(rare);
    const [{ settings }] = warning(result, 'assumed-event').answers;
    expect(warning(await read(tableOf(common, rare), settings), 'assumed-event')).toBeUndefined();
  });
});

describe('an inspection', () => {
  const table = cohort(createRandom(5), 200).map(({ stroke, ...rest }, row) => ({
    ...rest,
    note: row === 3 ? 'rang her daughter' : 'none given',
    status: stroke + 1,
  }));
  const inspect = (settings) => inspectTable(sourceOf(csvOf(table)), readingSettings.parse(settings));

  it('lists the columns and no private text before an outcome is chosen, and its answers lead to a reading', async () => {
    const first = await inspect({});
    expect(first.columns).toContainEqual({ name: 'status', looksLike: 'number', values: ['1', '2'] });
    expect(JSON.stringify(first)).not.toContain('daughter');
    const target = first.refusal.answers.at(-1).settings;
    const positive = (await inspect(target)).refusal.answers.at(-1).settings;
    expect((await inspect({ ...target, ...positive })).read.data).toMatchObject({ target: 'status', positive: '2' });
  });
});

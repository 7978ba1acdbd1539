import { describe, expect, it } from 'vitest';
import { createRandom } from '../../shared/core/random.ts';
import { readCohortAs } from '../../shared/table/read-cohort.ts';
import { readingSettings } from '../../shared/table/settings.ts';
import {
  csvOf,
  doubted,
  groupCount,
  read,
  reasonFor,
  refusal,
  sourceOf,
  warning,
  withColumns,
} from '../table/support.ts';

/** Every 12 rows repeat these endings, so the counts by a horizon of 5 can be worked out by hand. */
const ENDINGS = [
  ['stroke', 1],
  ['stroke', 5],
  ['stroke', 7],
  ['death', 2],
  ['death', 9],
  ['moved', 3],
  ['alive', 4.5],
  ['alive', 5],
  ['alive', 6],
  ['alive', 8],
  ['alive', 10],
  ['alive', 10],
];
const followed = withColumns((_, row) => ({ stroke: ENDINGS[row % 12][0], years: ENDINGS[row % 12][1] }));
const FIVE_YEARS = { time: 'years', horizon: 5, positive: 'stroke', competing: ['death'] };
const changed = (make) => withColumns(make, followed);
const recoded = (codes) => changed(({ stroke }) => ({ stroke: codes[stroke] }));

describe('follow-up', () => {
  it('counts an event at the horizon, and neither a later one nor a loss at the horizon', async () => {
    const result = await read(followed, FIVE_YEARS);
    expect([...result.cohort.outcome.slice(0, 12)]).toEqual([1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    expect([...result.cohort.followUp.ending.slice(0, 7)]).toEqual([1, 1, 1, 2, 2, 0, 0]);
    expect(result.data).toMatchObject({
      events: 100,
      negative: 'alive',
      competing: ['death'],
      followUp: { time: 'years', horizon: 5, events: 100, competing: 50, censored: 100 },
    });
    expect([reasonFor(result, 'years'), doubted(result)]).toEqual(['follow-up time', []]);
  });

  it('takes the evident event among the values that do not compete, and otherwise asks', async () => {
    const coded = recoded({ alive: 0, moved: 0, stroke: 1, death: 2 });
    const period = { time: 'years', horizon: 5 };
    expect((await read(coded, { ...period, competing: [2] })).data.positive).toBe('1');
    expect(await refusal(read(coded, period))).toMatch(/--positive/);
    expect(warning(await read(coded, { ...period, positive: 1 }), 'censored-values').message).toMatch(/--competing/);
  });

  it('asks what 1 means in a column that is named for censoring', async () => {
    const table = followed.map(({ stroke, ...rest }) => ({ ...rest, CNSR: Number(stroke !== 'stroke') }));
    expect(await refusal(read(table, { target: 'CNSR', time: 'years', horizon: 5 }))).toMatch(/--positive/);
  });

  it.each([
    [-1, /negative in 1 row \(line 9\)/],
    ['', /missing in 1 row \(line 9\)/],
    ['soon', /not a number in 1 row \(line 9\)/],
  ])('refuses a time of %j', async (time, cause) => {
    const table = changed(({ years }, row) => ({ years: row === 7 ? time : years }));
    expect(await refusal(read(table, FIVE_YEARS))).toMatch(cause);
  });

  it.each([
    [{ horizon: undefined }, /--time needs --horizon/],
    [{ time: undefined }, /--horizon needs --time/],
    [{ time: undefined, horizon: undefined }, /--competing needs --time/],
    [{ competing: ['died'] }, /"death".*and not "died"/],
    [{ competing: ['stroke'] }, /both the event and a competing one/],
    [{ horizon: 0.5 }, /0 patients with the event \("stroke"\) by 0.5.*--horizon/],
    [{ time: 'stroke' }, /both --target and --time/],
    [{ keep: ['years'] }, /cannot be a predictor/],
  ])('refuses %j', async (settings, cause) => {
    expect(await refusal(read(followed, { ...FIVE_YEARS, ...settings }))).toMatch(cause);
  });

  it('refuses a horizon that almost nobody reaches, and suggests one that works', async () => {
    const table = changed(({ years }, row) => ({ years: row < 6 ? 20 : years }));
    const message = await refusal(read(table, { ...FIVE_YEARS, horizon: 15 }));
    expect(message).toMatch(/6 patients of 600 are still observed/);
    const horizon = Number(/such as (\d+)/.exec(message)[1]);
    expect((await read(table, { ...FIVE_YEARS, horizon })).data.followUp.horizon).toBe(horizon);
  });

  it.each([
    ['ever_stroke', ({ stroke }) => Number(stroke === 'stroke')],
    ['died', ({ stroke }) => Number(stroke === 'death')],
    ['by_five', ({ stroke, years }) => Number(years < 5 ? stroke !== 'death' : years === 5 && stroke === 'stroke')],
  ])('leaves out %s, which tells how it ended', async (name, valueFor) => {
    const table = changed((patient) => ({ [name]: valueFor(patient) }));
    expect(reasonFor(await read(table, FIVE_YEARS), name)).toBe('gives the outcome away');
  });

  it('does not count the censored towards the sample size', async () => {
    expect(warning(await read(followed, FIVE_YEARS), 'too-few-events').message).toMatch(
      /^500 patients with 100 events/,
    );
  });
});

describe("a cohort read by a model's follow-up", async () => {
  const { cohort, data } = await read(followed, FIVE_YEARS);
  const followUp = { time: 'years', horizon: 5, competing: ['death'] };
  const model = { fields: cohort.fields, outcome: { ...data, followUp } };
  const readAs = (table, settings = {}) => readCohortAs(sourceOf(csvOf(table)), model, readingSettings.parse(settings));

  it('needs no settings', async () => {
    expect((await readAs(followed)).cohort.followUp).toEqual(cohort.followUp);
  });

  it('may have another column in another unit', async () => {
    const table = followed.map(({ years, ...rest }) => ({ ...rest, months: 12 * years }));
    expect(await refusal(readAs(table))).toMatch(/"years".*--time/);
    const result = await readAs(table, { time: 'months', horizon: 60 });
    expect(result.cohort.outcome).toEqual(cohort.outcome);
    expect(warning(result, 'other-horizon')).toBeDefined();
  });

  it('may lack deaths, but does not take them for censoring under another word', async () => {
    const spelled = (death) => recoded({ alive: 'alive', moved: 'alive', stroke: 'stroke', death });
    expect((await readAs(spelled('alive'))).data.followUp.competing).toBe(0);
    expect(await refusal(readAs(spelled('died')))).toMatch(/--competing/);
    expect((await readAs(spelled('died'), { competing: ['died'] })).data.followUp.competing).toBe(50);
  });
});

describe('sites', () => {
  const atSites = (siteOf) => withColumns((_, row) => ({ centre: siteOf(row) }));

  it('are neither predictors nor patients, and blanks form a site', async () => {
    const table = atSites((row) => ['York', 'Bath', 'york ', ''][row % 4]);
    const result = await read(table, { site: 'centre', group: 'centre' });
    expect(result.cohort.sites.names).toEqual(['Bath', expect.stringMatching(/york/i), '(not recorded)']);
    expect([...result.cohort.sites.ofRow.slice(0, 4)]).toEqual([1, 0, 1, 2]);
    expect([result.data.site, reasonFor(result, 'centre'), groupCount(result)]).toEqual(['centre', 'site', 600]);
  });

  it('are refused where there is one, or one for each patient', async () => {
    const one = atSites(() => 'York');
    expect(await refusal(read(one, { site: 'centre' }))).toMatch(/only one site/);
    expect(await refusal(read(one, { site: 'id' }))).toMatch(/--group id/);
  });
});

describe('dates', () => {
  const dated = (dateOf) => withColumns((_, row) => ({ seen: dateOf(row) }));

  it('are days from 1970, may have gaps, and are no predictor', async () => {
    const result = await read(
      dated((row) => (row === 2 ? '' : `${13 + (row % 9)}/01/1970`)),
      { date: 'seen' },
    );
    expect([...result.cohort.dates.slice(0, 3)]).toEqual([12, 13, Number.NaN]);
    expect([reasonFor(result, 'seen'), warning(result, 'missing-dates').columns]).toEqual(['date', ['seen']]);
  });

  it.each([
    [(row) => `0${1 + (row % 9)}/0${1 + (row % 7)}/2020`, /two ways|one way/],
    [() => '2020-01-31', /only one date/],
    [(row) => (row % 3 ? '' : `2020-01-1${row % 7}`), /no date in 400 rows/],
  ])('are refused where they cannot order the patients: %#', async (dateOf, cause) => {
    expect(await refusal(read(dated(dateOf), { date: 'seen' }))).toMatch(cause);
  });
});

describe('an existing score', () => {
  it('is no predictor, and may have gaps', async () => {
    const table = withColumns((_, row) => ({ chads: row === 1 ? '' : row % 7 }));
    const result = await read(table, { baseline: 'chads' });
    expect([...result.cohort.baseline.scores.slice(0, 3)]).toEqual([0, Number.NaN, 2]);
    expect(reasonFor(result, 'chads')).toBe('existing score');
  });

  it('must hold numbers', async () => {
    const random = createRandom(1);
    const table = withColumns(() => ({ band: ['low', 'medium', 'high'][random.int(3)] }));
    expect(await refusal(read(table, { baseline: 'band' }))).toMatch(/"band" does not hold numbers/);
  });
});

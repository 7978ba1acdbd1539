import { describe, expect, it } from 'vitest';
import { loadModel, train } from '../../dist/index.js';
import { auc } from '../../shared/core/metrics.ts';
import { mean, sigmoid } from '../../shared/core/numbers.ts';
import { createRandom, shuffle } from '../../shared/core/random.ts';
import { COLUMNS, followed, IDENTIFIERS, oversampled, person, rounded, timesOf, tossOf } from '../audit/cohorts.ts';
import { scratchFolders } from '../support/cli.ts';
import { cellsOf, workbookOf } from '../table/saved-as.ts';
import { csvOf } from '../table/support.ts';

const scratch = scratchFolders();
/** The forest is there because it can learn a patient or a hospital by heart. */
const SETTINGS = { members: ['splines', 'forest'], selector: 'none', resampler: 'none', folds: 3, repeats: 1 };
const FRESH_ROWS = 3000;
/** The noise of an AUC on that many fresh rows. */
const AUC_NOISE = 0.025;

const withOutcome = (random, values, logOdds) => ({
  ...values,
  stroke: tossOf(random)(sigmoid(logOdds)),
  truth: sigmoid(logOdds),
});

/** A population is a function from a patient's number to that patient's rows, each with its true risk. */
const people =
  (random, more = () => ({})) =>
  (number) => {
    const { values, logOdds } = person(random);
    const { effect = 0, ...others } = more(number);
    return [withOutcome(random, { ...values, ...others }, logOdds + effect)];
  };

const returning =
  (random, { name, identifier, columns, rowsOf, signal = 0 }) =>
  (number) => {
    const trait = timesOf(6, random.normal);
    const ending = withOutcome(random, {}, signal * trait[0]);
    const rowAt = (visit) => ({
      [name]: IDENTIFIERS[identifier](number),
      ...COLUMNS[columns](random, trait, visit),
      ...ending,
    });
    return timesOf(rowsOf(number), rowAt);
  };

const draw = (population, count, from = 0) => timesOf(count, (number) => population(from + number)).flat();
const recorded = (rows) => rows.map(({ truth, ...row }) => row);

function trainOn(rows, settings = {}, content = csvOf(rows)) {
  return train({ name: 'cohort', content }, { store: scratch(), threads: 1, settings: { ...SETTINGS, ...settings } });
}

/** The summary's AUC must hold on fresh patients, none may be refused, and their risks must be right on average. */
async function expectTrue(summary, fresh, riskTolerance = 0.2) {
  const model = await loadModel(summary.paths.model);
  const predictions = model.predict(recorded(fresh));
  expect(predictions.flatMap(({ error }) => error ?? [])).toEqual([]);
  const risks = predictions.map(({ risk }) => risk);
  const area = auc(
    fresh.map(({ stroke }) => stroke),
    risks,
  );
  expect(area).toBeGreaterThan(summary.metrics.auc.low - AUC_NOISE);
  expect(area).toBeLessThan(summary.metrics.auc.high + AUC_NOISE);
  expect(Math.abs(Math.log(mean(risks) / mean(fresh.map(({ truth }) => truth))))).toBeLessThan(riskTolerance);
  const riskAmong = (test) => mean(risks.filter((_, row) => test(fresh[row])));
  return { area, riskAmong };
}

async function expectServedAndTrue(population, count) {
  const summary = await trainOn(recorded(draw(population, count)));
  expect(summary.heldBack).toEqual([]);
  const fresh = draw(population, FRESH_ROWS, count);
  return { summary, fresh, ...(await expectTrue(summary, fresh)) };
}

const reasonsOf = ({ heldBack }) => heldBack.map(({ code }) => code);

describe('repeated patients', () => {
  const stays = { name: 'stay_id', identifier: 'eight digits', columns: 'age and sex', rowsOf: () => 12 };
  const readmissions = {
    name: 'MRD No.',
    identifier: 'six digits',
    columns: 'a drifting age',
    rowsOf: (number) => 1 + (number % 4),
  };
  const unsteady = { name: 'RID', identifier: 'counted', columns: 'nothing constant', rowsOf: () => 5 };
  const lettered = { name: 'Fall', identifier: 'prefixed', columns: 'foreign names', rowsOf: () => 6 };

  it.each([
    [stays, 120],
    [readmissions, 400],
    [unsteady, 200],
    [lettered, 150],
  ])('do not make a coin toss look like a model: $name', async (kind, patients) => {
    const random = createRandom(1, kind.name);
    const summary = await trainOn(shuffle(recorded(draw(returning(random, kind), patients)), random));
    // Three standard errors of a coin toss's AUC on that many patients.
    expect(summary.metrics.auc.value).toBeLessThan(0.5 + 3 / Math.sqrt(3 * patients));
    expect(reasonsOf(summary)).toContain('no-better-than-chance');
  });

  it('do not flatter a real model', async () => {
    await expectServedAndTrue(returning(createRandom(2), { ...readmissions, signal: 1 }), 500);
  });

  it('are found in merged cells', async () => {
    const kind = { name: 'Ref', identifier: 'offset', columns: 'constant measurements', rowsOf: () => 6 };
    const rows = recorded(draw(returning(createRandom(3), kind), 120)).map((row, at) => ({
      ...row,
      Ref: at % 6 ? '' : row.Ref,
    }));
    const merged = timesOf(120, (patient) => `A${2 + 6 * patient}:A${7 + 6 * patient}`);
    const summary = await trainOn(rows, {}, workbookOf(cellsOf(rows), { merged }));
    expect([summary.data.group, reasonsOf(summary)]).toEqual([
      'Ref',
      expect.arrayContaining(['no-better-than-chance']),
    ]);
  });
});

describe('hospitals that differ', () => {
  const random = createRandom(4);
  const habits = timesOf(112, () => timesOf(3, random.normal));
  const at = (firstSite, sites) =>
    people(random, () => {
      const site = firstSite + random.int(sites);
      const [a, b] = habits[site].map((offset) => rounded(50 + 8 * offset + 2 * random.normal(), 1));
      return { hospital_id: site + 1, lab_a: a, lab_b: b, effect: 1.2 * habits[site][2] };
    });
  const rows = recorded(draw(at(0, 12), 1500));

  it('give figures that are said to be for those hospitals, and are', async () => {
    const summary = await trainOn(rows);
    expect(summary.warnings).toContainEqual(
      expect.objectContaining({ code: 'possible-site', columns: ['hospital_id'] }),
    );
    await expectTrue(summary, draw(at(0, 12), FRESH_ROWS));
  });

  it('give figures for new hospitals with --site, or no served model', async () => {
    const summary = await trainOn(rows, { site: 'hospital_id' });
    // The event rate of twelve hospitals says only so much of the next hundred's.
    if (summary.promoted) await expectTrue(summary, draw(at(12, 100), FRESH_ROWS), 0.7);
    else expect(reasonsOf(summary)).toEqual(expect.arrayContaining([expect.stringMatching(/chance|miscalibrated/)]));
  });
});

describe('the few sickest patients', () => {
  it('are told by a rare level', async () => {
    const random = createRandom(5);
    const state = (number) => (number % 110 === 0 ? 'stupor' : ['awake', 'drowsy'][Number(number % 7 === 0)]);
    const { riskAmong } = await expectServedAndTrue(
      people(random, (number) => ({ state: state(number), effect: state(number) === 'stupor' ? 6 : 0 })),
      1000,
    );
    expect(riskAmong(({ state }) => state === 'stupor')).toBeGreaterThan(
      2 * riskAmong(({ state }) => state === 'awake'),
    );
  });

  it('are told by a cluster of extreme values', async () => {
    const random = createRandom(6);
    const marker = (isIll) => rounded(Math.exp((isIll ? 8.5 : 2.5) + 0.5 * random.normal()), 1);
    const population = people(random, (number) => ({
      marker: marker(number % 125 === 0),
      effect: number % 125 === 0 ? 5 : 0,
    }));
    const { riskAmong } = await expectServedAndTrue(population, 2000);
    expect(riskAmong(({ marker }) => marker > 500)).toBeGreaterThan(0.5);
  });
});

it('many diagnoses each get an effect', async () => {
  const random = createRandom(7);
  const effects = timesOf(70, () => 1.3 * random.normal());
  const population = people(random, () => {
    const code = random.int(effects.length);
    return { reason: `K${code}.1`, effect: effects[code] };
  });
  const { area, fresh } = await expectServedAndTrue(population, 3500);
  const best = auc(
    fresh.map(({ stroke }) => stroke),
    fresh.map(({ truth }) => truth),
  );
  expect(area).toBeGreaterThan(best - 0.04);
});

it.each(['copies', 'SMOTE', 'rounded SMOTE'])('a table with %s among its events is not served', async (method) => {
  const random = createRandom(8, method);
  const rows = recorded(
    draw(
      people(random, () => ({ effect: -1 })),
      500,
    ),
  );
  const summary = await trainOn(oversampled(random, rows, method), { members: ['splines'] });
  expect(reasonsOf(summary)).toContain('oversampled');
});

describe('an outcome in words, where most have the event', () => {
  const population = people(createRandom(9), () => ({ effect: 2.4 }));
  const spelled = (words) => recorded(draw(population, 600)).map((row) => ({ ...row, stroke: words[row.stroke] }));

  it('is a model of death', async () => {
    const summary = await trainOn(spelled(['Survived', 'Deceased']));
    expect(summary.promoted).toBe(true);
    await expectTrue(summary, draw(population, FRESH_ROWS));
  });

  it('is not served where the words leave the event open', async () => {
    expect(reasonsOf(await trainOn(spelled(['Ward', 'Theatre'])))).toEqual(['assumed-event']);
  });
});

it("notes and personal numbers are no inputs, so new patients' own do not matter", async () => {
  const random = createRandom(10);
  const population = people(random, (number) => ({
    remarks: number % 15 === 0 ? `call ${number} about the results` : 'nil',
    policy: number % 4 === 0 ? '' : 5_000_000_000 + random.int(1e9),
  }));
  const { summary } = await expectServedAndTrue(population, 700);
  expect(summary.data.excluded.map(({ name }) => name)).toEqual(['remarks', 'policy']);
});

it('a ten-year model is not served from follow-up of any length', async () => {
  const rows = followed(createRandom(11), { rows: 800, name: 'fu_years' });
  const summary = await trainOn(rows, {
    members: ['splines'],
    ignore: ['fu_years'],
    outcome: { period: 'within ten years' },
  });
  expect(reasonsOf(summary)).toEqual(['unequal-follow-up']);
});

import { describe, expect, it } from 'vitest';
import { loadModel, monitor, recalibrate, train, validate } from '../../dist/index.js';
import { logit, mean, range } from '../../shared/core/numbers.ts';
import { unweighted } from '../../shared/core/target.ts';
import { columnsOf } from '../../shared/drift/readings.ts';
import { createScorer } from '../../shared/model/scorer.ts';
import { createSample, sampleCsv } from '../../shared/sample/sample.ts';
import { parseSettings } from '../../shared/settings/settings.ts';
import { createPatientReader } from '../../shared/table/patient.ts';
import { monitorModel } from '../../shared/validation/monitor.ts';
import { adjusted, fitRecalibration } from '../../shared/validation/recalibration-line.ts';
import { scratchFolders } from '../support/cli.ts';
import { changed, codesOf, LIGHT_SETTINGS, sourceOf, trainOn, unlabelled, ward } from '../support/drift.ts';

const scratch = scratchFolders();
const settings = parseSettings({});
const models = [];
for (const [seed, rows] of [2000, 3000, 5000, 5000].entries())
  models.push((await trainOn(ward(rows, seed), scratch())).model);

/** The results of so many trials, each with a seed of its own and one of the models. */
async function trials(count, trial) {
  const results = [];
  for (const at of range(count)) results.push(await trial(models[at % models.length], 1000 + at));
  return results;
}

async function findings(model, patients) {
  const { summary } = await monitorModel({ model, source: sourceOf(patients), settings, name: 'default' });
  return codesOf(summary.findings);
}

const outcomesOf = (patients) => Uint8Array.from(patients, ({ stroke }) => stroke);
function risksOf(model, patients) {
  const read = createPatientReader(model.fields, model.format);
  return createScorer(model).risks(columnsOf(patients.map(read), model.fields));
}

function lineFor(model, patients) {
  return fitRecalibration({ ...unweighted(outcomesOf(patients)), risk: risksOf(model, patients), rowsPerPatient: 1 });
}

describe('monitor', () => {
  it('alarms on at most 5% of 200 unchanged samples of 100 to 20,000 patients, outcomes included', async () => {
    const found = await trials(200, (model, seed) =>
      findings(model, ward(Math.round(100 * 200 ** ((seed - 1000) / 199)), seed)),
    );
    console.log('False alarms:', found.flat());
    expect(found.filter((codes) => codes.length > 0).length).toBeLessThanOrEqual(10);
  });

  const blind = (change) => (seed) => unlabelled(changed(ward(1000, seed), change));
  it.each([
    ['unit-change bilirubin', blind(({ bilirubin }) => ({ bilirubin: 17.1 * bilirubin }))],
    ['input-shift pressure', blind(({ pressure }) => ({ pressure: pressure - 9 }))],
    ['input-shift pressure', blind(() => ({ pressure: '' }))],
    ['miscalibrated', (seed) => changed(ward(1000, seed), (_, row) => (row % 2 ? { stroke: 0 } : {}))],
  ])('finds %s in 1,000 patients nine times in ten', async (code, patients) => {
    const found = await trials(60, async (model, seed) => (await findings(model, patients(seed))).includes(code));
    console.log(code, mean(found));
    expect(mean(found)).toBeGreaterThanOrEqual(0.9);
  });
});

describe('recalibration', () => {
  const populations = (options) => {
    const patients = ward(5000, 1, { ...options, trueRisk: true });
    return new Map(
      models.map((model) => [model, { truth: patients.map(({ risk }) => risk), risk: risksOf(model, patients) }]),
    );
  };

  it.each([
    [1, 1800],
    [-1, 10_300],
  ])('mends a shift of %d in the log-odds from 250 events, nine times in ten', async (logOddsShift, rows) => {
    const fresh = populations({ logOddsShift });
    const ratios = await trials(100, (model, seed) => {
      const line = lineFor(model, ward(rows, seed, { logOddsShift }));
      const { truth, risk } = fresh.get(model);
      return mean(truth) / mean(risk.map((value) => adjusted(line, value)));
    });
    const within = mean(ratios.map((ratio) => Math.abs(ratio - 1) <= 0.12));
    console.log('Within 0.88 to 1.12:', within, 'events:', rows * mean(fresh.get(models[0]).truth));
    expect(within).toBeGreaterThanOrEqual(0.9);
  });

  it('does next to no harm on 200 unshifted patients', async () => {
    const fresh = populations({});
    const harms = await trials(100, (model, seed) => {
      const line = lineFor(model, ward(200, seed));
      const { truth, risk } = fresh.get(model);
      const brier = (risks) =>
        mean(risks.map((value, row) => (value - truth[row]) ** 2 + truth[row] * (1 - truth[row])));
      return brier(risk.map((value) => adjusted(line, value))) / brier(risk) - 1;
    });
    console.log(
      'Rise in the Brier score:',
      mean(harms),
      'unchanged:',
      mean(harms.map((harm) => Math.abs(harm) < 1e-9)),
    );
    expect(mean(harms)).toBeLessThan(0.003);
  });

  it('fits a slope where the events allow', async () => {
    const slopes = await trials(
      8,
      (model, seed) => lineFor(model, ward(4000, seed, { slope: 0.5, logOddsShift: 1 })).slope,
    );
    expect(mean(slopes)).toBeCloseTo(0.55, 0.7);
    expect(lineFor(models[0], ward(300, 1, { slope: 0.2 })).slope).toBe(1);
  });
});

it('validates, monitors and recalibrates a risk within a period', async () => {
  const store = scratch();
  const table = (options) => ({ name: 'followed.csv', content: sampleCsv({ rows: 5000, deaths: true, ...options }) });
  const followUp = { time: 'years', horizon: 10, competing: ['died'] };
  await train(table({ seed: 1 }), { store, threads: 1, settings: { ...LIGHT_SETTINGS, ...followUp } });
  expect((await monitor(table({ seed: 2 }), { store })).findings).toEqual([]);

  const shifted = table({ seed: 3, logOddsShift: 1 });
  const { data, metrics } = await validate(shifted, { store });
  expect([data.followUp.horizon, metrics.observedToExpected.low > 1.4]).toEqual([10, true]);
  expect(codesOf((await monitor(shifted, { store })).findings)).toEqual(['miscalibrated']);

  expect(await recalibrate(shifted, { store })).toMatchObject({ promoted: true });
  const { patients, trueRisks } = createSample({ rows: 5000, deaths: true, seed: 4, logOddsShift: 1 });
  const risks = (await loadModel({ store })).predict(patients).map(({ risk }) => risk);
  expect(Math.abs(logit(mean(risks)) - logit(mean(trueRisks)))).toBeLessThan(0.12);
});

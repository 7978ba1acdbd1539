import { describe, expect, test } from 'vitest';
import { auc } from '../../shared/core/metrics.ts';
import { mean, range, sum } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { resamplePatients } from '../../shared/evaluate/bootstrap.ts';
import { measureMetrics } from '../../shared/evaluate/metrics.ts';
import { targetOf } from '../../shared/outcome/target-of.ts';
import { beatsChance } from '../../shared/results/bounds.ts';
import { handovers } from '../../shared/run/work.ts';
import { parseSettings } from '../../shared/settings/settings.ts';
import { scratchFolders } from '../support/cli.ts';
import { coverage } from '../support/estimates.ts';
import { cohortOf, numberField, scoredOf } from '../support/scored.ts';
import { acceptPatients, runStages, simulatedPatients, trueFigures } from '../support/simulated-runs.ts';

// With COHORTS=100, that many of each size are trained with the default settings, which takes many minutes.
const cohorts = Number(process.env.COHORTS ?? 0);
const settings = parseSettings(
  cohorts ? {} : { members: ['splines'], selector: 'none', resampler: 'none', impute: 'mean' },
);
// A few dozen cohorts give a rate only to about this.
const slack = cohorts ? 0 : 0.05;
const newFolder = scratchFolders();

async function trainMany(count, rows, population) {
  const models = [];
  for (const seed of range(count)) {
    const work = await runStages(
      newFolder(),
      await acceptPatients(simulatedPatients(rows, seed, population), settings),
    );
    models.push((await work.read(handovers.evaluated)).model);
  }
  return models;
}

describe('the figures of a training run', { timeout: 3_600_000 }, () => {
  test.for([
    [150, 40, 0.75],
    [1000, 20, 1],
  ])(
    "with %d patients cover the served model's true AUC and sensitivity",
    async ([rows, few, served], { annotate }) => {
      const fresh = simulatedPatients(20_000, 1_000_000);
      const models = await trainMany(cohorts || few, rows);
      const truths = models.map((model) => trueFigures(model, fresh));
      const covered = ['auc', 'recall', 'specificity'].map((name) =>
        coverage(
          models.map(({ metrics }) => metrics[name]),
          (place) => truths[place][name],
        ),
      );
      const passed = mean(models.map(({ metrics }) => Number(beatsChance(metrics))));
      await annotate(`AUC, sensitivity and specificity covered: ${covered.join(', ')}; better than chance: ${passed}`);
      expect(Math.min(...covered.slice(0, 2))).toBeGreaterThanOrEqual(0.9 - slack);
      expect(passed).toBeGreaterThanOrEqual(served - slack);
    },
  );

  test('call noise better than chance at most 5% of the time', async ({ annotate }) => {
    const models = await trainMany(cohorts || 40, 150, { strength: 0, intercept: -1.4 });
    const passed = mean(models.map(({ metrics }) => Number(beatsChance(metrics))));
    await annotate(`Better than chance: ${passed}`);
    expect(passed).toBeLessThanOrEqual(0.05 + slack);
  });
});

/** Strokes, deaths and losses all rise with age. `risk` is the true incidence at ten years, and `outcome` what all would show. */
function followedPatients(rows, seed) {
  const random = createRandom(seed, 'followed');
  const wait = (hazard) => -Math.log(1 - random.float()) / hazard;
  return Array.from(range(rows), () => {
    const age = random.normal();
    const [stroke, death] = [0.02 * Math.exp(0.7 * age + 0.5 * random.normal()), 0.02 * Math.exp(0.8 * age)];
    const waits = [wait(0.05 * Math.exp(0.5 * age)), wait(stroke), wait(death)];
    const time = Math.min(...waits);
    return {
      age,
      time,
      ending: waits.indexOf(time),
      risk: (stroke / (stroke + death)) * (1 - Math.exp(-10 * (stroke + death))),
      outcome: Number(waits[1] < Math.min(10, waits[2])),
    };
  });
}

test('with deaths, and losses that depend on age, the intervals cover 92% to 98% of the time', async ({ annotate }) => {
  const all = followedPatients(300_000, 1_000_000);
  const events = all.filter(({ outcome }) => outcome === 1);
  const truths = {
    auc: auc(
      all.map(({ outcome }) => outcome),
      all.map(({ risk }) => risk),
    ),
    brier: mean(all.map(({ outcome, risk }) => (outcome - risk) ** 2)),
    recall: sum(events.map(({ risk }) => Number(risk >= 0.2))) / events.length,
    observedToExpected: 1,
    calibrationSlope: 1,
  };
  const measured = Array.from(range(400), (seed) => {
    const patients = followedPatients(1000, seed);
    const column = (name) => Float64Array.from(patients, (patient) => patient[name]);
    const seen = scoredOf(
      patients.map(({ time, ending }) => Number(ending === 1 && time <= 10)),
      column('risk'),
    );
    const followUp = { time: column('time'), ending: new Uint8Array(column('ending')), horizon: 10 };
    const target = targetOf(cohortOf(seen, { fields: [numberField('age')], columns: [column('age')], followUp }));
    return measureMetrics({ ...seen, ...target }, resamplePatients(seen.groups, seed, 400)).metrics;
  });
  for (const [name, truth] of Object.entries(truths)) {
    const covered = coverage(
      measured.map((metrics) => metrics[name]),
      () => truth,
    );
    await annotate(`${name}: ${covered}`);
    expect.soft(Math.abs(covered - 0.95), name).toBeLessThanOrEqual(0.03);
  }
});

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadModel, train } from '../../dist/index.js';
import { mean, standardDeviation } from '../../shared/core/numbers.ts';
import { createRandom, shuffle } from '../../shared/core/random.ts';
import { scratchFolders } from '../support/cli.ts';
import { noRealCohorts, realCohort } from '../support/cohorts.ts';

const newFolder = scratchFolders();
const trainOn = (table, settings) => train(table, { store: newFolder(), settings });

function strokePatients() {
  const [names, ...rows] = readFileSync(realCohort('stroke-spd.csv'), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  return rows.map((cells) => Object.fromEntries(names.map((name, column) => [name, cells[column]])));
}

async function risksOf(summary, patients) {
  return (await loadModel(summary.paths.model)).predict(patients).map(({ risk }) => risk);
}

describe.skipIf(noRealCohorts)('with default settings', () => {
  test('the stroke table reaches its known ceiling, calibrated, and a blank BMI does not raise the risk', async () => {
    const summary = await trainOn(realCohort('stroke-spd.csv'));
    const { auc, brier, calibrationSlope, observedToExpected, recall } = summary.metrics;
    expect(summary).toMatchObject({ promoted: true, data: { excluded: [{ name: 'id', reason: 'identifier' }] } });
    expect(auc.value).toBeGreaterThanOrEqual(0.83);
    // Anything much higher would be a leak.
    expect(auc.value).toBeLessThan(0.86);
    expect(brier.value).toBeLessThanOrEqual(0.043);
    expect(Math.abs(calibrationSlope.value - 1)).toBeLessThanOrEqual(0.15);
    expect(Math.abs(observedToExpected.value - 1)).toBeLessThanOrEqual(0.1);
    expect(Math.abs(recall.value - 0.8)).toBeLessThanOrEqual(0.05);

    const patients = strokePatients();
    const blanked = await risksOf(
      summary,
      patients.map((patient) => ({ ...patient, bmi: null })),
    );
    expect(Math.abs(mean(blanked) / mean(await risksOf(summary, patients)) - 1)).toBeLessThan(0.1);
  });

  test('ten shuffles of its outcome give chance figures and risks near the event rate', async () => {
    const patients = strokePatients();
    const summaries = [];
    for (let seed = 0; seed < 10; seed++) {
      const outcome = shuffle(
        patients.map(({ stroke }) => stroke),
        createRandom(seed),
      );
      const rows = patients.map((patient, row) => Object.values({ ...patient, stroke: outcome[row] }));
      const summary = await trainOn({ name: 'shuffled.csv', content: [Object.keys(patients[0]), ...rows].join('\n') });
      const risks = await risksOf(summary, patients);
      expect(mean(risks)).toBeCloseTo(249 / 5110, 2);
      expect(standardDeviation(risks)).toBeLessThan(0.025);
      summaries.push(summary);
    }
    expect(Math.abs(mean(summaries.map(({ metrics }) => metrics.auc.value)) - 0.5)).toBeLessThanOrEqual(0.03);
    expect(summaries.filter(({ promoted }) => promoted).length).toBeLessThanOrEqual(1);
  });

  test.each([
    ['heart-duplicated.csv', { target: 'target' }, 0.87, 0.94],
    ['stroke-bsd.csv', {}, 0.82, 0.86],
    ['stroke-43k.csv', {}, 0.83, 0.88],
    ['hypothyroid.csv', { target: 'binaryClass' }, 0.99, 1],
    ['infarction-wide.csv', { target: 'LET_IS' }, 0.85, 0.97],
  ])('%s trains to a plausible AUC', async (file, settings, low, high) => {
    const { auc } = (await trainOn(realCohort(file), settings)).metrics;
    expect(auc.value).toBeGreaterThan(low);
    expect(auc.value).toBeLessThan(high);
  });
});

import { expect, test } from 'vitest';
import { createSample, loadModel, sampleCsv, train } from '../../dist/index.js';
import { range } from '../../shared/core/numbers.ts';
import { scratchFolders } from '../support/cli.ts';

const newFolder = scratchFolders();
const SAMPLE = { rows: 3000, logOddsShift: 1 };
const { patients } = createSample(SAMPLE);

async function modelOf(settings) {
  const table = { name: 'cohort.csv', content: sampleCsv(SAMPLE) };
  return loadModel((await train(table, { store: newFolder(), settings: { folds: 2, ...settings } })).paths.model);
}

test('under 3% of the patients who are ever flagged depend on the seed', async () => {
  const flags = [];
  for (const seed of [1, 2, 3]) flags.push((await modelOf({ seed })).predict(patients).map(({ flagged }) => flagged));
  const counts = patients.map((_, row) => flags.filter((own) => own[row]).length).filter((count) => count > 0);
  expect(counts.filter((count) => count < 3).length / counts.length).toBeLessThan(0.03);
});

test.each([
  ['the default members', {}],
  ["the papers' members", { members: ['forest', 'xgboost', 'svm'] }],
])('with %s, a declared direction holds for every patient, gaps included', async (_, settings) => {
  const model = await modelOf({ ...settings, columns: { age: { direction: 'rising' } } });
  for (const [row, patient] of patients.slice(0, 60).entries()) {
    const asked = row % 2 ? patient : { ...patient, bmi: null, hypertension: null, avg_glucose_level: null };
    const risks = model
      .predict(Array.from(range(160), (step) => ({ ...asked, age: 1 + step / 2 })))
      .map(({ risk }) => risk);
    expect(risks.filter((risk, step) => risk < risks[step - 1] - 1e-12)).toEqual([]);
    expect(risks.at(-1)).toBeGreaterThan(2 * risks[0]);
  }
});

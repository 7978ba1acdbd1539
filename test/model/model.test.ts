import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadModel, train } from '../../dist/index.js';
import { fromBytes, toBytes } from '../../shared/core/bytes.ts';
import { mean, range, sigmoid } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { LEARNERS } from '../../shared/learners/registry.ts';
import { decodeModel, encodeModel } from '../../shared/model/file.ts';
import { createScorer } from '../../shared/model/scorer.ts';
import { createSample, sampleCsv } from '../../shared/sample/sample.ts';
import { scratchFolders } from '../support/cli.ts';
import { correlation, rowsOf } from '../support/tables.ts';

const newFolder = scratchFolders();
const QUICK = { folds: 2, repeats: 1, search: { population: 6, iterations: 3 } };
const csvOf = (patients) => [Object.keys(patients[0]), ...patients.map(Object.values)].join('\n');

async function trained(content, settings) {
  const summary = await train(
    { name: 'table.csv', content },
    { store: newFolder(), threads: 1, settings: { ...QUICK, ...settings } },
  );
  const bytes = readFileSync(summary.paths.model);
  const { predict } = await loadModel(summary.paths.model);
  return {
    summary,
    bytes,
    model: decodeModel(bytes, 'model'),
    risksOf: (patients) => predict(patients).map(({ risk }) => risk),
  };
}

describe('a model of the sample', () => {
  const fresh = createSample({ rows: 2000, seed: 2 });
  let run: Awaited<ReturnType<typeof trained>>;
  beforeAll(async () => {
    run = await trained(sampleCsv());
  });

  test('gives new patients about their true risks', () => {
    const risks = run.risksOf(fresh.patients);
    expect(correlation(risks, fresh.trueRisks)).toBeGreaterThan(0.93);
    expect(mean(risks.map((risk, row) => Math.abs(risk - fresh.trueRisks[row])))).toBeLessThan(0.013);
    expect(Math.abs(mean(risks) / mean(fresh.trueRisks) - 1)).toBeLessThan(0.12);
  });

  test('gives a patient the same risk alone as in a batch', () => {
    const patients = fresh.patients.slice(0, 60);
    expect(patients.flatMap((patient) => run.risksOf([patient]))).toEqual(run.risksOf(patients));
  });

  test('is saved again as the same bytes', () => {
    expect(Buffer.from(encodeModel(run.model)).equals(run.bytes)).toBe(true);
  });

  test.each([
    ['truncated', (bytes) => bytes.subarray(0, bytes.length >> 1), /truncated or damaged/],
    ['changed in one bit', (bytes) => bytes.map((byte, at) => (at === 5000 ? byte ^ 1 : byte)), /truncated or damaged/],
    ['empty', () => new Uint8Array(0), /not a strokecast model/],
    ['from a newer format', (bytes) => toBytes({ ...fromBytes(bytes), format: 7 }), /format 7.*Upgrade/],
  ])('is refused when %s', async (_, spoil, message) => {
    const path = join(newFolder(), 'model');
    writeFileSync(path, spoil(run.bytes));
    await expect(loadModel(path)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
  });
});

test('leaving out a value does not raise the risk, though the patients who lacked it had more events', async () => {
  const { patients } = createSample({ rows: 3000, logOddsShift: 0.5 });
  const random = createRandom(1);
  const table = csvOf(
    patients.map((patient) => (random.float() < (patient.stroke ? 0.35 : 0.05) ? { ...patient, bmi: '' } : patient)),
  );
  const ratio = ({ risksOf }) =>
    mean(risksOf(patients.map((patient) => ({ ...patient, bmi: null })))) / mean(risksOf(patients));
  expect(Math.abs(ratio(await trained(table)) - 1)).toBeLessThan(0.1);
  expect(ratio(await trained(table, { useMissingness: true }))).toBeGreaterThan(2);
});

test('a compact model asks only for the selected columns, and keeps a fixed threshold', async () => {
  const options = { rows: 1000, logOddsShift: 1.5 };
  const { model, summary, risksOf } = await trained(sampleCsv(options), {
    compact: true,
    selector: 'boruta',
    search: { iterations: 30 },
    threshold: 0.25,
  });
  const { patients, trueRisks } = createSample(options);
  expect(model.fields.map(({ name }) => name)).toEqual(summary.selected);
  expect(summary.selected.length).toBeLessThan(10);
  expect(summary.threshold).toBe(0.25);
  const risks = risksOf(
    patients.map((patient) => Object.fromEntries(summary.selected.map((name) => [name, patient[name]]))),
  );
  expect(correlation(risks, trueRisks)).toBeGreaterThan(0.85);
});

/** Every matrix anywhere in a value, with the path to it. */
function matricesIn(value, path = '') {
  if (value?.values instanceof Float32Array && 'width' in value) return [[path, value]];
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => matricesIn(inner, `${path}/${key}`));
}

test('every vector that any learner stores averages at least 10 patients', async () => {
  // One patient alone has the flag, so a stored vector's value for it is that patient's share in the vector.
  const random = createRandom(1);
  const patients = Array.from(range(400), (row) => {
    const [a, noise] = [random.normal(), random.normal()];
    return {
      flag: +(row === 0),
      a,
      b: a + noise,
      c: a - noise + random.normal(),
      stroke: +(row === 0 || random.float() < sigmoid(2 * a - 1)),
    };
  });
  const columns = ['flag', 'a', 'b', 'c'].map((name) => patients.map((patient) => patient[name]));
  let checked = 0;
  const withVectors = Object.keys(LEARNERS).filter((name) => ['svm', 'knn'].includes(name));
  for (const members of [...withVectors.map((name) => [name]), Object.keys(LEARNERS)]) {
    const { model } = await trained(csvOf(patients), { members, selector: 'none' });
    const realValues = new Set(
      createScorer(model)
        .prepare(columns)
        .values.filter((value) => !Number.isInteger(value)),
    );
    for (const [path, matrix] of matricesIn(model)) {
      expect(
        matrix.values.filter((value) => realValues.has(value)),
        path,
      ).toHaveLength(0);
      expect(matrix.rows, path).toBeLessThanOrEqual(patients.length / 10);
      if (path.includes('gaps')) continue;
      const largestShare = Math.max(...rowsOf(matrix).map(([flag]) => flag));
      expect(largestShare, path).toBeGreaterThan(0);
      expect(largestShare, path).toBeLessThanOrEqual(Math.fround(0.1));
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(2 * withVectors.length);
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sigmoid, sum } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { createExplainer } from '../../shared/explain/explainer.ts';
import { createScorer } from '../../shared/model/scorer.ts';
import { scratchFolders } from '../support/cli.ts';
import { trainSample } from '../support/served.ts';

const scratch = scratchFolders();

/** A model whose risk is `riskOf(features)`. Field `n` has `widths[n]` features, which are multiples of its value. */
function modelOf(widths, references, riskOf) {
  const featuresOf = (values) =>
    widths.flatMap((count, at) => Array.from({ length: count }, (_, n) => values[at] * (n + 1)));
  const width = sum(widths);
  const matrixOf = (rows) => ({ rows: rows.length, width, values: Float32Array.from(rows.flatMap(featuresOf)) });
  let next = 0;
  const counter = { rows: 0 };
  const scorer = {
    featuresOfField: widths.map((count) => Array.from({ length: count }, () => next++)),
    prepare: (columns) => matrixOf([columns.map((column) => column[0])]),
    risksOfFeatures({ rows, values }) {
      counter.rows += rows;
      return Float64Array.from({ length: rows }, (_, row) => riskOf(values.subarray(row * width, (row + 1) * width)));
    },
  };
  const explainer = createExplainer({ background: matrixOf(references) }, scorer);
  return {
    explainer,
    counter,
    explain: (values) => explainer.explain(Float64Array.from(values)),
    risk: (values) => riskOf(matrixOf([values]).values),
  };
}

function orders(items) {
  if (items.length <= 1) return [items];
  return items.flatMap((item) => orders(items.filter((other) => other !== item)).map((rest) => [item, ...rest]));
}

/** Shapley's definition: the mean gain of a field over every order in which the fields could join. */
function bruteForce(risk, references, patient) {
  const all = orders([...patient.keys()]);
  const values = patient.map(() => 0);
  for (const reference of references) {
    for (const order of all) {
      const row = [...reference];
      for (const field of order) {
        const before = risk(row);
        row[field] = patient[field];
        values[field] += (risk(row) - before) / (all.length * references.length);
      }
    }
  }
  return values;
}

const randomRows = (rows, fields, seed = 1) => {
  const random = createRandom(seed, 'rows');
  return Array.from({ length: rows }, () => Array.from({ length: fields }, () => Math.fround(random.normal())));
};
const ones = (length) => Array(length).fill(1);
const tangled = (features) => sigmoid(features.reduce((total, x, at) => total * 0.7 + x * (features[at - 1] ?? 1), 0));

describe('exact explanations', () => {
  it('match a worked example', () => {
    // From (0, 0, 0) to (1, 1, 1): the first field alone adds 0.1, and the other two share their product's 0.4.
    const { explain } = modelOf(ones(3), [[0, 0, 0]], ([a, b, c]) => 0.2 + 0.1 * a + 0.4 * b * c);
    const { baseline, contributions, approximate } = explain([1, 1, 1]);
    expect([baseline, ...contributions]).toEqual([0.2, 0.1, 0.2, 0.2].map((value) => expect.closeTo(value, 12)));
    expect(approximate).toBe(false);
  });

  it('match brute force, whatever the number of features in a field', () => {
    const cases = fc.tuple(fc.array(fc.integer({ min: 0, max: 3 }), { minLength: 1, maxLength: 5 }), fc.nat());
    const property = fc.property(cases, ([widths, seed]) => {
      const [patient, ...references] = randomRows(4, widths.length, seed);
      const { explain, risk } = modelOf(widths, references, tangled);
      const expected = bruteForce(risk, references, patient).map((value) => expect.closeTo(value, 12));
      expect([...explain(patient).contributions]).toEqual(expected);
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it('match brute force on a trained ensemble', async () => {
    const { model } = await trainSample(scratch(), { predictors: ['age', 'work_type', 'bmi', 'hypertension'] });
    const scorer = createScorer(model);
    const { rows, width, values } = model.background;
    const patient = Float64Array.from(model.fields, ({ seen }) => seen?.[1] ?? 1);
    // For brute force, a field's value is the list of its features.
    const byField = (row) => scorer.featuresOfField.map((features) => features.map((feature) => row[feature]));
    const risk = (row) => scorer.risksOfFeatures({ rows: 1, width, values: Float32Array.from(row.flat()) })[0];
    const references = Array.from({ length: rows }, (_, row) => byField(values.subarray(row * width)));
    const expected = bruteForce(risk, references, byField(scorer.prepare([...patient].map((value) => [value])).values));
    const { contributions } = createExplainer(model, scorer).explain(patient);
    expect([...contributions]).toEqual(expected.map((value) => expect.closeTo(value, 12)));
    expect(Math.max(...contributions)).toBeGreaterThan(0.1);
  });
});

describe.each([1, 10, 11, 101])('with %i fields', (fields) => {
  const [patient, other, ...references] = randomRows(10, fields);
  const ignoresLast = (features) => tangled(features.subarray(0, -1));
  const { explain, risk, explainer, counter } = modelOf(ones(fields), references, ignoresLast);

  it('contributions add up to the risk, and an unused field gets none', () => {
    const { baseline, contributions, approximate } = explain(patient);
    expect(baseline).toBeCloseTo(sum(references.map(risk)) / references.length, 12);
    expect(baseline + sum(contributions)).toBeCloseTo(risk(patient), 12);
    expect(contributions.at(-1)).toBe(0);
    expect(approximate).toBe(fields > 10);
  });

  it('the work is bounded, and is what the explainer says', () => {
    counter.rows = 0;
    explain(patient);
    expect(counter.rows).toBe(explainer.rowsPerPatient);
    expect(counter.rows).toBeLessThanOrEqual(30_001);
  });

  it('a field in which the patient equals every reference gets nothing and costs nothing', () => {
    const alike = references.map((reference) => reference.with(0, patient[0]));
    const shared = modelOf(ones(fields), alike, tangled);
    shared.counter.rows = 0;
    const { baseline, contributions } = shared.explain(patient);
    expect([contributions[0], baseline + sum(contributions)]).toEqual([0, expect.closeTo(shared.risk(patient), 12)]);
    expect(shared.counter.rows).toBeLessThan(Math.max(2, explainer.rowsPerPatient));
  });

  it('two explanations that take turns do not disturb each other', () => {
    const [first, second] = [patient, other].map((values) => explainer.explainInSteps(Float64Array.from(values)));
    let step = first.next();
    for (; !step.done; step = first.next()) second.next();
    expect(step.value).toEqual(modelOf(ones(fields), references, ignoresLast).explain(patient));
  });
});

describe('sampled explanations', () => {
  it('are exact where fields interact in pairs', () => {
    const risk = (x) => 0.01 * sum(x) + 0.3 * x[0] * x[19];
    const { contributions } = modelOf(ones(20), [Array(20).fill(0)], risk).explain(ones(20));
    const expected = ones(20).map((_, field) => expect.closeTo(field % 19 === 0 ? 0.16 : 0.01, 12));
    expect([...contributions]).toEqual(expected);
  });

  it('are close to the exact values where many interact', () => {
    const [patient, ...references] = randomRows(9, 40);
    const firstFive = (values) => values.slice(0, 5);
    const { explain, risk } = modelOf(ones(40), references, (features) => tangled(firstFive(features)));
    const exact = bruteForce(risk, references.map(firstFive), firstFive(patient));
    const { contributions } = explain(patient);
    const error = Math.max(...exact.map((value, field) => Math.abs(value - contributions[field])));
    expect(error).toBeLessThan(0.05 * Math.max(...exact.map(Math.abs)));
  });
});

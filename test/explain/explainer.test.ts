import { describe, expect, it } from 'vitest';
import { range, sum } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { planCoalitions } from '../../shared/explain/coalitions.ts';
import { createExplainer } from '../../shared/explain/explainer.ts';
import { fieldImportance } from '../../shared/explain/importance.ts';
import { LEARNERS } from '../../shared/learners/registry.ts';
import { recalibrated } from '../../shared/model/recalibration.ts';
import { createScorer } from '../../shared/model/scorer.ts';
import { fitServed, simulate, TRUTHS } from '../model/simulation.ts';
import { cohortOf, matrixOf, rowsOf } from '../support/tables.ts';

const SAME = { intercept: 0, slope: 1 };
const UNSCALED = { kind: 'number', means: [0], absence: null, knee: null, centre: 0, spread: 1, usual: null };
const closeTo = (values) => Array.from(values, (value) => expect.closeTo(value, 12));
const patientOf = ({ columns }, row) => Float64Array.from(columns, (column) => column[row]);
const explainerOf = (model) => createExplainer(model, createScorer(model));

/** A model of one member, whose fields are its features as they stand. */
function modelOf(fitted, references) {
  const encodings = references[0].map((_, feature) => ({ ...UNSCALED, feature }));
  const voters = [{ calibration: SAME, weight: 1, cut: null }];
  return {
    preparation: { width: encodings.length, encodings, imputers: encodings.map(() => null) },
    ensemble: { voters, intercept: 0, stackShare: 1, cut: null, calibration: SAME, members: [{ fitted }] },
    threshold: 0.5,
    background: matrixOf(references),
  };
}

/** A forest of one tree per rule. A rule's tree says `share` where all its fields are 1, and 0.1 elsewhere. */
function forestOf(rules) {
  const [roots, features, values, children] = [[], [], [], []];
  const add = (feature, value, child) => [features.push(feature), values.push(value), children.push(child)];
  for (const { fields, share } of rules) {
    roots.push(features.length);
    for (const field of fields) {
      add(field, 0.5, features.length + 1);
      add(-1, 0.1, features.length);
    }
    add(-1, share, features.length);
  }
  const whole = {
    roots: Int32Array.from(roots),
    features: Int32Array.from(features),
    children: Int32Array.from(children),
  };
  return { kind: 'trees', ...whole, values: Float32Array.from(values), base: null, derived: [] };
}

function allOrders(items) {
  if (items.length <= 1) return [items];
  return items.flatMap((item) => allOrders(items.filter((other) => other !== item)).map((rest) => [item, ...rest]));
}

/** Shapley's definition, with every row built and scored: the mean gain of a field as it joins, over the orders. */
function bruteForce(model, patient, ordersOf) {
  const scorer = createScorer(model);
  const own = scorer.prepare(Array.from(patient, (value) => [value])).values;
  const references = rowsOf(model.background);
  const values = Array.from(patient, () => 0);
  references.forEach((reference, number) => {
    const orders = ordersOf(number);
    for (const order of orders) {
      const rows = [reference];
      for (const field of order) {
        rows.push(rows.at(-1).map((value, at) => (scorer.featuresOfField[field].includes(at) ? own[at] : value)));
      }
      const risks = scorer.risksOfFeatures(matrixOf(rows));
      order.forEach((field, place) => {
        values[field] += (risks[place + 1] - risks[place]) / (orders.length * references.length);
      });
    }
  });
  return values;
}

it.each([3, 20])('a worked example with %i fields', (fields) => {
  // The first field alone adds 0.1, and the next two share the 0.4 that they add together.
  const forest = forestOf([
    { fields: [0], share: 0.3 },
    { fields: [1, 2], share: 0.9 },
  ]);
  const explainer = explainerOf(modelOf(forest, [Array(fields).fill(0)]));
  const { baseline, contributions, approximate } = explainer.explain(new Float64Array(fields).fill(1));
  const expected = [0.1, 0.1, 0.2, 0.2].map((value) => expect.closeTo(value, 7));
  expect([baseline, ...contributions]).toEqual([...expected, ...Array(fields - 3).fill(0)]);
  expect(approximate).toBe(fields > 10);
});

it('sampled values are close to the exact ones where many fields interact', () => {
  const forest = forestOf([{ fields: [0, 9, 19, 29, 39], share: 0.6 }]);
  const references = Array.from(range(8), () => Array(40).fill(0));
  const { contributions } = explainerOf(modelOf(forest, references)).explain(new Float64Array(40).fill(1));
  for (const field of [0, 9, 19, 29, 39]) expect(Math.abs(contributions[field] - 0.1)).toBeLessThan(0.025);
});

describe.each([...Object.keys(LEARNERS).map((name) => [[name]]), [['forest', 'svm', 'splines']]])('%j', (members) => {
  const { cohort } = simulate({ rows: 300, truth: (patient) => 2 * TRUTHS.tangled(patient) + 3, numbers: 9 });

  it('exact values are those of brute force', () => {
    const some = (all) => [0, 1, 9, 11].map((field) => all[field]);
    const narrow = { ...cohort, fields: some(cohort.fields), columns: some(cohort.columns) };
    const { model } = fitServed(narrow, { members });
    expect(model.ensemble.members.length).toBeGreaterThan(0);
    const patient = patientOf(narrow, 1);
    const expected = bruteForce(model, patient, () => allOrders([0, 1, 2, 3]));
    expect([...explainerOf(model).explain(patient).contributions]).toEqual(closeTo(expected));
  });

  it('sampled values are those of brute force on the same orders', () => {
    const { model } = fitServed(cohort, { members });
    const few = { ...model, background: matrixOf(rowsOf(model.background).slice(-1)) };
    const { orders } = planCoalitions(cohort.fields.length, 1);
    const expected = bruteForce(few, patientOf(cohort, 2), (reference) => orders[reference]);
    expect([...explainerOf(few).explain(patientOf(cohort, 2)).contributions]).toEqual(closeTo(expected));
  });
});

describe.each([5, 12])('with %i numbers, and gaps', (numbers) => {
  const { cohort } = simulate({ rows: 500, numbers, blank: 0.2 });
  const { model } = fitServed(cohort, { members: ['splines', 'shallow-boosting'] });

  it.each([
    ['as trained', model],
    ['recalibrated', recalibrated(model, { intercept: 0.7, slope: 1.3 }, 0.2)],
  ])('contributions add up to the risk, %s', (_, served) => {
    const risks = createScorer(served).risks(cohort.columns).subarray(0, 10);
    const explained = Array.from(risks, (_risk, row) => explainerOf(served).explain(patientOf(cohort, row)));
    expect(explained.map(({ baseline, contributions }) => baseline + sum(contributions))).toEqual(closeTo(risks));
  });

  it('two explanations that take turns do not disturb each other', () => {
    const explainer = explainerOf(model);
    const [first, second] = [0, 1].map((row) => explainer.explainInSteps(patientOf(cohort, row)));
    let step = first.next();
    for (; !step.done; step = first.next()) second.next();
    expect(step.value).toEqual(explainerOf(model).explain(patientOf(cohort, 0)));
  });
});

it('fields are as important as their effects are large', () => {
  const random = createRandom(1);
  const [weak, strong, idle] = [0, 1, 2].map(() => Array.from({ length: 2000 }, random.normal));
  const outcome = weak.map((_, row) => +(0.6 * weak[row] + 1.5 * strong[row] + random.normal() > 1));
  const { model } = fitServed(cohortOf({ weak, strong, idle }, outcome), { simple: true });
  const [ofWeak, ofStrong, ofIdle] = fieldImportance(model);
  expect(ofStrong).toBeGreaterThan(ofWeak);
  expect(ofWeak).toBeGreaterThan(ofIdle);
});

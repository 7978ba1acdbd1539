import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { range, sum } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { describePredictors } from '../../shared/evaluate/describe.ts';
import { boundsOf } from '../../shared/evaluate/disclosure.ts';
import { evaluateScored } from '../../shared/evaluate/evaluation.ts';
import { heldOutScored } from '../../shared/evaluate/held-out.ts';
import { targetOf } from '../../shared/outcome/target-of.ts';
import { binormalCohort, categoryField, cohortOf, numberField } from '../support/scored.ts';

// Half a step of rounding.
const SLACK = 2.5;

const studies = fc.record({
  rows: fc.integer({ min: 60, max: 900 }),
  rate: fc.constantFrom(0.05, 0.2, 0.6),
  threshold: fc.integer({ min: 21, max: 500 }).map((steps) => steps / 1000),
  isFollowed: fc.boolean(),
  passes: fc.constantFrom(1, 3),
  seed: fc.nat(),
});

function figuresOf({ rows, rate, threshold, isFollowed, passes, seed }) {
  const scored = binormalCohort(rows, rate, seed);
  fc.pre(sum(scored.outcome) >= 5);
  const random = createRandom(seed, 'columns');
  const column = (value) => Float64Array.from(range(rows), value);
  const time = column((row) => random.float() * (scored.outcome[row] ? 5 : 20));
  const extra = {
    fields: [numberField('age'), categoryField('ward', [...'abcd'])],
    columns: [
      column((row) => Math.round(40 + 60 * scored.risk[row] + 10 * random.normal())),
      column(() => Math.floor(4 * random.float() ** 4)),
    ],
    sites: { names: [...'xyz'], ofRow: range(rows).map((row) => row % 3) },
    followUp: isFollowed ? { time, ending: scored.outcome, horizon: 5 } : undefined,
  };
  const cohort = cohortOf(scored, extra);
  const verdicts = Array.from(range(passes), () => ({
    folds: new Uint8Array(column(() => random.int(3))),
    risk: scored.risk.map((risk) => risk * (0.9 + 0.1 * random.float())),
    flagged: scored.flagged,
  }));
  const context = { cohort, threshold, settings: { seed, subgroups: ['ward'] } };
  const { figures } = evaluateScored(heldOutScored(cohort, targetOf(cohort), verdicts), context);
  return { ...figures, cohort: describePredictors(cohort) };
}

/** The parts could be the roundings of counts that add up to the total. */
function expectToAddUp(parts, total, slackOfTotal = 0) {
  const slack = SLACK * parts.length + slackOfTotal;
  const bounds = parts.map(boundsOf);
  expect(sum(bounds.map(({ low }) => low)) - slack).toBeLessThanOrEqual(boundsOf(total).high);
  expect(sum(bounds.map(({ high }) => high)) + slack).toBeGreaterThanOrEqual(boundsOf(total).low);
}

function expectControlled(count) {
  if (typeof count === 'number') expect([count % 5, count >= 10]).toEqual([0, true]);
  else expect(count).toEqual({ low: 0, high: 7 });
}

/** A rate is that of the shown counts, and is only a bound where one of them is hidden. */
function expectRate(rate, part, rest) {
  if (typeof part === 'number' && typeof rest === 'number') expect(rate).toBeCloseTo(part / (part + rest), 12);
  else expect(rate.low).toBeLessThan(rate.high);
}

function expectFlags({ confusion, flagged, recall, specificity }, rows) {
  const { truePositives, falsePositives, falseNegatives, trueNegatives } = confusion;
  Object.values(confusion).forEach(expectControlled);
  expectToAddUp(Object.values(confusion), rows, SLACK);
  expectRate(recall, truePositives, falseNegatives);
  expectRate(specificity, trueNegatives, falsePositives);
  expect(boundsOf(flagged).low).toBeCloseTo(
    Math.min(1, (boundsOf(truePositives).low + boundsOf(falsePositives).low) / rows),
    12,
  );
}

function expectThresholds({ thresholds, byShare, rows, eventRate }) {
  const all = [...thresholds, ...byShare].sort((a, b) => a.threshold - b.threshold);
  for (const [place, row] of all.entries()) {
    const { truePositives, falsePositives, falseNegatives } = row.confusion;
    expectFlags(row, rows);
    expectRate(row.precision, truePositives, falsePositives);
    expectToAddUp([truePositives, falseNegatives], eventRate * rows);
    const odds = row.threshold / (1 - row.threshold);
    if (row.netBenefit) expect(row.netBenefit.value).toBeCloseTo((truePositives - odds * falsePositives) / rows, 12);
    for (const name of place > 0 ? ['flagged', 'recall'] : []) {
      expect(boundsOf(row[name]).low, name).toBeLessThanOrEqual(boundsOf(all[place - 1][name]).high);
    }
  }
}

function expectTiles({ thresholds, confusion, perThousand, rows, eventRate }, threshold) {
  const served = thresholds.find((row) => row.threshold === threshold);
  expect(confusion).toEqual(served.confusion);
  const sources = {
    caught: confusion.truePositives,
    missed: confusion.falseNegatives,
    falseAlarms: confusion.falsePositives,
  };
  for (const [tile, count] of Object.entries(sources)) {
    expect(Math.abs(boundsOf(perThousand[tile]).high - (1000 * boundsOf(count).high) / rows)).toBeLessThanOrEqual(0.5);
  }
  expect(Math.abs(boundsOf(perThousand.flagged).high - 1000 * boundsOf(served.flagged).high)).toBeLessThanOrEqual(1);
  expect(Math.abs(perThousand.events - 1000 * eventRate)).toBeLessThanOrEqual(1 + (2000 * SLACK) / rows);
}

function expectGroups(groups, { rows, events }, { isFollowed }) {
  expectToAddUp(
    groups.map((group) => group.rows),
    rows,
  );
  expectToAddUp(
    groups.map((group) => group.events),
    events,
  );
  for (const group of groups) {
    [group.rows, group.events].forEach(expectControlled);
    if (!group.metrics || isFollowed) continue;
    const implied = group.rows * group.meanRisk * group.metrics.observedToExpected.value;
    expect(Math.abs(implied / group.events - 1)).toBeLessThan(0.01);
  }
}

function expectFlagsOfGroups(groups, { confusion }, { isFollowed }) {
  for (const group of groups) {
    expectFlags(group, group.rows);
    if (group.metrics?.recall) expect(group.metrics.recall.value).toBe(group.recall);
  }
  // Each group's weights are scaled to its own rows, so estimated counts need not add up.
  for (const cell of isFollowed ? [] : Object.keys(confusion)) {
    expectToAddUp(
      groups.map((group) => group.confusion[cell]),
      confusion[cell],
      SLACK,
    );
  }
}

test('every count and rate in a report agrees with the others, within their rounding', () => {
  const property = fc.property(studies, (study) => {
    const { performance, subgroups, sites, cohort, followUp } = figuresOf(study);
    const { rows, events } = performance;
    expectThresholds(performance);
    expectTiles(performance, study.threshold);
    for (const { groups } of [...subgroups, sites]) expectGroups(groups, performance, study);
    for (const { groups } of subgroups) expectFlagsOfGroups(groups, performance, study);
    const { withEvent, withoutEvent } = cohort[1];
    [...withEvent.counts, ...withoutEvent.counts].forEach(expectControlled);
    expectToAddUp(withEvent.counts, events);
    expectToAddUp(withoutEvent.counts, rows - events);
    for (const { time: _, ...counts } of followUp?.standings ?? []) {
      Object.values(counts).forEach(expectControlled);
      expectToAddUp(Object.values(counts), rows);
    }
    if (followUp) expectToAddUp([followUp.standings.at(-1).events], events);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

import type { Cohort } from '../core/cohort.ts';
import { sum } from '../core/numbers.ts';
import { LEARNERS } from '../learners/registry.ts';
import type { Verdict } from '../method/assemble.ts';
import { flagsOf, pool, poolVerdicts, type Tested } from '../method/pool.ts';
import { membersOf, roleOf } from '../method/roles.ts';
import { samplingNotices } from '../method/sampling-notice.ts';
import { FORMAT } from '../model/file.ts';
import type { TrainedModel } from '../model/model.ts';
import type { HeldOut, Pass, Selection } from '../results/held-out.ts';
import { artifacts, type FoldParts, type ServedParts } from '../run/fold-artifacts.ts';
import { handovers, type RunInput, type Work } from '../run/work.ts';
import type { Settings } from '../settings/settings.ts';
import { isFirstPass } from '../splits/splits.ts';

/** Every split that has a test, with its scores. */
async function readTests(work: Work) {
  const splits = await work.read(artifacts.splits);
  const tests = splits.flatMap((split, place) => (split.kind === 'served' ? [] : [{ split, place }]));
  return Promise.all(
    tests.map(async ({ split, place }) => ({ ...split, ...(await work.read(artifacts.scores(place))) })),
  );
}

type Test = Awaited<ReturnType<typeof readTests>>[number];

type Fold = Tested & Verdict & FoldParts;

function passOf(rows: number, folds: Fold[], settings: Settings, weights: number[]): Pass {
  return {
    ...poolVerdicts(rows, folds),
    logistic: poolVerdicts(
      rows,
      folds.map(({ test, logistic }) => ({ test, ...logistic })),
    ),
    stack: pool(rows, folds, (fold) => fold.stack),
    members: membersOf(settings).map((name, member) => ({
      name,
      label: LEARNERS[name].label,
      ...roleOf(name, settings),
      risk: pool(rows, folds, (fold) => fold.members[member]),
      weight: weights[member] / (sum(weights) || 1),
    })),
  };
}

function heldOutOf(rows: number, tests: Test[], settings: Settings, weights: number[]): Omit<HeldOut, 'selections'> {
  const passes: Fold[][] = [];
  for (const test of tests) {
    if (test.kind !== 'test') continue;
    passes[test.pass] ??= [];
    passes[test.pass].push({ ...test, ...(test.parts as FoldParts) });
  }
  const [first, ...repeats] = passes.map((folds) => passOf(rows, folds, settings, weights));
  const latest = tests.find((test) => test.kind === 'temporal');
  return {
    ...first,
    repeats,
    temporal: latest && { from: latest.from, rows: latest.test, risk: latest.risk, flagged: flagsOf(latest) },
    stages: passes[0][0].stages.map((stage, index) => ({
      ...stage,
      with: pool(rows, passes[0], (fold) => fold.stages[index].with),
      without: pool(rows, passes[0], (fold) => fold.stages[index].without),
    })),
  };
}

function modelOf({ settings, data }: RunInput, cohort: Cohort, served: ServedParts, selected: string[]): TrainedModel {
  const { target, positive, negative, followUp } = data;
  const { meaning = null, period = null } = settings.outcome;
  const { fields, weights: _weights, ...parts } = served;
  const within = followUp && {
    time: followUp.time,
    horizon: followUp.horizon,
    competing: data.competing ?? [],
  };
  return {
    format: FORMAT,
    outcome: { target, positive, negative, meaning, period, ...(within && { followUp: within }) },
    identifier: data.identifier,
    fields: fields.map((field) => cohort.fields[field]),
    selected,
    training: { rows: data.rows, events: data.events },
    ...parts,
  };
}

/** Joins the folds into `handovers.trained`. */
export async function gatherFolds(work: Work): Promise<void> {
  await work.once(handovers.trained, async () => {
    const [input, cohort, searches, served, tests] = await Promise.all([
      work.read(handovers.input),
      work.read(handovers.cohort),
      work.read(artifacts.selections),
      work.read(artifacts.served),
      readTests(work),
    ]);
    const { settings, data, splits } = input;
    const all = searches.map(
      ({ columns, ...search }): Selection => ({
        selected: columns.map((column) => cohort.fields[column].name),
        ...search,
      }),
    );
    const ofServed = all[splits.findIndex(({ kind }) => kind === 'served')];
    const selections = [...all.filter((_, place) => isFirstPass(splits[place])), ofServed];
    return {
      model: modelOf(input, cohort, served, ofServed.selected),
      heldOut: { ...heldOutOf(data.rows, tests, settings, served.weights), selections },
      notices: samplingNotices(data, settings),
    };
  });
}

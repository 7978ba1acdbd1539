import type { Cohort } from '../core/cohort.ts';
import { sigmoid, take } from '../core/numbers.ts';
import { calibrated, vote } from '../ensemble/ensemble.ts';
import { readyToScore, score } from '../learners/fitted.ts';
import { type Assembled, assemble, type Learned, servingParts, verdictOn } from '../method/assemble.ts';
import { plainLogistic } from '../method/logistic.ts';
import { membersOf } from '../method/roles.ts';
import { stepsOf } from '../method/steps.ts';
import { prepareRows } from '../prepare/preparation.ts';
import { artifacts, type FoldParts, type MemberResult, type ServedParts } from '../run/fold-artifacts.ts';
import { handovers, type Work } from '../run/work.ts';
import type { Settings } from '../settings/settings.ts';

interface Fold extends Learned<MemberResult> {
  place: number;
  settings: Settings;
  cohort: Cohort;
  model: Assembled;
}

async function readFold(work: Work, settings: Settings, place: number, isServed = false): Promise<Fold> {
  const cohort = await work.read(handovers.cohort);
  const learned = {
    prepared: await work.read(artifacts.prepared(place)),
    members: await Promise.all(
      membersOf(settings).map(async (name) => ({ name, ...(await work.read(artifacts.member(place, name))) })),
    ),
    only: settings.compact ? (await work.read(artifacts.selections))[place].columns : undefined,
    isServed,
  };
  return { ...learned, place, settings, cohort, model: assemble(cohort, learned, settings) };
}

function servedParts({ model, prepared }: Fold): ServedParts {
  const { risks, members, ...parts } = model;
  return { ...parts, ...servingParts(prepared, model), weights: members.map(({ weight }) => weight) };
}

/** How each member, the stack and plain logistic regression do alone. */
function partsOn(test: Int32Array, { place, settings, cohort, prepared, members, model }: Fold): FoldParts {
  const x = prepareRows(
    prepared.preparation,
    cohort.columns.map((column) => take(column, test)),
  );
  const scores = members.map(({ fitted }) => score(readyToScore(fitted), x));
  const voters = model.ensemble.members.map(({ name }) => scores[membersOf(settings).indexOf(name)]);
  const toRisks = (logOdds: Float64Array): Float64Array => logOdds.map((value) => sigmoid(value + prepared.offset));
  const asMember = (member: number, own: Float64Array): Float64Array =>
    toRisks(own.map((value) => calibrated(model.members[member].calibration, value)));
  const risks = scores.map((own, member) => asMember(member, own));
  return {
    logistic: plainLogistic(prepared, stepsOf(settings, place), settings, x),
    stack: toRisks(vote(model.ensemble, voters, test.length).stack),
    members: risks,
    stages: members.flatMap(({ name, without }, member) =>
      without.map(({ stage, fitted }) => ({
        stage,
        member: name,
        with: risks[member],
        without: asMember(member, score(fitted, x)),
      })),
    ),
  };
}

/** Stacks one split's members. It then scores its test rows, or becomes the served model. */
export async function combineFold(work: Work, { fold: place }: { fold: number }): Promise<void> {
  const { settings } = await work.read(handovers.input);
  const split = (await work.read(artifacts.splits))[place];
  if (split.kind === 'served') {
    return work.once(artifacts.served, async () => servedParts(await readFold(work, settings, place, true)));
  }
  await work.once(artifacts.scores(place), async () => {
    const fold = await readFold(work, settings, place);
    const verdict = verdictOn(fold.cohort, split.test, fold.model);
    return split.kind === 'test' ? { ...verdict, parts: partsOn(split.test, fold) } : verdict;
  });
}

import { type Cohort, cohortRows } from '../core/cohort.ts';
import { sigmoid, take } from '../core/numbers.ts';
import { type Combined, combine, thresholdFor } from '../ensemble/combine.ts';
import { calibrated, risksOfScores, vote } from '../ensemble/ensemble.ts';
import { score } from '../learners/fitted.ts';
import type { PreparedFold } from '../method/fold.ts';
import { backgroundOf } from '../model/background.ts';
import { prepareRows } from '../prepare/preparation.ts';
import { narrowPreparation } from '../prepare/prepare.ts';
import { handovers, type Work } from '../run/work.ts';
import type { Settings } from '../settings/settings.ts';
import { artifacts, BASELINE, type FoldScores, type MemberResult, type ServedParts } from './fold-artifacts.ts';

interface FoldInputs {
  settings: Settings;
  cohort: Cohort;
  prepared: PreparedFold;
  selected: number[];
  members: (MemberResult & { name: string })[];
}

type Assembled = Combined & Pick<ServedParts, 'fields' | 'preparation'>;

function assemble({ settings, cohort, prepared, selected, members }: FoldInputs): Assembled {
  const combined = combine(prepared.data.outcome, members, { ...settings, offset: prepared.offset });
  return {
    ...combined,
    fields: settings.compact ? selected : [...cohort.fields.keys()],
    preparation: settings.compact
      ? narrowPreparation(prepared.preparation, cohortRows(cohort, prepared.train), selected, prepared.options)
      : prepared.preparation,
    threshold: settings.threshold ?? combined.threshold,
  };
}

function servedParts(inputs: FoldInputs): ServedParts {
  const { risks, members, ...parts } = assemble(inputs);
  const background = backgroundOf(inputs.prepared.preparation, inputs.prepared.data, risks);
  return { ...parts, background, weights: members.map(({ weight }) => weight) };
}

function testFold(inputs: FoldInputs, baseline: MemberResult): FoldScores {
  const { settings, cohort, prepared, members } = inputs;
  const { fields, preparation, ensemble, threshold, members: standings } = assemble(inputs);
  const { test, offset } = prepared;
  const columns = cohort.columns.map((column) => take(column, test));
  const everyField = prepareRows(prepared.preparation, columns);
  const x = settings.compact
    ? prepareRows(
        preparation,
        fields.map((field) => columns[field]),
      )
    : everyField;
  const scores = members.map(({ fitted }) => score(fitted, x));
  const voters = ensemble.members.map(({ name }) => scores[settings.members.indexOf(name)]);
  const toRisks = (logOdds: Float64Array): Float64Array => logOdds.map((value) => sigmoid(value + offset));
  return {
    test,
    risk: risksOfScores(ensemble, voters, test.length),
    threshold,
    logistic: {
      risk: toRisks(score(baseline.fitted, everyField)),
      threshold:
        settings.threshold ?? thresholdFor(prepared.data.outcome, toRisks(baseline.outOfFold), settings.sensitivity),
    },
    stack: toRisks(vote(ensemble, voters, test.length).stack),
    members: scores.map((own, member) => toRisks(own.map((value) => calibrated(standings[member].calibration, value)))),
    stages: members.flatMap(({ name, without }, member) =>
      without.map(({ stage, fitted }) => ({
        stage,
        member: name,
        with: scores[member],
        without: score(fitted, everyField),
      })),
    ),
  };
}

/** Stacks one fold's members. An outer fold then scores its test rows, and the last fold becomes the model. */
export async function combineFold(work: Work, { fold }: { fold: number }): Promise<void> {
  const { settings } = await work.read(handovers.input);
  const readInputs = async (): Promise<FoldInputs> => ({
    settings,
    cohort: await work.read(handovers.cohort),
    prepared: await work.read(artifacts.prepared(fold)),
    selected: (await work.read(artifacts.selections))[fold].columns,
    members: await Promise.all(
      settings.members.map(async (name) => ({ name, ...(await work.read(artifacts.member(fold, name))) })),
    ),
  });
  if (fold === settings.folds) await work.once(artifacts.served, async () => servedParts(await readInputs()));
  else
    await work.once(artifacts.scores(fold), async () =>
      testFold(await readInputs(), await work.read(artifacts.member(fold, BASELINE))),
    );
}

import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import Papa from 'papaparse';
import { auc } from '../../shared/core/metrics.ts';
import { mean, sum } from '../../shared/core/numbers.ts';
import {
  cohortCsv,
  loadCohort,
  realSources,
  type Source,
  type Split,
  sourcesIn,
  splitCohort,
} from '../data/cohorts.ts';
import { trainOnSplit, writeScratch } from '../data/held-out.ts';
import { strokecast } from '../harness/command.ts';
import { fixed, type Row, section, verdict } from '../harness/markdown.ts';
import { progress } from '../harness/processes.ts';
import { type Options, SPLITS, type Suite, splitCount, wanted } from '../harness/suite.ts';
import { autogluonSeconds, peerRisks } from './peer-risks.ts';

const MOST_AUC_BELOW = 0.01;
const SIDES = ['ours', 'AutoGluon', 'logistic'] as const;
const MEASURES = ['AUC', 'Brier'] as const;
type Side = (typeof SIDES)[number];
/** NaN where a side has no risks. */
type Scores = Record<Side, Record<(typeof MEASURES)[number], number>>;

function chosenSources(options: Options): Source[] {
  return wanted([...realSources(), ...(options.cohorts ? sourcesIn(options.cohorts) : [])], options);
}

/** A patient whom `predict` refuses gets the training event rate, so that every side is scored on the same rows. */
async function ourRisks(split: Split, { keep }: Source): Promise<{ risks: number[]; refused: number }> {
  const { summary } = await trainOnSplit(split, keep, availableParallelism());
  const file = writeScratch('test.csv', cohortCsv(split.test));
  const { output } = await strokecast(['predict', file, '--model', summary.paths.model], [0, 2]);
  const { data } = Papa.parse<{ risk: string }>(readFileSync(output, 'utf8'), { header: true, skipEmptyLines: true });
  if (data.length !== split.test.outcome.length) throw new Error('predict did not write one line for each patient.');
  const rate = mean(split.train.outcome);
  return {
    risks: data.map(({ risk }) => (risk === '' ? rate : Number(risk))),
    refused: data.filter(({ risk }) => risk === '').length,
  };
}

function bySide(scoresOf: (side: Side) => Scores[Side]): Scores {
  return Object.fromEntries(SIDES.map((side) => [side, scoresOf(side)])) as Scores;
}

function score(outcome: Uint8Array, risks: number[] | null): Scores[Side] {
  if (!risks) return { AUC: Number.NaN, Brier: Number.NaN };
  return { AUC: auc(outcome, risks), Brier: mean(risks.map((risk, row) => (risk - outcome[row]) ** 2)) };
}

function average(all: Scores[]): Scores {
  return bySide((side) => ({
    AUC: mean(all.map((scores) => scores[side].AUC)),
    Brier: mean(all.map((scores) => scores[side].Brier)),
  }));
}

function cells(scores: Scores): Row {
  return Object.fromEntries(
    MEASURES.flatMap((measure) => SIDES.map((side) => [`${measure}, ${side}`, fixed(scores[side][measure], 4)])),
  );
}

const hasAutogluon = (scores: Scores): boolean => !Number.isNaN(scores.AutoGluon.AUC);

function cohortVerdict(scores: Scores): string {
  const isBehind = SIDES.some((side) => scores.ours.AUC < scores[side].AUC - MOST_AUC_BELOW);
  return verdict(!isBehind) + (hasAutogluon(scores) ? '' : ', without AutoGluon');
}

function meanRows(all: Scores[]): Row[] {
  const shared = all.filter(hasAutogluon);
  const rows: Row[] = shared.length < all.length ? [{ Cohort: `Mean of ${all.length}`, ...cells(average(all)) }] : [];
  if (shared.length === 0) return rows;
  const means = average(shared);
  const { ours, AutoGluon } = means;
  const Result = `AUC ${verdict(ours.AUC >= AutoGluon.AUC)}, Brier ${verdict(ours.Brier <= AutoGluon.Brier)}`;
  return [...rows, { Cohort: `Mean of ${shared.length} with AutoGluon`, ...cells(means), Result }];
}

export const quality: Suite = async (options) => {
  const rows: Row[] = [];
  const all: Scores[] = [];
  for (const source of chosenSources(options)) {
    const cohort = await loadCohort(source);
    const splits: Scores[] = [];
    let refused = 0;
    for (let index = 0; index < splitCount(options); index++) {
      progress(`quality, ${source.name}, split ${index + 1}`);
      const split = splitCohort(cohort, index);
      const ours = await ourRisks(split, source);
      const AutoGluon = await peerRisks('autogluon', split, options);
      const risks = { ours: ours.risks, AutoGluon, logistic: await peerRisks('logistic', split, options) };
      splits.push(bySide((side) => score(split.test.outcome, risks[side])));
      refused += ours.refused;
    }
    const scores = average(splits);
    all.push(scores);
    rows.push({
      Cohort: source.name,
      'Rows; events': `${cohort.outcome.length}; ${sum(cohort.outcome)}`,
      ...cells(scores),
      Refused: String(refused),
      Result: cohortVerdict(scores),
    });
  }
  const method = `Default \`train\` and \`predict\`, AutoGluon's \`best_quality\` (${autogluonSeconds(options)} s, log
    loss) and scikit-learn's logistic regression get the same columns. Means over ${splitCount(options)} of ${SPLITS}
    stratified folds, with patients and copies kept together. A row that \`predict\` refuses counts with the training
    event rate. Targets: on each cohort, an AUC at most ${MOST_AUC_BELOW} below either peer's; on average, AutoGluon's
    AUC and Brier score.`;
  return section('Held-out quality', method, [...rows, ...meanRows(all)]);
};

/** Fills the cache. Every cohort gets its first split before any gets a second, so a stopped run is still of use. */
export const autogluonAlone: Suite = async (options) => {
  const sources = chosenSources(options);
  const rows: Row[] = [];
  for (let index = 0; index < splitCount(options); index++) {
    for (const source of sources) {
      progress(`AutoGluon, ${source.name}, split ${index + 1}`);
      const split = splitCohort(await loadCohort(source), index);
      const { AUC, Brier } = score(split.test.outcome, await peerRisks('autogluon', split, options));
      rows.push({ Cohort: source.name, Split: String(index + 1), AUC: fixed(AUC, 4), Brier: fixed(Brier, 4) });
    }
  }
  return section('AutoGluon alone', 'Its held-out risks are now cached for the quality suite.', rows);
};

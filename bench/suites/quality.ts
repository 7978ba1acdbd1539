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
import { autogluonSeconds, PEERS, peerRisks } from './peer-risks.ts';

const MAX_AUC_BELOW = 0.01;
const SIDES = ['ours', ...PEERS] as const;
type Side = (typeof SIDES)[number];
/** NaN where a side has no risks. */
type Scores = Record<Side, Record<'AUC' | 'Brier', number>>;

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

function bestPeer(scores: Scores): number {
  return Math.max(...PEERS.map((peer) => scores[peer].AUC).filter(Number.isFinite));
}

function cells(scores: Scores, measure: 'AUC' | 'Brier'): Row {
  return Object.fromEntries(SIDES.map((side) => [side, fixed(scores[side][measure], 4)]));
}

async function scoreSplit(
  split: Split,
  source: Source,
  options: Options,
): Promise<{ scores: Scores; refused: number }> {
  const ours = await ourRisks(split, source);
  const risks: Partial<Record<Side, number[] | null>> = { ours: ours.risks };
  for (const peer of PEERS) risks[peer] = await peerRisks(peer, split, options);
  return { scores: bySide((side) => score(split.test.outcome, risks[side] ?? null)), refused: ours.refused };
}

export const quality: Suite = async (options) => {
  const rows: Row[] = [];
  const all: Scores[] = [];
  for (const source of chosenSources(options)) {
    const cohort = await loadCohort(source);
    const splits = [];
    for (let index = 0; index < splitCount(options); index++) {
      progress(`quality, ${source.name}, split ${index + 1}`);
      splits.push(await scoreSplit(splitCohort(cohort, index), source, options));
    }
    const scores = average(splits.map((split) => split.scores));
    all.push(scores);
    rows.push({
      Cohort: source.name,
      'Rows; events': `${cohort.outcome.length}; ${sum(cohort.outcome)}`,
      ...cells(scores, 'AUC'),
      'Best peer': fixed(bestPeer(scores), 4),
      Refused: String(sum(splits.map(({ refused }) => refused))),
      Result: verdict(scores.ours.AUC >= bestPeer(scores) - MAX_AUC_BELOW),
    });
  }
  const [means, best] = [average(all), mean(all.map(bestPeer))];
  const isLowest = !PEERS.some((peer) => means[peer].Brier < means.ours.Brier);
  const method = `Held-out AUC. Default \`train\` and \`predict\`, AutoGluon's \`best_quality\`
    (${autogluonSeconds(options)} s, log loss), default CatBoost and EBM, and ridge logistic regression with a
    cross-validated penalty get the same columns. Means over ${splitCount(options)} of ${SPLITS} stratified folds, with
    patients and copies kept together. A row that \`predict\` refuses counts with the training event rate. Targets: no
    cohort ${MAX_AUC_BELOW} behind its best peer; on average, the best peers' AUC and the lowest Brier score.`;
  return section('Held-out quality', method, [
    ...rows,
    {
      Cohort: 'Mean AUC',
      ...cells(means, 'AUC'),
      'Best peer': fixed(best, 4),
      Result: verdict(means.ours.AUC >= best),
    },
    { Cohort: 'Mean Brier score', ...cells(means, 'Brier'), Result: verdict(isLowest) },
  ]);
};

/** Fills the cache. Every cohort gets its first split before any gets a second, so a stopped run is still of use. */
export const peersAlone: Suite = async (options) => {
  for (let index = 0; index < splitCount(options); index++) {
    for (const source of chosenSources(options)) {
      progress(`peers, ${source.name}, split ${index + 1}`);
      const split = splitCohort(await loadCohort(source), index);
      for (const peer of PEERS) await peerRisks(peer, split, options);
    }
  }
  return section('Peers alone', 'Their held-out risks are now cached for the quality suite.');
};

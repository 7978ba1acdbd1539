import { availableParallelism } from 'node:os';
import { auc } from '../../shared/core/metrics.ts';
import { mean, sum } from '../../shared/core/numbers.ts';
import type { Target } from '../../shared/core/target.ts';
import { targetOf } from '../../shared/outcome/target-of.ts';
import { cohortCsv, loadCohort, type Source, type Split, splitCohort } from '../data/cohorts.ts';
import { trainOnSplit, writeScratch } from '../data/held-out.ts';
import { predictions } from '../harness/command.ts';
import { fixed, type Row, verdict } from '../harness/markdown.ts';
import { progress } from '../harness/processes.ts';
import { type Options, SPLITS, splitCount } from '../harness/suite.ts';
import { peerRisks } from './peer-risks.ts';

const MAX_AUC_BELOW = 0.01;

/** One for each side, ours first. NaN where a side has no risks. */
type Scores = Record<'auc' | 'brier', number[]>;

/** A patient whom `predict` refuses gets the training event rate, so that every side is scored on the same rows. */
async function ourRisks(split: Split, { keep }: Source): Promise<{ risks: number[]; refused: number }> {
  const trained = await trainOnSplit(split, keep, availableParallelism());
  const data = await predictions(writeScratch('test.csv', cohortCsv(split.test)), trained);
  if (data.length !== split.test.outcome.length) throw new Error('predict did not write one line for each patient.');
  const rate = mean(split.train.outcome);
  return {
    risks: data.map(({ risk }) => (risk === '' ? rate : Number(risk))),
    refused: data.filter(({ risk }) => risk === '').length,
  };
}

function score({ outcome, weight }: Target, sides: (number[] | null)[]): Scores {
  const errorsOf = (risks: number[]): number[] => risks.map((risk, row) => (risk - outcome[row]) ** 2);
  return {
    auc: sides.map((risks) => (risks ? auc(outcome, risks, weight) : Number.NaN)),
    brier: sides.map((risks) => (risks ? mean(errorsOf(risks), weight) : Number.NaN)),
  };
}

function average(all: Scores[]): Scores {
  const of = (measure: keyof Scores): number[] =>
    all[0][measure].map((_, side) => mean(all.map((scores) => scores[measure][side])));
  return { auc: of('auc'), brier: of('brier') };
}

function bestPeer({ auc: [, ...peers] }: Scores): number {
  return Math.max(...peers.filter(Number.isFinite));
}

export function heldOutMethod(options: Options): string {
  return `Means over ${splitCount(options)} of ${SPLITS} stratified folds, with patients and copies kept together. A row
    that \`predict\` refuses counts with the training event rate. Targets: no cohort ${MAX_AUC_BELOW} behind its best
    peer; on average, the best peers' AUC and the lowest Brier score.`;
}

/** Each cohort's held-out AUC, ours beside the peers', then the means. */
export async function heldOutRows(sources: Source[], peers: string[], options: Options): Promise<Row[]> {
  const cells = (values: number[]): Row =>
    Object.fromEntries(['ours', ...peers].map((side, at) => [side, fixed(values[at], 4)]));
  const rows: Row[] = [];
  const all: Scores[] = [];
  for (const source of sources) {
    const cohort = await loadCohort(source);
    const splits: Scores[] = [];
    let refused = 0;
    for (let index = 0; index < splitCount(options); index++) {
      progress(`${source.name}, split ${index + 1}`);
      const split = splitCohort(cohort, index);
      const ours = await ourRisks(split, source);
      const sides: (number[] | null)[] = [ours.risks];
      for (const peer of peers) sides.push(await peerRisks(peer, split, options));
      splits.push(score(targetOf(split.test), sides));
      refused += ours.refused;
    }
    const scores = average(splits);
    all.push(scores);
    rows.push({
      Cohort: source.name,
      'Rows; events': `${cohort.outcome.length}; ${sum(cohort.outcome)}`,
      ...cells(scores.auc),
      'Best peer': fixed(bestPeer(scores), 4),
      Refused: String(refused),
      Result: verdict(scores.auc[0] >= bestPeer(scores) - MAX_AUC_BELOW),
    });
  }
  if (all.length === 0) return rows;
  const [means, best] = [average(all), mean(all.map(bestPeer))];
  const isLowest = !means.brier.some((brier) => brier < means.brier[0]);
  return [
    ...rows,
    { Cohort: 'Mean AUC', ...cells(means.auc), 'Best peer': fixed(best, 4), Result: verdict(means.auc[0] >= best) },
    { Cohort: 'Mean Brier score', ...cells(means.brier), Result: verdict(isLowest) },
  ];
}

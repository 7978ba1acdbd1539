import { resamplePatients } from '../evaluate/bootstrap.ts';
import { heldOutScored } from '../evaluate/held-out.ts';
import { difference, type Point } from '../evaluate/intervals.ts';
import { measureMetrics } from '../evaluate/metrics.ts';
import { rocLine } from '../evaluate/performance.ts';
import type { Scored } from '../evaluate/scored.ts';
import { LEARNERS } from '../learners/registry.ts';
import { poolVerdicts } from '../method/pool.ts';
import { targetOf } from '../outcome/target-of.ts';
import { RESAMPLERS } from '../resample/registry.ts';
import type { DataSummary, Estimate, Metrics, Notice } from '../results/summary.ts';
import { SELECTORS } from '../select/registry.ts';
import { isFirstPass, splitsOf } from '../splits/splits.ts';
import { type Candidate, type CompareSettings, HYBRID, isPlainLogistic, PLAIN_LOGISTIC } from './compare-fold.ts';
import { checkedNames } from './names.ts';
import type { StudyTable } from './reproduce.ts';
import type { Runner } from './tasks.ts';

export interface Contenders {
  learners?: string[];
  selectors?: string[];
  resamplers?: string[];
}

export interface ComparedRow extends Candidate {
  /** Whether this is plain logistic regression, from which the others' differences are taken. */
  baseline: boolean;
  metrics: Metrics;
  /** This row's figure less the baseline's, on the same resamples of patients. */
  difference: { auc: Estimate; brier: Estimate };
  roc: Point[];
}

export interface Comparison {
  file: string;
  data: DataSummary;
  warnings: Notice[];
  settings: Pick<CompareSettings, 'seed' | 'folds' | 'sensitivity' | 'flagShare' | 'threshold' | 'gridSearch'>;
  /** The baseline, then the others from the highest AUC down. */
  rows: ComparedRow[];
  /** For each selector but `none`, the columns that it chose in each fold. */
  selections: { selector: string; folds: string[][] }[];
}

export function labelOf(learner: string): string {
  return (learner === HYBRID.name ? HYBRID : LEARNERS[learner]).label;
}

/** The baseline, then every other combination. By default: each learner, on all columns and the real rows. */
export function candidatesOf(contenders: Contenders): Candidate[] {
  const everyLearner = Object.keys(LEARNERS);
  const learners = checkedNames('learner', contenders.learners ?? everyLearner, [...everyLearner, HYBRID.name]);
  const selectors = checkedNames('selector', contenders.selectors ?? ['none'], Object.keys(SELECTORS));
  const resamplers = checkedNames('resampler', contenders.resamplers ?? ['none'], Object.keys(RESAMPLERS));
  const all = learners.flatMap((learner) =>
    selectors.flatMap((selector) => resamplers.map((resampler) => ({ learner, selector, resampler }))),
  );
  return [PLAIN_LOGISTIC, ...all.filter((candidate) => !isPlainLogistic(candidate))];
}

/** Scores every candidate on the outer folds that `train` would draw. `candidates` come from `candidatesOf`. */
export async function compare(
  { file, cohort, data, warnings }: StudyTable,
  candidates: Candidate[],
  settings: CompareSettings,
  run: Runner,
): Promise<Comparison> {
  const { outcome, fields } = cohort;
  const { seed, folds, sensitivity, flagShare, threshold, gridSearch } = settings;
  const selectors = [...new Set(candidates.map(({ selector }) => selector))];
  const tasks = splitsOf(cohort, settings).flatMap((split, place) =>
    split.kind === 'test' ? [{ cohort, settings, split, place }] : [],
  );
  const prepared = await Promise.all(
    tasks.map(async (task) => ({
      ...task,
      ...(await run({ task: 'prepareComparedFold', input: { ...task, selectors } })),
    })),
  );
  const target = targetOf(cohort);
  const heldOutOf = async (candidate: Candidate): Promise<Scored> => {
    const verdicts = await Promise.all(
      prepared.map(async (fold) => ({
        ...fold.split,
        ...(await run({ task: 'scoreLearner', input: { ...fold, candidate } })),
      })),
    );
    const passes = [...new Set(verdicts.map(({ pass }) => pass))];
    const foldsOf = (wanted: number): typeof verdicts => verdicts.filter(({ pass }) => pass === wanted);
    return heldOutScored(
      cohort,
      target,
      passes.map((pass) => poolVerdicts(outcome.length, foldsOf(pass))),
    );
  };
  const heldOut = await Promise.all(candidates.map(heldOutOf));

  const resamples = resamplePatients(heldOut[0].groups, seed);
  const measured = heldOut.map((scored) => measureMetrics(scored, resamples));
  const [baseline, ...others] = measured.map(
    ({ metrics, auc, brier }, place): ComparedRow => ({
      ...candidates[place],
      baseline: place === 0,
      metrics,
      difference: { auc: difference(auc, measured[0].auc), brier: difference(brier, measured[0].brier) },
      roc: rocLine(heldOut[place]),
    }),
  );
  return {
    file,
    data,
    warnings,
    settings: { seed, folds, sensitivity, flagShare, threshold, gridSearch },
    rows: [baseline, ...others.sort((a, b) => b.metrics.auc.value - a.metrics.auc.value)],
    selections: selectors
      .filter((selector) => selector !== 'none')
      .map((selector) => ({
        selector,
        folds: prepared
          .filter(({ split }) => isFirstPass(split))
          .map(({ selections }) => selections[selector].map((column) => fields[column].name)),
      })),
  };
}

import type { Cohort } from '../core/cohort.ts';
import { take } from '../core/numbers.ts';
import type { CombineOptions } from '../ensemble/combine.ts';
import type { ThresholdRule } from '../ensemble/threshold.ts';
import { assemble, type Verdict, verdictOn } from '../method/assemble.ts';
import { type FoldSettings, type PreparedFold, prepareSplit } from '../method/fold.ts';
import { plainLogistic } from '../method/logistic.ts';
import { type StepSettings, stepsOf } from '../method/steps.ts';
import { prepareRows } from '../prepare/preparation.ts';
import { costOfMask } from '../select/fitness.ts';
import { bestMask, finishSearch } from '../select/search.ts';
import { columnsOf } from '../select/selector.ts';
import type { Split, SplitSettings } from '../splits/splits.ts';

/** The settings of `train` that a comparison follows. */
export type CompareSettings = FoldSettings &
  SplitSettings &
  StepSettings &
  Omit<CombineOptions, 'offset'> &
  ThresholdRule;

/** Beside the single learners, the second paper's stack and vote can be compared. */
export const HYBRID = {
  name: 'hybrid',
  label: 'Hybrid of forest, boosting and SVM',
  members: ['forest', 'xgboost', 'svm'],
};

export interface Candidate {
  learner: string;
  selector: string;
  resampler: string;
}

export const PLAIN_LOGISTIC: Candidate = { learner: 'logistic', selector: 'none', resampler: 'none' };

export function isPlainLogistic({ learner, selector, resampler }: Candidate): boolean {
  return learner === PLAIN_LOGISTIC.learner && selector === 'none' && resampler === 'none';
}

interface FoldTask {
  cohort: Cohort;
  settings: CompareSettings;
  split: Extract<Split, { kind: 'test' }>;
  place: number;
}

export interface ComparedFold {
  prepared: PreparedFold;
  /** The columns that each selector chose. */
  selections: Record<string, number[]>;
}

export function prepareComparedFold({
  cohort,
  settings,
  split,
  place,
  selectors,
}: FoldTask & { selectors: string[] }): ComparedFold {
  const prepared = prepareSplit(cohort, split, settings, place);
  // As in a compact model, every learner here depends on the selection.
  const decisive = { ...settings, compact: true };
  const table = stepsOf(decisive, place).fitnessTable(prepared.data);
  const selections = selectors.map((selector) => {
    const started = stepsOf({ ...decisive, selector }, place).startSearch(prepared.data);
    return [selector, columnsOf(bestMask(finishSearch(started, (mask) => costOfMask(table, mask))))];
  });
  return { prepared, selections: Object.fromEntries(selections) };
}

/** One candidate's risks for a fold's test rows. Its settings, calibration and threshold come from inner folds. */
export function scoreLearner(task: FoldTask & ComparedFold & { candidate: Candidate }): Verdict {
  const { cohort, settings, split, place, prepared, selections, candidate } = task;
  const steps = stepsOf({ ...settings, ...candidate }, place);
  if (isPlainLogistic(candidate)) {
    const asked = prepareRows(
      prepared.preparation,
      cohort.columns.map((column) => take(column, split.test)),
    );
    return plainLogistic(prepared, steps, settings, asked);
  }
  const resampled = steps.resample(prepared.data);
  const role = { columns: selections[candidate.selector], resampled: true };
  const names = candidate.learner === HYBRID.name ? HYBRID.members : [candidate.learner];
  const members = names.map((name) => ({ name, ...steps.member(resampled, name, role) }));
  const voting = members.length > 1 ? settings.voting : 'soft';
  return verdictOn(cohort, split.test, assemble(cohort, { prepared, members }, { ...settings, voting }));
}

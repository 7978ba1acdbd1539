import type { Cohort } from '../core/cohort.ts';
import type { Matrix } from '../core/matrix.ts';
import { take } from '../core/numbers.ts';
import { createRandom } from '../core/random.ts';
import { type CombineOptions, combine } from '../ensemble/combine.ts';
import { risksOf } from '../ensemble/ensemble.ts';
import { trainMember } from '../ensemble/member.ts';
import { LEARNERS } from '../learners/registry.ts';
import { type FoldSettings, type PreparedFold, prepareOuterFold } from '../method/fold.ts';
import { prepareRows } from '../prepare/preparation.ts';
import { RESAMPLERS } from '../resample/registry.ts';
import { costOfMask, createFitnessTable } from '../select/fitness.ts';
import { bestMask, finishSearch, startSearch } from '../select/search.ts';
import { columnsOf, type SearchSettings } from '../select/selector.ts';

/** The settings of `train` that a comparison follows. */
export interface CompareSettings extends FoldSettings, Omit<CombineOptions, 'offset'> {
  search: SearchSettings;
  gridSearch: boolean;
  threshold?: number;
}

/** Beside the single learners, the second paper's stack and vote can be compared. */
export const HYBRID = {
  name: 'hybrid',
  label: 'Hybrid of forest, boosting and SVM',
  members: ['forest', 'xgboost', 'svm'],
};

export interface ComparedFold extends Pick<PreparedFold, 'data' | 'test' | 'offset'> {
  fold: number;
  /** The test rows, prepared by what was learned from the others. */
  asked: Matrix;
  /** The columns that each selector chose. */
  selections: Record<string, number[]>;
}

interface FoldTask {
  cohort: Cohort;
  settings: CompareSettings;
  selectors: string[];
  fold: number;
}

/** The folds, the preparation and the seeds are those of `train`, so a selector chooses here what it would there. */
export function prepareComparedFold({ cohort, settings, selectors, fold }: FoldTask): ComparedFold {
  const { seed, search } = settings;
  const { preparation, data, test, offset } = prepareOuterFold(cohort, settings, fold);
  const table = createFitnessTable(data, createRandom(seed, 'fitness', fold));
  const selections = selectors.map((selector) => {
    const started = startSearch(selector, data, search, createRandom(seed, 'select', fold));
    return [selector, columnsOf(bestMask(finishSearch(started, (mask) => costOfMask(table, mask))))];
  });
  const asked = prepareRows(
    preparation,
    cohort.columns.map((column) => take(column, test)),
  );
  return { fold, data, test, offset, asked, selections: Object.fromEntries(selections) };
}

export interface Candidate {
  learner: string;
  selector: string;
  resampler: string;
}

interface LearnerTask {
  prepared: ComparedFold;
  settings: CompareSettings;
  candidate: Candidate;
}

/** One candidate's risks for a fold's test rows. Its settings, calibration and threshold come from inner folds. */
export function scoreLearner({ prepared, settings, candidate }: LearnerTask): {
  risk: Float64Array;
  threshold: number;
} {
  const { fold, data, asked, offset, selections } = prepared;
  const { seed, gridSearch } = settings;
  const resampled = RESAMPLERS[candidate.resampler](data, createRandom(seed, 'resample', fold));
  const members = (candidate.learner === HYBRID.name ? HYBRID.members : [candidate.learner]).map((name) => {
    const plan = { learner: LEARNERS[name], columns: selections[candidate.selector], resampled: true, gridSearch };
    const foldSeed = createRandom(seed, 'inner folds', fold).seed();
    return { name, ...trainMember(resampled, plan, foldSeed, createRandom(seed, 'member', fold, name)) };
  });
  const voting = members.length > 1 ? settings.voting : 'soft';
  const { ensemble, threshold } = combine(data.outcome, members, { ...settings, voting, offset });
  return { risk: risksOf(ensemble, asked), threshold: settings.threshold ?? threshold };
}

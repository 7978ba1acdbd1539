import type { Dataset } from '../core/dataset.ts';
import { range } from '../core/numbers.ts';
import type { Ensemble } from '../ensemble/ensemble.ts';
import type { TrainedMember } from '../ensemble/member.ts';
import type { Fitted } from '../learners/fitted.ts';
import type { Verdict } from '../method/assemble.ts';
import type { PreparedFold } from '../method/fold.ts';
import { membersOf } from '../method/roles.ts';
import type { TrainedModel } from '../model/model.ts';
import type { Preparation } from '../prepare/preparation.ts';
import type { HeldOut } from '../results/held-out.ts';
import type { FitnessTable } from '../select/fitness.ts';
import type { Search } from '../select/search.ts';
import type { Mask } from '../select/selector.ts';
import type { Settings } from '../settings/settings.ts';
import type { Split } from '../splits/splits.ts';
import type { Artifact } from './work.ts';

export type StageName = HeldOut['stages'][number]['stage'];

export interface MemberResult extends TrainedMember {
  /** The same learner and settings, with one stage left out. */
  without: { stage: StageName; fitted: Fitted }[];
}

/** What the report takes apart, on one fold's test rows. */
export interface FoldParts {
  logistic: Verdict;
  stack: Float64Array;
  members: Float64Array[];
  stages: HeldOut['stages'];
}

/** The parts of the model that come from the fold of all rows. */
export interface ServedParts extends Pick<TrainedModel, 'threshold' | 'background' | 'gaps' | 'uncertainty'> {
  /** The cohort's fields that it needs. */
  fields: number[];
  preparation: Preparation;
  ensemble: Ensemble;
  weights: number[];
}

/** What the training stages leave for each other. A fold is a split's place in the list of splits. */
export const artifacts = {
  splits: 'splits' as Artifact<Split[]>,
  prepared: (fold: number): Artifact<PreparedFold> => `fold-${fold}-prepared`,
  resampled: (fold: number): Artifact<Dataset> => `fold-${fold}-resampled`,
  fitnessTable: (fold: number): Artifact<FitnessTable> => `fold-${fold}-fitness-table`,
  firstSearch: (fold: number): Artifact<Search> => `fold-${fold}-search`,
  /** Every fold's search at the start of a round. */
  searches: (round: number): Artifact<Search[]> => `round-${round}-searches`,
  batches: (round: number): Artifact<{ fold: number; mask: Mask }[][]> => `round-${round}-batches`,
  costs: (round: number, batch: number): Artifact<number[]> => `round-${round}-costs-${batch}`,
  /** One per fold. */
  selections: 'selections' as Artifact<{ columns: number[]; convergence: number[]; masksScored: number }[]>,
  member: (fold: number, name: string): Artifact<MemberResult> => `fold-${fold}-member-${name}`,
  scores: (fold: number): Artifact<Verdict & { parts?: FoldParts }> => `fold-${fold}-scores`,
  served: 'served' as Artifact<ServedParts>,
};

/**
 * The order in which to start the splits' tasks. Split 0 reports that the phase has begun. The served split is the last,
 * and takes longest, so it comes next: started late, it would keep the other workers waiting.
 */
export function foldTasks(splits: number): number[] {
  return [0, ...range(splits).subarray(1).toReversed()];
}

/** The Train tasks, in the order in which the workflow numbers them. */
export function memberTasks(settings: Settings, splits: number): { fold: number; name: string }[] {
  return foldTasks(splits).flatMap((fold) => membersOf(settings).map((name) => ({ fold, name })));
}

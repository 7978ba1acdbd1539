import type { Dataset } from '../core/dataset.ts';
import type { Ensemble } from '../ensemble/ensemble.ts';
import type { TrainedMember } from '../ensemble/member.ts';
import type { Fitted } from '../learners/fitted.ts';
import type { PreparedFold } from '../method/fold.ts';
import type { TrainedModel } from '../model/model.ts';
import type { Preparation } from '../prepare/preparation.ts';
import type { HeldOut } from '../results/held-out.ts';
import type { Artifact } from '../run/work.ts';
import type { FitnessTable } from '../select/fitness.ts';
import type { Search } from '../select/search.ts';
import type { Mask } from '../select/selector.ts';
import type { Settings } from '../settings/settings.ts';

export type StageName = HeldOut['stages'][number]['stage'];

export interface MemberResult extends TrainedMember {
  /** The same learner and settings, with one stage left out. */
  without: { stage: StageName; fitted: Fitted }[];
}

/** One fold's verdict on its test rows. */
export interface FoldScores {
  test: Int32Array;
  risk: Float64Array;
  threshold: number;
  logistic: { risk: Float64Array; threshold: number };
  stack: Float64Array;
  members: Float64Array[];
  stages: HeldOut['stages'];
}

/** The parts of the model that come from the fold of all rows. */
export interface ServedParts extends Pick<TrainedModel, 'threshold' | 'background'> {
  /** The cohort's fields that it needs. */
  fields: number[];
  preparation: Preparation;
  ensemble: Ensemble;
  weights: number[];
}

/** What the training stages leave for each other. */
export const artifacts = {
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
  scores: (fold: number): Artifact<FoldScores> => `fold-${fold}-scores`,
  served: 'served' as Artifact<ServedParts>,
};

/** The outer folds, then the served model's. */
export function foldNumbers({ folds }: Settings): number[] {
  return Array.from({ length: folds + 1 }, (_, fold) => fold);
}

/** Plain logistic regression, trained beside the members so that the report can compare. */
export const BASELINE = 'baseline';

/** The Train tasks, in the order in which the workflow numbers them. */
export function memberTasks(settings: Settings): { fold: number; name: string }[] {
  const folds = foldNumbers(settings).reverse();
  return [...settings.members, BASELINE]
    .flatMap((name) => folds.map((fold) => ({ fold, name })))
    .filter(({ fold, name }) => name !== BASELINE || fold < settings.folds);
}

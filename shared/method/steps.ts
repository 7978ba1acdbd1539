import type { Dataset } from '../core/dataset.ts';
import { createRandom } from '../core/random.ts';
import { type MemberPlan, type TrainedMember, trainMember } from '../ensemble/member.ts';
import { LEARNERS } from '../learners/registry.ts';
import { RESAMPLERS } from '../resample/registry.ts';
import { createFitnessTable, type FitnessTable } from '../select/fitness.ts';
import { type Search, startSearch } from '../select/search.ts';
import type { Settings } from '../settings/settings.ts';
import { searchOf } from './roles.ts';

export type StepSettings = Pick<
  Settings,
  'seed' | 'resampler' | 'selector' | 'search' | 'gridSearch' | 'members' | 'simple' | 'compact'
>;

/** The steps between preparing a split and assembling its model. */
export interface Steps {
  resample(data: Dataset): Dataset;
  fitnessTable(data: Dataset): FitnessTable;
  startSearch(data: Dataset): Search;
  member(resampled: Dataset, name: string, role: Omit<MemberPlan, 'learner' | 'gridSearch'>): TrainedMember;
}

/** Each step is seeded by the split's place alone, so `train` and `compare` get the same from it, in any order. */
export function stepsOf(settings: StepSettings, place: number): Steps {
  const { seed, resampler, selector, gridSearch } = settings;
  return {
    resample: (data) => RESAMPLERS[resampler](data, createRandom(seed, 'resample', place)),
    fitnessTable: (data) =>
      createFitnessTable(data, createRandom(seed, 'fitness', place), searchOf(settings).maxPatients),
    startSearch: (data) => startSearch(selector, data, searchOf(settings), createRandom(seed, 'select', place)),
    member: (resampled, name, role) =>
      trainMember(
        resampled,
        { ...role, learner: LEARNERS[name], gridSearch },
        createRandom(seed, 'inner folds', place).seed(),
        createRandom(seed, 'member', place, name),
      ),
  };
}

import { createRandom } from '../core/random.ts';
import { prepareOuterFold } from '../method/fold.ts';
import { RESAMPLERS } from '../resample/registry.ts';
import { handovers, type Work } from '../run/work.ts';
import { createFitnessTable } from '../select/fitness.ts';
import { startSearch } from '../select/search.ts';
import { artifacts } from './fold-artifacts.ts';

export async function prepareFold(work: Work, { fold }: { fold: number }): Promise<void> {
  await work.once(artifacts.prepared(fold), async () => {
    const [{ settings }, cohort] = await Promise.all([work.read(handovers.input), work.read(handovers.cohort)]);
    return prepareOuterFold(cohort, settings, fold);
  });
}

/** Also starts the fold's selector, so that the loop never has to read a whole dataset. */
export async function resampleFold(work: Work, { fold }: { fold: number }): Promise<void> {
  const [{ settings }, { data }] = await Promise.all([work.read(handovers.input), work.read(artifacts.prepared(fold))]);
  const { seed, resampler, selector, search } = settings;
  await Promise.all([
    work.once(artifacts.resampled(fold), () => RESAMPLERS[resampler](data, createRandom(seed, 'resample', fold))),
    work.once(artifacts.fitnessTable(fold), () => createFitnessTable(data, createRandom(seed, 'fitness', fold))),
    work.once(artifacts.firstSearch(fold), () =>
      startSearch(selector, data, search, createRandom(seed, 'select', fold)),
    ),
  ]);
}

import { prepareSplit } from '../method/fold.ts';
import { stepsOf } from '../method/steps.ts';
import { artifacts } from '../run/fold-artifacts.ts';
import { handovers, type Work } from '../run/work.ts';

export async function prepareFold(work: Work, { fold }: { fold: number }): Promise<void> {
  await work.once(artifacts.prepared(fold), async () => {
    const [{ settings }, cohort, splits] = await Promise.all([
      work.read(handovers.input),
      work.read(handovers.cohort),
      work.read(artifacts.splits),
    ]);
    return prepareSplit(cohort, splits[fold], settings, fold);
  });
}

/** Also starts the fold's selector, so that the loop never has to read a whole dataset. */
export async function resampleFold(work: Work, { fold }: { fold: number }): Promise<void> {
  const [{ settings }, { data }] = await Promise.all([work.read(handovers.input), work.read(artifacts.prepared(fold))]);
  const steps = stepsOf(settings, fold);
  await Promise.all([
    work.once(artifacts.resampled(fold), () => steps.resample(data)),
    work.once(artifacts.fitnessTable(fold), () => steps.fitnessTable(data)),
    work.once(artifacts.firstSearch(fold), () => steps.startSearch(data)),
  ]);
}

import { viewOf } from '../core/dataset.ts';
import { createRandom } from '../core/random.ts';
import { trainMember as train } from '../ensemble/member.ts';
import { LEARNERS } from '../learners/registry.ts';
import { handovers, type Work } from '../run/work.ts';
import type { Settings } from '../settings/settings.ts';
import { artifacts, BASELINE, type MemberResult, memberTasks } from './fold-artifacts.ts';

export function roleOf(
  name: string,
  settings: Settings,
): { rows: 'oversampled' | 'real'; columns: 'selected' | 'all' } {
  if (name === BASELINE) return { rows: 'real', columns: 'all' };
  const rows = LEARNERS[name].learnsFrom;
  return { rows, columns: rows === 'oversampled' || settings.compact ? 'selected' : 'all' };
}

export async function trainMember(work: Work, { member }: { member: number }): Promise<void> {
  const { settings } = await work.read(handovers.input);
  const { fold, name } = memberTasks(settings)[member];
  await work.once(artifacts.member(fold, name), async (): Promise<MemberResult> => {
    const [data, selections] = await Promise.all([
      work.read(artifacts.resampled(fold)),
      work.read(artifacts.selections),
    ]);
    const learner = LEARNERS[name === BASELINE ? 'logistic' : name];
    const role = roleOf(name, settings);
    const columns = role.columns === 'selected' ? selections[fold].columns : [...data.columns.keys()];
    const plan = { learner, columns, resampled: role.rows === 'oversampled', gridSearch: settings.gridSearch };
    const random = createRandom(settings.seed, 'member', fold, name);
    const trained = train(data, plan, createRandom(settings.seed, 'inner folds', fold).seed(), random);

    // The first member that uses both stages shows what each is worth.
    const isWitness =
      fold < settings.folds &&
      name === settings.members.find((other) => roleOf(other, settings).rows === 'oversampled');
    const leftOut = [
      { stage: 'resampling' as const, ran: settings.resampler !== 'none', view: { columns } },
      { stage: 'selection' as const, ran: settings.selector !== 'none', view: { resampled: true } },
    ];
    const without = leftOut
      .filter(({ ran }) => isWitness && ran)
      .map(({ stage, view }) => ({ stage, fitted: learner.fit(viewOf(data, view), trained.settings, random) }));
    return { ...trained, without };
  });
}

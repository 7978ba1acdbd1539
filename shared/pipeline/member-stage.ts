import { createRandom } from '../core/random.ts';
import { fitView, memberView } from '../ensemble/member.ts';
import { LEARNERS } from '../learners/registry.ts';
import { effortOf, membersOf, roleOf } from '../method/roles.ts';
import { stepsOf } from '../method/steps.ts';
import { artifacts, type MemberResult, memberTasks } from '../run/fold-artifacts.ts';
import { handovers, type Work } from '../run/work.ts';
import { isFirstPass } from '../splits/splits.ts';

export async function trainFoldMember(work: Work, { member }: { member: number }): Promise<void> {
  const { settings, splits } = await work.read(handovers.input);
  const { fold, name } = memberTasks(settings, splits.length)[member];
  await work.once(artifacts.member(fold, name), async (): Promise<MemberResult> => {
    const [data, selections] = await Promise.all([
      work.read(artifacts.resampled(fold)),
      work.read(artifacts.selections),
    ]);
    const role = roleOf(name, settings);
    const columns = role.columns === 'selected' ? selections[fold].columns : [...data.columns.keys()];
    const effort = effortOf(name, settings, splits[fold], data);
    const plan = { ...effort, columns, resampled: role.rows === 'oversampled' };
    const trained = stepsOf(settings, fold).member(data, name, plan);

    // The first member that uses both stages shows what each is worth.
    const witness = membersOf(settings).find((other) => roleOf(other, settings).rows === 'oversampled');
    if (name !== witness || !isFirstPass(splits[fold])) return { ...trained, without: [] };
    const [learner, random] = [LEARNERS[name], createRandom(settings.seed, 'without', fold)];
    const without = [
      { stage: 'resampling' as const, ran: settings.resampler !== 'none', change: { resampled: false } },
      { stage: 'selection' as const, ran: settings.selector !== 'none', change: { columns: [...data.columns.keys()] } },
    ]
      .filter(({ ran }) => ran)
      .map(({ stage, change }) => {
        const view = memberView(data, { ...plan, ...change, learner }, random);
        return { stage, fitted: fitView(learner, view, trained.settings, random) };
      });
    return { ...trained, without };
  });
}

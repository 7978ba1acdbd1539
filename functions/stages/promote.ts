import { promoteRun } from '../../shared/pipeline/promote-stage.ts';
import { keys } from '../../shared/store/keys.ts';
import { completeRun, readRun } from '../../shared/store/runs.ts';
import { runEvent, stageHandler } from '../stage-handler.ts';

export const handler = stageHandler('promote', runEvent, async (work) => {
  const { store, runId } = work;
  // A retry may find the scratch data gone, so the status is closed before it is cleared.
  if ((await readRun(store, runId))?.state !== 'succeeded') {
    const { version, promoted } = await promoteRun(work);
    await completeRun(store, runId, { version, promoted });
  }
  await store.clear(keys.work(runId));
});

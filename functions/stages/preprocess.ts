import { acceptRequest, keepSnapshot } from '../../shared/pipeline/preprocess-stage.ts';
import { readRequest } from '../../shared/run/request.ts';
import { runEvent, stageHandler } from '../stage-handler.ts';

export const handler = stageHandler('preprocess', runEvent, async (work, { runId }, local) => {
  const accepted = await acceptRequest(await (local ? local.request() : readRequest(work)));
  await local?.begin(accepted);
  const { folds } = await keepSnapshot(work, accepted);
  return { runId, folds, search: { next: 0 } };
});

import { stepSelectors } from '../../shared/pipeline/select-stages.ts';
import { position, runEvent, stageHandler } from '../stage-handler.ts';

export const handler = stageHandler('step', runEvent.extend({ round: position }), async (work, { round }) => {
  const { batches, members } = await stepSelectors(work, { round });
  return { round, next: round + 1, finished: batches.length === 0, batches, members };
});

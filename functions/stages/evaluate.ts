import { evaluateRun } from '../../shared/pipeline/evaluate-stage.ts';
import { gatherFolds } from '../../shared/pipeline/gather-stage.ts';
import { runEvent, stageHandler } from '../stage-handler.ts';

export const handler = stageHandler('evaluate', runEvent, async (work) => {
  await gatherFolds(work);
  await evaluateRun(work);
});

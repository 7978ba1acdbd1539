import { trainMember } from '../../shared/pipeline/training-stages.ts';
import { position, runEvent, stageHandler } from '../stage-handler.ts';

export const handler = stageHandler('train', runEvent.extend({ member: position }), trainMember);

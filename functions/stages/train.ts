import { trainFoldMember } from '../../shared/pipeline/member-stage.ts';
import { position, runEvent, stageHandler } from '../stage-handler.ts';

export const handler = stageHandler('train', runEvent.extend({ member: position }), trainFoldMember);

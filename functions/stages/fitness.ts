import { scoreMasks } from '../../shared/pipeline/select-stages.ts';
import { position, runEvent, stageHandler } from '../stage-handler.ts';

export const handler = stageHandler('fitness', runEvent.extend({ round: position, batch: position }), scoreMasks);

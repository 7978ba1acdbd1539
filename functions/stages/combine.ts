import { combineFold } from '../../shared/pipeline/training-stages.ts';
import { position, runEvent, stageHandler } from '../stage-handler.ts';

export const handler = stageHandler('combine', runEvent.extend({ fold: position }), combineFold);

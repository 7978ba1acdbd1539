import { combineFold } from '../../shared/pipeline/combine-stage.ts';
import { position, runEvent, stageHandler } from '../stage-handler.ts';

export const handler = stageHandler('combine', runEvent.extend({ fold: position }), combineFold);

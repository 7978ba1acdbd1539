import { prepareFold } from '../../shared/pipeline/prepare-stages.ts';
import { position, runEvent, stageHandler } from '../stage-handler.ts';

export const handler = stageHandler('prepare', runEvent.extend({ fold: position }), prepareFold);

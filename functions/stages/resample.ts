import { resampleFold } from '../../shared/pipeline/prepare-stages.ts';
import { position, runEvent, stageHandler } from '../stage-handler.ts';

export const handler = stageHandler('resample', runEvent.extend({ fold: position }), resampleFold);

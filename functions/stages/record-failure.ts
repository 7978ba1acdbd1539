import * as z from 'zod';
import { recordFailure } from '../../shared/pipeline/ending.ts';
import { runEvent, stageHandler } from '../stage-handler.ts';

const event = runEvent.extend({ failure: z.object({ Error: z.string(), Cause: z.string().nullish() }) });

export const handler = stageHandler('record-failure', event, (work, { failure }) => recordFailure(work, failure));

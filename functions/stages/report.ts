import { reportRun } from '../../shared/pipeline/report-stage.ts';
import { runEvent, stageHandler } from '../stage-handler.ts';

export const handler = stageHandler('report', runEvent, reportRun);

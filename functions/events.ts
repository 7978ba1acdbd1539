import type { BatchStatus } from '../shared/batch/status.ts';
import type { Cause, RunStatus } from '../shared/store/runs.ts';

// The events that the account's default bus gets, each at least once.

export const EVENT_SOURCE = 'strokecast';
export const RUN_ENDED = 'Run Ended';
export const BATCH_ENDED = 'Batch Ended';

interface Ending {
  /** Whose fault a failure is. Its message can quote the table, so that stays in the status. */
  cause?: Cause['kind'];
  /** The address of `status.json`. */
  status: string;
}

export interface EventDetails {
  [RUN_ENDED]: Ending & Pick<RunStatus, 'name' | 'file' | 'state' | 'version' | 'promoted'> & { runId: string };
  [BATCH_ENDED]: Ending &
    Pick<BatchStatus, 'name' | 'file' | 'state' | 'version' | 'counts' | 'scores' | 'findings'> & {
      batchId: string;
      hasFindings: boolean;
    };
}

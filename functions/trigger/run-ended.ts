import type { RunStatus } from '../../shared/store/runs.ts';

/** The event that the account's default bus gets when a run ends, at least once. */
export const RUN_ENDED = { source: 'strokecast', detailType: 'Run Ended' } as const;

export interface RunEndedDetail extends Pick<RunStatus, 'name' | 'file' | 'state' | 'version' | 'promoted'> {
  bucket: string;
  runId: string;
  /** Whose fault a failure is. Its message can quote the table, so that stays in the status. */
  cause?: 'input' | 'system';
  /** The address of the run's `status.json`. */
  status: string;
}

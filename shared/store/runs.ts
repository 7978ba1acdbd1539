import type { Store } from './store.ts';

/** What `runs/ID/status.json` holds. It has no patient's values. */
export interface RunStatus {
  id: string;
  name: string;
  /** The upload's file name. */
  file: string;
  state: 'running' | 'succeeded' | 'failed';
  startedAt: string;
  endedAt?: string;
  /** The stage that is under way, in words. */
  progress?: string;
  /** Why it failed, and what to do. `input` means that the user must change the file or the settings. */
  cause?: { kind: 'input' | 'system'; message: string };
  version?: string;
  promoted?: boolean;
  /** The Step Functions execution, for a cloud run. */
  executionArn?: string;
}

/** A run that has died without a word is reported as failed. */
export async function readRun(_store: Store, _id: string): Promise<RunStatus | undefined> {
  throw new Error('Not built yet');
}

/** Newest first. */
export async function listRuns(_store: Store, _filter: { name?: string; limit?: number } = {}): Promise<RunStatus[]> {
  throw new Error('Not built yet');
}

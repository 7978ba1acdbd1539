import { DescribeExecutionCommand, SFNClient } from '@aws-sdk/client-sfn';
import { type RunStatus, readRun } from '../../shared/store/runs.ts';
import type { Store } from '../../shared/store/store.ts';

/** A time-out or an abort bypasses the workflow's `Catch`, so a cloud run's status can lag behind its execution. */
export async function reconcile(store: Store, run: RunStatus): Promise<RunStatus> {
  const { executionArn = '' } = run;
  const client = new SFNClient({ region: executionArn.split(':')[3] });
  // A run that waits for its turn has no execution yet, and a reader may have access to the bucket alone.
  const execution = await client.send(new DescribeExecutionCommand({ executionArn })).catch(() => undefined);
  if (!execution || execution.status === 'RUNNING') return run;
  const latest = (await readRun(store, run.id)) ?? run;
  if (latest.state !== 'running') return latest;
  const message = `Its execution ended as ${execution.status}. Upload the file again to start a new run.`;
  return { ...latest, state: 'failed', endedAt: execution.stopDate?.toISOString(), cause: { kind: 'system', message } };
}

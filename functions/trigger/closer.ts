import middy from '@middy/core';
import * as z from 'zod';
import { keys } from '../../shared/store/keys.ts';
import { failRun, type RunStatus, readRun } from '../../shared/store/runs.ts';
import { announce, logger, store } from '../deployment.ts';
import { RUN_ENDED } from '../events.ts';
import { publishMetric } from '../metrics.ts';
import { executionArnOf, executionStatusOf, queue, startExecution } from './executions.ts';

/** Step Functions names the execution that has ended; the sweep's detail is empty. */
const closerEvent = z.object({ detail: z.object({ name: z.string(), status: z.string() }).partial() });

/** For an ending that bypassed the workflow's own Catch. */
function whyItEnded(runId: string, ending: string): string {
  if (ending === 'ABORTED') return 'Someone stopped the run. Upload the file again to restart it.';
  if (ending === 'TIMED_OUT') {
    return "The run passed its time limit. Raise the stack's runTimeout or concurrency, or use lighter settings, then upload the file again.";
  }
  return `The workflow ended without recording why. Read the history of ${executionArnOf(runId)}, then upload the file again.`;
}

function announceRun({ id, name, file, state, version, promoted, cause }: RunStatus): Promise<void> {
  const status = store.locate(keys.status(id));
  return announce(RUN_ENDED, { runId: id, name, file, state, version, promoted, cause: cause?.kind, status });
}

async function publishWait(runId: string): Promise<void> {
  const run = await readRun(store, runId);
  if (run) publishMetric('RunQueueAge', (Date.now() - Date.parse(run.startedAt)) / 1000, 'Seconds');
}

/** The run leaves the queue last, so that the sweep repeats whatever a crash here left undone. */
async function close(runId: string, ending: string): Promise<void> {
  const status = await failRun(store, runId, { kind: 'system', message: whyItEnded(runId, ending) });
  await store.clear(keys.work(runId));
  if (status) await announceRun(status);
  await queue.leave(runId);
  logger.info('Closed a run', { runId, ending });
}

export const handler = middy(async (event: unknown): Promise<void> => {
  const { detail } = closerEvent.parse(event);
  for (const runId of await queue.admitted()) {
    // DescribeExecution can lag behind the event.
    const status = runId === detail.name ? detail.status : await executionStatusOf(runId);
    // Whoever admitted the run may have crashed before starting it.
    if (status === undefined) await startExecution(runId);
    else if (status !== 'RUNNING') await close(runId, status);
  }
  const [oldestWaiting] = await queue.admit(startExecution);
  if (oldestWaiting) await publishWait(oldestWaiting);
});

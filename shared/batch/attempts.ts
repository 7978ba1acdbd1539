import { isInputError } from '../core/errors.ts';
import type { Cause } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import { type Batch, type BatchStatus, hasEnded, openBatch, writeStatus } from './status.ts';

/** What an attempt has learned so far. It is kept if the attempt then fails. */
export type Results = Pick<BatchStatus, 'version' | 'counts' | 'scores' | 'findings'>;

const MAX_ATTEMPTS = 2;
const NAMES_A_FLAG = /--(keep|encoding|date)\b/;
const FLAGS_IN_METADATA = `A batch takes flags as JSON in its "strokecast-settings" metadata, such as {"keep":["COLUMN"]}.`;
const SPLIT = "Split the file, or raise the stack's inferenceMemory, which also gives it more CPU.";
const OUT_OF_TIME: Cause = { kind: 'system', message: `The batch ran out of time. ${SPLIT}` };
const DIED: Cause = { kind: 'system', message: `The batch's function died, most likely for want of memory. ${SPLIT}` };

/**
 * Brings a batch to an end, with a cause if that is a failure. Safe to repeat. Attempts are counted in the status
 * before they start, so a file that kills its function is given up on too.
 */
export async function settleBatch(
  store: Store,
  batch: Batch,
  deadline: AbortSignal,
  attempt: (results: Results) => Promise<void>,
): Promise<BatchStatus> {
  let status = await openBatch(store, batch);
  if (hasEnded(status)) return status;

  let results: Results = {};
  let cause: Cause | undefined = DIED;
  while (status.attempts < MAX_ATTEMPTS) {
    status = await writeStatus(store, { ...status, state: 'running', attempts: status.attempts + 1 });
    results = {};
    cause = await attempt(results).then(
      () => undefined,
      (error) => (deadline.aborted ? OUT_OF_TIME : causeOf(error)),
    );
    const isWorthRepeating = cause?.kind === 'system' && !deadline.aborted;
    if (!isWorthRepeating) break;
  }
  const endedAt = new Date().toISOString();
  return writeStatus(store, { ...status, ...results, state: cause ? 'failed' : 'succeeded', cause, endedAt });
}

function causeOf(error: Error): Cause {
  const { message } = error;
  if (!isInputError(error))
    return { kind: 'system', message: `The batch failed, and can be uploaded again: ${message}` };
  return { kind: 'input', message: NAMES_A_FLAG.test(message) ? `${message} ${FLAGS_IN_METADATA}` : message };
}

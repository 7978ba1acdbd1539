import { isInputError } from '../../shared/core/errors.ts';
import { keys } from '../../shared/store/keys.ts';
import { type Cause, failRun } from '../../shared/store/runs.ts';
import type { Store } from '../../shared/store/store.ts';

const STOPPED: Cause = { kind: 'system', message: 'It was stopped. Run the same command again to resume.' };

/**
 * Closes a local run's status where the workflow could not, as after Ctrl-C or on a full disk.
 * Throws the error for the user, unless the run had already succeeded.
 */
export async function settleFailure(
  store: Store,
  runId: string,
  error: Error,
  { stopped, resumed }: { stopped: boolean; resumed: boolean },
): Promise<void> {
  const cause: Cause = stopped ? STOPPED : { kind: isInputError(error) ? 'input' : 'system', message: error.message };
  const close = () => failRun(store, runId, cause);
  const clearWork = () => store.clear(keys.work(runId));
  // On a full disk the scratch data must make room. If even that fails, readers see that the process is gone.
  const status = await close()
    .catch(() => clearWork().then(close))
    .catch(() => undefined);
  if (status?.state === 'succeeded') return clearWork();
  if (!resumed || stopped || cause.kind === 'input') throw error;

  // Scratch data is not flushed, so a power cut can damage it. What was inherited must not fail the next run too.
  await clearWork();
  const remedy = 'This run had resumed a stopped one. The same command now starts afresh.';
  throw new Error(`${error.message}\n${remedy}`, { cause: error });
}

import { setImmediate } from 'node:timers/promises';
import { StateMachine } from 'aws-local-stepfunctions';
import workflow from '../../infra/workflow.asl.json' with { type: 'json' };
import type { Stage, Task } from '../../shared/run/stages.ts';

export interface Execution {
  runId: string;
  /** How many items of a Map run at once. */
  concurrency: number;
  perform(stage: Stage, task: Task): Promise<unknown>;
  signal?: AbortSignal;
}

interface Machine {
  States: Record<string, { Type: string; TimeoutSeconds?: number; MaxConcurrency?: number; ItemProcessor?: Machine }>;
}

const MAX_STATE_BYTES = 256 * 1024;
/** The longest that a timer can wait. A laptop may be slow, or asleep, and has no Lambda's limit. */
const NO_TIMEOUT_SECONDS = 2_000_000;
/** There is no busy service here to make room for. */
const RETRY_DELAY_MS = 50;

function statesOf({ States }: Machine): [string, Machine['States'][string]][] {
  return Object.entries(States).flatMap(([name, state]) => [
    [name, state],
    ...(state.ItemProcessor ? statesOf(state.ItemProcessor) : []),
  ]);
}

/** As Step Functions would pass it on. The interpreter neither serialises a result nor checks its size. */
function asState(result: unknown): unknown {
  const json = JSON.stringify(result ?? null);
  if (Buffer.byteLength(json) <= MAX_STATE_BYTES) return JSON.parse(json);
  throw Object.assign(new Error("A stage's result is too large for the workflow's state."), { isRetryable: false });
}

/** Runs the workflow that CDK defines. Rejects with the error of the task that failed it, or the signal's reason. */
export async function executeWorkflow({ runId, concurrency, perform, signal }: Execution): Promise<void> {
  const running = new Set<Promise<unknown>>();
  let failure: unknown;
  let ending = false;

  async function runTask(stage: Stage, task: Task): Promise<unknown> {
    signal?.throwIfAborted();
    if (stage === 'record-failure') {
      ending = true;
      // The failed task's siblings would otherwise write scratch data after it has been cleared.
      await Promise.allSettled(running);
      return perform(stage, task);
    }
    // The interpreter's Map keeps starting items after one has failed. A turn later, its Catch has been reached.
    if (failure) await setImmediate();
    if (ending) throw Object.assign(new Error('The run has failed.'), { isRetryable: false });
    const result = perform(stage, task).then(asState);
    running.add(result);
    try {
      return await result;
    } catch (error) {
      if (!ending) failure = error;
      throw error;
    } finally {
      running.delete(result);
    }
  }

  // Every task of the definition gets a handler here, so none can fall through to the interpreter's call to AWS.
  const definition: Machine = structuredClone(workflow);
  const taskResourceLocalHandlers: Record<string, (task: never) => Promise<never>> = {};
  const retryIntervalOverrides: Record<string, number> = {};
  for (const [name, state] of statesOf(definition)) {
    if (state.Type === 'Map') state.MaxConcurrency = concurrency;
    if (state.Type !== 'Task') continue;
    state.TimeoutSeconds = NO_TIMEOUT_SECONDS;
    taskResourceLocalHandlers[name] = (task) => runTask(name as Stage, task) as Promise<never>;
    retryIntervalOverrides[name] = RETRY_DELAY_MS;
  }

  signal?.throwIfAborted();
  const machine = new StateMachine(definition as never, { validationOptions: { noValidate: true } });
  const overrides = { taskResourceLocalHandlers, retryIntervalOverrides };
  const { result, abort } = machine.run({ runId }, { overrides } as never);
  signal?.addEventListener('abort', abort);
  try {
    await result;
  } catch (error) {
    signal?.throwIfAborted();
    throw failure ?? error;
  } finally {
    signal?.removeEventListener('abort', abort);
  }
}

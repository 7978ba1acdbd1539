import type { Work } from '../run/work.ts';
import { keys } from '../store/keys.ts';
import { type Cause, failRun } from '../store/runs.ts';

/** What Step Functions hands to a `Catch`. */
export interface TaskFailure {
  Error: string;
  Cause?: string | null;
}

const refusalKey = (runId: string): string => `${keys.work(runId)}refusal`;

/** Leaves an `InputError`'s message for `recordFailure`. It can quote the table, so it stays out of the workflow. */
export function leaveRefusal({ store, runId }: Work, message: string): Promise<void> {
  return store.write(refusalKey(runId), message);
}

/** Closes the status. Scratch data goes too, unless the same input could get further another time. */
export async function recordFailure({ store, runId }: Work, failure: TaskFailure): Promise<void> {
  const refusal = await store.read(refusalKey(runId));
  const cause: Cause = refusal ? { kind: 'input', message: new TextDecoder().decode(refusal) } : systemCause(failure);
  const status = await failRun(store, runId, cause);
  if (refusal || status?.state === 'succeeded') await store.clear(keys.work(runId));
}

function systemCause(failure: TaskFailure): Cause {
  const name = failure.Error;
  const cause = failure.Cause ?? '';
  const message = messageOf(cause);
  const reported = name === 'Error' && message ? message : [name, message].filter(Boolean).join(': ');
  return { kind: 'system', message: remedyFor(name, cause) ?? reported };
}

function remedyFor(name: string, cause: string): string | undefined {
  if (name === 'Lambda.TooManyRequestsException') {
    return "Lambda kept throttling the run. Raise the account's concurrency quota or lower the stack's concurrency, then upload the file again.";
  }
  if (name === 'Runtime.OutOfMemory' || cause.includes('signal: killed')) {
    return "A stage ran out of memory. Raise the stack's trainingMemory or use a smaller table, then upload the file again.";
  }
  // Step Functions may also report a function's time-out as Lambda.Unknown, which only its cause explains.
  if (name === 'Sandbox.Timedout' || name === 'States.Timeout' || cause.includes('Task timed out')) {
    return 'A stage ran out of time. Use fewer rows or columns or lighter settings, or train on a machine of your own.';
  }
  return undefined;
}

/** For an error that a function threw, Lambda gives JSON with its stack. Other causes are plain text. */
function messageOf(cause: string): string {
  try {
    return JSON.parse(cause).errorMessage ?? cause;
  } catch {
    return cause;
  }
}

import { InputError } from '../core/errors.ts';
import type { Settings } from '../settings/settings.ts';
import { foldNumbers, memberTasks } from './fold-artifacts.ts';
import { MAX_BATCHES } from './select-stages.ts';

/** Step Functions ends an execution at 25,000 history events. The other half is left for retries. */
const EVENT_BUDGET = 12_500;

// A task is entered, scheduled, started, succeeds and is left; an item of a Map also starts and succeeds.
const TASK = 5;
const ITEM = 2;
const MAP = 4;
const CHOICE = 2;

/** The most history events that a run can make without a retry. */
export function mostHistoryEvents(settings: Settings): number {
  const round = TASK + CHOICE + MAP + MAX_BATCHES * (ITEM + TASK);
  const folds = foldNumbers(settings).length * (2 * ITEM + 3 * TASK);
  const members = memberTasks(settings).length * (ITEM + TASK);
  const once = 2 + 4 * TASK + 3 * MAP;
  return once + folds + (settings.search.iterations + 2) * round + members;
}

/** Local runs are held to it too, so that settings which work on a laptop work on AWS. */
export function checkWorkflowLimits(settings: Settings): void {
  const events = mostHistoryEvents(settings);
  if (events <= EVENT_BUDGET) return;
  throw new InputError(
    `These settings could take ${events} Step Functions history events, and a run may use ${EVENT_BUDGET}. Use fewer "members", "folds" or "search.iterations".`,
  );
}

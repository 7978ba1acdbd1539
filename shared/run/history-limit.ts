import { InputError } from '../core/errors.ts';
import { searchOf } from '../method/roles.ts';
import type { Settings } from '../settings/settings.ts';
import { memberTasks } from './fold-artifacts.ts';

/** The most tasks that score masks in one round. */
export const MAX_BATCHES = 8;

/** Step Functions ends an execution at 25,000 history events. The other half is left for retries. */
const EVENT_BUDGET = 12_500;

// A task is entered, scheduled, started, succeeds and is left; an item of a Map also starts and succeeds.
const TASK = 5;
const ITEM = 2;
const MAP = 4;
const CHOICE = 2;

/** The most history events that a run can make without a retry. */
export function mostHistoryEvents(settings: Settings, splits: number = settings.folds + 1): number {
  const round = TASK + CHOICE + MAP + MAX_BATCHES * (ITEM + TASK);
  const folds = splits * (2 * ITEM + 3 * TASK);
  const members = memberTasks(settings, splits).length * (ITEM + TASK);
  const once = 2 + 4 * TASK + 3 * MAP;
  return once + folds + (searchOf(settings).iterations + 2) * round + members;
}

/** Local runs are held to it too, so that settings which work on a laptop work on AWS. */
export function checkWorkflowLimits(settings: Settings, splits: number): void {
  const events = mostHistoryEvents(settings, splits);
  if (events <= EVENT_BUDGET) return;
  throw new InputError(
    `These settings could take ${events} Step Functions history events, and a run may use ${EVENT_BUDGET}. Use fewer "members", "folds", "repeats" or "search.iterations".`,
  );
}

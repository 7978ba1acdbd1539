import type { Progress } from '../text/progress.ts';

/** Every task of the workflow. Each is a state of that name, and a handler in `functions/stages/NAME.ts`. */
export const STAGES = [
  'preprocess',
  'prepare',
  'resample',
  'step',
  'fitness',
  'train',
  'combine',
  'evaluate',
  'report',
  'promote',
  'record-failure',
] as const;

export type Stage = (typeof STAGES)[number];

/** All that a task is told: its run, and its position in the run. */
export interface Task {
  runId: string;
  fold?: number;
  round?: number;
  batch?: number;
  member?: number;
}

const PHASES: Partial<Record<Stage, string>> = {
  preprocess: 'Reading and auditing the table',
  prepare: 'Preparing and resampling the folds',
  step: 'Selecting columns',
  train: 'Training the members',
  combine: 'Stacking and voting',
  evaluate: 'Evaluating',
  report: 'Writing the report',
  promote: 'Deciding what is served',
};

/** What a task's start says of the run's progress, if anything. */
export function progressAt(stage: Stage, { fold, round, member }: Task): Progress | undefined {
  const phase = PHASES[stage];
  if (!phase || fold || member) return undefined;
  return round ? { phase, detail: `round ${round}` } : { phase };
}

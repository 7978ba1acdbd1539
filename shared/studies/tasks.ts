import { prepareComparedFold, scoreLearner } from './compare-fold.ts';
import { reproduceFold } from './reproduce-fold.ts';

/** The pure functions, of plain data, that a study spreads over threads. */
const TASKS = { reproduceFold, prepareComparedFold, scoreLearner };

type Tasks = typeof TASKS;
export type TaskName = keyof Tasks;

export interface Job<Name extends TaskName = TaskName> {
  task: Name;
  input: Parameters<Tasks[Name]>[0];
}

/** Does a job, here or elsewhere. */
export type Runner = <Name extends TaskName>(job: Job<Name>) => Promise<ReturnType<Tasks[Name]>>;

export const runHere: Runner = async ({ task, input }) => TASKS[task](input as never) as never;

import { viewOf } from '../../core/dataset.ts';
import type { Random } from '../../core/random.ts';
import { score } from '../../learners/fitted.ts';
import type { Learner } from '../../learners/learner.ts';
import type { Tabulate } from './plain-table.ts';
import type { Protocol, Split } from './protocols.ts';

export type TableName = 'SPD' | 'BSD';

/** Accuracy, precision, recall and F1, then the AUC where the paper gives one. */
export type PublishedFigures = [number, number, number, number, number?];

/** What a method has to work with in one fold. */
export interface Bench {
  train: Split['train'];
  /** The test rows, without their outcomes. */
  asked: Split['test']['x'];
  /** A generator for a named step, so that a method's result does not depend on which others run. */
  randomFor(step: string): Random;
  /** Does a named step once for all of the fold's methods. Each method that uses it is charged its time. */
  shared<Value>(step: string, work: () => Value): Value;
}

export interface Answer {
  /** Log-odds, one per asked row. The papers flag a row above 0, which is a risk of 0.5. */
  scores: Float64Array;
  selection?: { columns: number[]; convergence: number[] };
}

export interface Method {
  label: string;
  published: Partial<Record<TableName, PublishedFigures>>;
  run(bench: Bench): Answer;
}

export interface Study {
  citation: string;
  title: string;
  /** The name of the paper's own method. */
  own: string;
  tabulate: Tabulate;
  protocols: Protocol[];
  /** One for each row of the paper's tables. */
  methods: Record<string, Method>;
  /** Why the protocols' figures differ. */
  cause: string;
  /** What was chosen where the paper is silent, and where this reproduction departs from it. */
  choices: [topic: string, choice: string][];
  /** The columns that the paper reports as selected. */
  publishedColumns?: Partial<Record<TableName, string[]>>;
}

export function fitAndScore<Settings>(
  bench: Bench,
  learner: Learner<Settings>,
  settings: Settings,
  columns?: number[],
): Answer {
  const fitted = learner.fit(viewOf(bench.train, { columns }), settings, bench.randomFor('fit'));
  return { scores: score(fitted, bench.asked) };
}

export function plain<Settings>(learner: Learner<Settings>, settings: Settings): Method['run'] {
  return (bench) => fitAndScore(bench, learner, settings);
}

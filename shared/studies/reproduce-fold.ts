import type { Cohort } from '../core/cohort.ts';
import { createRandom } from '../core/random.ts';
import { type Protocol, splitBy } from './papers/protocols.ts';
import { STUDIES } from './papers/registry.ts';
import type { Answer, Bench } from './papers/study.ts';

export interface FoldTask {
  study: string;
  methods: string[];
  protocol: Protocol;
  cohort: Cohort;
  seed: number;
  fold: number;
}

export interface FoldAnswers {
  outcome: Uint8Array;
  /** One per method. The seconds are what it would take alone, once the fold is prepared. */
  answers: (Answer & { seconds: number })[];
}

/** Runs the methods on one fold. They share its prepared rows, its tuned forest and the cost of every mask. */
export function reproduceFold({ study, methods, protocol, cohort, seed, fold }: FoldTask): FoldAnswers {
  const { train, test } = splitBy(protocol, STUDIES[study].tabulate, cohort, seed, fold);
  const steps = new Map<string, { value: unknown; took: number; lastUser: string }>();
  const answers = methods.map((method) => {
    let borrowed = 0;
    const bench: Bench = {
      train,
      asked: test.x,
      randomFor: (step) => createRandom(seed, step, fold),
      shared<Value>(name: string, work: () => Value): Value {
        const began = performance.now();
        const step = steps.get(name) ?? { value: work(), took: performance.now() - began, lastUser: method };
        if (step.lastUser !== method) borrowed += step.took;
        steps.set(name, { ...step, lastUser: method });
        return step.value as Value;
      },
    };
    const began = performance.now();
    const answer = STUDIES[study].methods[method].run(bench);
    return { ...answer, seconds: (performance.now() - began + borrowed) / 1000 };
  });
  return { outcome: test.outcome, answers };
}

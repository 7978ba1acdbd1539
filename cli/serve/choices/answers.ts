import { isInputError } from '../../../shared/core/errors.ts';
import { isRecord } from '../../../shared/predict/predictor.ts';
import type { Notice } from '../../../shared/results/summary.ts';
import { OpenQuestion } from '../../../shared/table/questions.ts';
import type { Choices, Finding, Refusable } from '../shown.ts';

/** Lists are added to, and objects merged. A range is one value, though it is written as a list. */
function merge(below: unknown, above: unknown, key?: string): unknown {
  if (Array.isArray(below) && Array.isArray(above) && key !== 'range') return [...new Set([...below, ...above])];
  if (!isRecord(below) || !isRecord(above)) return above;
  const merged = new Map(Object.entries(below));
  for (const [name, value] of Object.entries(above)) merged.set(name, merge(merged.get(name), value, name));
  return Object.fromEntries(merged);
}

/** A newer answer about a column overrules an older one. */
export function withAnswer(choices: Choices, answer: Choices): Choices {
  const without = (list?: string[], gone: string[] = []) => list?.filter((name) => !gone.includes(name));
  const earlier = {
    ...choices,
    keep: without(choices.keep, answer.ignore),
    predictors: without(choices.predictors, answer.ignore),
    ignore: without(choices.ignore, answer.keep),
  };
  return merge(earlier, answer) as Choices;
}

export function findingOf({ message, question, answers = [] }: Notice, choices: Choices): Finding {
  return {
    message,
    question,
    answers: answers.map(({ label, settings }) => ({ label, choices: withAnswer(choices, settings) })),
  };
}

/** The work's result, or its refusal with the answers that would settle it. */
export async function orRefusal<Result>(choices: Choices, work: () => Promise<Result>): Promise<Refusable<Result>> {
  try {
    return await work();
  } catch (error) {
    if (!isInputError(error)) throw error;
    const notice = error instanceof OpenQuestion ? error.notice : { code: 'refused', message: error.message };
    return { refusal: findingOf(notice, choices) };
  }
}

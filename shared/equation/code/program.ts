import type { Field } from '../../core/cohort.ts';
import type { Model } from '../../model/model.ts';
import { pairOf } from '../../table/pairs.ts';
import { createValueReader, HIDDEN_AGES, missingKeys } from '../../table/values.ts';
import { FLAG_SPELLINGS } from '../../table/words.ts';
import type { Equation, NumberTerm, Term } from '../equation.ts';
import { type Formula, type Notation, numberSteps, riskFormula } from '../formulas.ts';

export interface Language extends Notation {
  /** `value` where the condition holds, and `otherwise` where it does not or is unknown. */
  choose(condition: string, value: string, otherwise: string): string;
  unknown: string;
  and: string;
  differs: string;
  write(program: Program): string;
}

/** An equation with its formulas in one language, for that language to lay out. */
export interface Program {
  /** Lines for a comment. They hold none of the user's text. */
  remarks: string[];
  intercept: string;
  inputs: Input[];
  /** A formula of `total`. */
  risk: string;
}

/** How one field's cell becomes its points. The cell is trimmed, its case is ignored, and a null is empty. */
export interface Input {
  column: string;
  /** Where the cell is a pair such as 120/80, which of the two is read. */
  part?: 0 | 1;
  /** What `x` is for each text that the field knows. */
  words: { spellings: string[]; value: string }[];
  /** Whether any other text is read as a number, if it is a plain one. Otherwise `x` is unknown. */
  isNumber: boolean;
  /** Each replaces `x`, which ends as the points. */
  steps: Formula[];
}

/** Always a real number, never an integer, and with every digit. */
export function literal(value: number): string {
  return /[.e]/.test(String(value)) ? String(value) : `${value}.0`;
}

export function programOf(model: Model, equation: Equation, language: Language): Program {
  const { version, threshold, outcome, format } = model;
  const period = outcome.followUp ? ` within ${outcome.followUp.horizon} units of follow-up` : '';
  return {
    remarks: [
      `The risk${period} by version ${version} of a strokecast model, which flags a patient at ${threshold} or more.`,
      'A missing, unknown or refused value gives no risk.',
    ],
    intercept: language.number(equation.intercept),
    inputs: equation.terms.map((term) => inputOf(term, format, language)),
    risk: riskFormula(equation, language),
  };
}

function inputOf(term: Term, format: number, language: Language): Input {
  const pair = pairOf(term.field);
  const words = [...spellingsByValue(term.field, format)].map(([value, spellings]) => ({
    spellings,
    value: language.number(term.kind === 'number' ? value : term.points[value]),
  }));
  const steps = term.kind === 'number' ? [...checks(term, language), ...numberSteps(term, language)] : [];
  return { column: pair?.name ?? term.field.name, part: pair?.part, words, isNumber: term.kind === 'number', steps };
}

/** The ways in which a table or a program is likely to hold each level. The model's own reader says what they mean. */
function spellingsByValue(field: Field, format: number): Map<number, string[]> {
  const read = createValueReader(field, { decimal: '.', isFormat1: format === 1 });
  const levels = field.kind === 'category' ? [...field.levels, ...FLAG_SPELLINGS] : [];
  const asNumbers = levels.map(Number).filter(Number.isFinite);
  const own = (field.readAs ?? []).map(([spelling]) => spelling);
  const candidates = [...levels, ...asNumbers.flatMap((value) => [String(value), literal(value)]), ...own];

  const spellings = new Map<number, string[]>();
  const seen = new Set<string>();
  for (const spelling of candidates) {
    const value = read(spelling);
    if (typeof value === 'string' || Number.isNaN(value) || seen.has(spelling.toLowerCase())) continue;
    seen.add(spelling.toLowerCase());
    spellings.set(value, [...(spellings.get(value) ?? []), spelling]);
  }
  return spellings;
}

/** The steps that leave `x` unknown where `predict` would impute it or refuse it. */
function checks({ field }: NumberTerm, { number, choose, unknown, and, differs }: Language): Formula[] {
  const between = (low: number | null, high: number | null): string[] => [
    ...(low === null ? [] : [`x >= ${number(low)}`]),
    ...(high === null ? [] : [`x <= ${number(high)}`]),
  ];
  const onlyIf = (conditions: string[]): Formula[] =>
    conditions.length === 0 ? [] : [[choose(conditions.join(` ${and} `), 'x', unknown)]];
  const codes = [...missingKeys(field.missingCodes)].filter(Boolean).map(Number).filter(Number.isFinite);
  const isHiddenAge = between(HIDDEN_AGES.low, HIDDEN_AGES.high).join(` ${and} `);
  return [
    ...onlyIf(codes.map((code) => `x ${differs} ${number(code)}`)),
    ...(field.oldestAge === undefined ? [] : [[choose(isHiddenAge, number(field.oldestAge), 'x')]]),
    ...onlyIf(between(...field.allowed)),
  ];
}

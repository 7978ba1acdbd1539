import type { Equation, NumberTerm } from './equation.ts';

/** How a language, or print, writes what the formulas need. In code, an unknown argument gives an unknown result. */
export interface Notation {
  /** A finite number, of either sign. */
  number(value: number): string;
  times: string;
  minus: string;
  ln(argument: string): string;
  asinh(argument: string): string;
  exp(argument: string): string;
  /** The larger of the argument and 0. */
  above(argument: string): string;
  /** Of what `above` gave. */
  cube(argument: string): string;
  /** The argument, brought within limits. */
  within(argument: string, low: string, high: string): string;
  /** A shorthand for the step that damps the tails, which is otherwise written out. */
  soften?(low: string, high: string): string;
}

/** A sum, as its first part and the others with their signs, so that a long one can be set on several lines. */
export type Formula = string[];

function plus(notation: Notation, value: number): string {
  return `${value < 0 ? notation.minus : '+'} ${notation.number(Math.abs(value))}`;
}

/** `within`, for a notation that has functions for the larger and the smaller of two. */
export function withinBy(larger: string, smaller: string): Notation['within'] {
  return (argument, low, high) => `${smaller}(${larger}(${argument}, ${low}), ${high})`;
}

/** The steps from a field's value to its points. Each is a formula of `x`, which is what the step before gave. */
export function numberSteps(term: NumberTerm, notation: Notation): Formula[] {
  const { knee, centre, slope, bends } = term;
  const { number, times, asinh, above, cube } = notation;
  const cubes = bends.map(
    ({ knot, weight }) => `${plus(notation, weight)} ${times} ${cube(above(beyond(notation, knot)))}`,
  );
  return [
    ...(knee === null ? [] : [[asinh(`x / ${number(knee)}`)]]),
    dampTails(term, notation),
    [`${number(slope)} ${times} (${beyond(notation, centre)})`, ...cubes],
  ];
}

function beyond(notation: Notation, origin: number): string {
  return `x ${plus(notation, -origin)}`;
}

function dampTails({ tails, spread }: NumberTerm, notation: Notation): Formula {
  const { number, times, minus, ln, above, within, soften } = notation;
  const [low, high] = tails.map(number);
  if (soften) return [soften(low, high)];
  const damped = (distance: string): string =>
    `${number(spread)} ${times} ${ln(`1 + ${above(distance)} / ${number(spread)}`)}`;
  return [within('x', low, high), `${minus} ${damped(`${low} ${minus} x`)}`, `+ ${damped(beyond(notation, tails[1]))}`];
}

/** The risk, from the `total` of the intercept and every field's points. */
export function riskFormula({ limits }: Equation, notation: Notation): string {
  const [low, high] = limits.map(notation.number);
  return `1 / (1 + ${notation.exp(notation.minus + notation.within('total', low, high))})`;
}

import { clamp, sigmoid, sum } from '../core/numbers.ts';
import { curveAt } from '../learners/scoring/additive.ts';
import { asUsual, type NumberEncoding, STRAIGHT_WITHIN, scaleNumber } from '../prepare/preparation.ts';
import { decimals, shortPercent } from '../text/figures.ts';
import { type EquationParts, equationOf, type LevelTerm, type NumberTerm } from './equation.ts';
import { type Notation, numberSteps, riskFormula, withinBy } from './formulas.ts';

/** The whole equation in plain text, with an invented patient worked through it. */
export interface PrintedEquation {
  /** The intercept, each field, and the total. */
  rows: PrintedRow[];
  /** How to read the rows, and the patient's risk. */
  closing: string[];
}

export interface PrintedRow {
  name: string;
  /** How its points are found. */
  lines: string[];
  /** The worked patient's value. */
  example: string;
  points: string;
}

type WorkedRow = Omit<PrintedRow, 'name' | 'points'> & { points: number };

/** A spline's cubes nearly cancel, so fewer digits would move the risk. */
const DIGITS = 6;
const pointsText = decimals(4);

const PRINT: Notation = {
  number: (value) => String(Number(value.toPrecision(DIGITS))).replaceAll('-', '−'),
  times: '×',
  minus: '−',
  ln: (argument) => `ln(${argument})`,
  asinh: (argument) => `asinh(${argument})`,
  exp: (argument) => `exp(${argument})`,
  above: (argument) => `(${argument})₊`,
  cube: (argument) => `${argument}³`,
  within: withinBy('max', 'min'),
  soften: (low, high) => `soft(x, ${low}, ${high})`,
};

/** `undefined` for an ensemble. */
export function printEquation(model: EquationParts): PrintedEquation | undefined {
  const equation = equationOf(model);
  if (!equation) return undefined;
  const { intercept, terms, limits } = equation;
  const worked = terms.map((term, index) =>
    term.kind === 'number' ? numberRow(term, model.preparation.encodings[index] as NumberEncoding) : levelRow(term),
  );
  const total = intercept + sum(worked.map(({ points }) => points));
  const fieldRows = worked.map((row, index) => {
    const { name, label = name, unit } = terms[index].field;
    return { ...row, name: unit ? `${label} (${unit})` : label, points: pointsText(row.points) };
  });
  return {
    rows: [
      { name: 'Intercept', lines: [pointsText(intercept)], example: '', points: pointsText(intercept) },
      ...fieldRows,
      { name: 'Total', lines: [], example: '', points: pointsText(total) },
    ],
    closing: [
      `Risk = ${riskFormula(equation, PRINT)}. The worked patient, who is invented, has a risk of ${shortPercent(sigmoid(clamp(total, ...limits)))}.`,
      'In each row x starts as the value, and “x ←” replaces it. (a)₊ is a where a is above 0, and otherwise 0. The equation needs every value.',
      `soft(x, a, b) is x from a to b. Above b it is b + s × ln(1 + (x − b) / s), and below a it is a − s × ln(1 + (a − x) / s), where s = (b − a) / ${2 * STRAIGHT_WITHIN}.`,
    ],
  };
}

function numberRow(term: NumberTerm, encoding: NumberEncoding): WorkedRow {
  const { centre, spread, slope, bends } = term;
  const steps = numberSteps(term, PRINT).map((formula) => formula.join(' '));
  const value = exampleValue(term, encoding);
  const x = centre + spread * scaleNumber(encoding, value);
  const curve = { knots: bends.map(({ knot }) => knot), weights: bends.map(({ weight }) => weight) };
  return {
    lines: steps.map((step, index) => (index < steps.length - 1 ? `x ← ${step}` : step)),
    example: PRINT.number(value),
    points: slope * (x - centre) + curveAt(curve, x),
  };
}

/** A round value somewhat above the average, at which the formula has something to do. */
function exampleValue({ field, knee, centre, spread }: NumberTerm, encoding: NumberEncoding): number {
  const valueAt = (standard: number): number => {
    const x = centre + standard * spread;
    return knee === null ? x : knee * Math.sinh(x);
  };
  const value = valueAt(asUsual(encoding, 0.5));
  const step = 10 ** Math.floor(Math.log10((valueAt(1) - valueAt(0)) / 2));
  return clamp(Number((Math.round(value / step) * step).toPrecision(DIGITS)), ...field.seen);
}

/** Levels with the same points share a line. The worked patient has the commonest. */
function levelRow({ field, points }: LevelTerm): WorkedRow {
  const levelsByPoints = new Map<string, string[]>();
  for (const [index, level] of field.levels.entries()) {
    const text = pointsText(points[index]);
    levelsByPoints.set(text, [...(levelsByPoints.get(text) ?? []), level]);
  }
  const lines = [...levelsByPoints].map(([text, levels]) => `${levels.join(', ')}: ${text}`);
  return { lines, example: field.levels[points.indexOf(0)], points: 0 };
}

import type { Target } from '../../core/target.ts';
import { addScaled, inner } from '../../core/vectors.ts';
import { kernels, padded, put, view, withScratch } from '../../kernels/kernels.ts';

/** A penalised linear model: minimise the rows' weighted losses plus half of each penalty times its squared weight. */
export interface LinearProblem {
  loss: 'logistic' | 'squared-hinge';
  /** Column after column, each as long as `signs`. */
  columns: Float32Array;
  /** Each row's weight, negative for a non-event and 0 for padding. */
  signs: Float32Array;
  penalties: Float64Array;
  /** Added to each row's margin. */
  shifts?: Float32Array;
}

const MAX_ITERATIONS = 200;
const MEMORY = 12;
// In units of log-likelihood, where a difference of 1 is barely noticeable.
const TOLERANCE = 1e-3;

export function signsOf({ outcome, weight }: Target): Float32Array {
  const signs = new Float32Array(padded(outcome.length));
  for (let row = 0; row < outcome.length; row++) signs[row] = outcome[row] ? weight[row] : -weight[row];
  return signs;
}

interface Step {
  move: Float64Array;
  gradientChange: Float64Array;
  curvature: number;
}

/** L-BFGS's two-loop recursion, from a diagonal first guess at the Hessian. */
function descentDirection(gradient: Float64Array, diagonal: Float64Array, history: Step[]): Float64Array {
  const direction = gradient.map((slope) => -slope);
  const shares = new Array<number>(history.length);
  for (let index = history.length - 1; index >= 0; index--) {
    shares[index] = inner(history[index].move, direction) / history[index].curvature;
    addScaled(direction, -shares[index], history[index].gradientChange);
  }
  for (let index = 0; index < direction.length; index++) direction[index] /= diagonal[index];
  history.forEach(({ move, gradientChange, curvature }, index) => {
    addScaled(direction, shares[index] - inner(gradientChange, direction) / curvature, move);
  });
  return direction;
}

/** Newton's method on the slope along one direction, kept inside a bracket. It ends on a step that it has tried. */
function searchLine(firstSlope: number, derivativesAt: (step: number) => [slope: number, curve: number]): number {
  let [low, high, step] = [0, Number.POSITIVE_INFINITY, 1];
  for (let attempt = 1; ; attempt++) {
    const [slope, curve] = derivativesAt(step);
    if (Math.abs(slope) <= -0.1 * firstSlope || attempt === 20) return step;
    if (slope < 0) low = step;
    else high = step;
    const newton = Math.min(step - slope / curve, 8 * step);
    step = newton > low && newton < high ? newton : (low + high) / 2;
  }
}

/** Each iteration reads the columns twice, so time grows with rows × columns and no faster. */
export function solveLinear(problem: LinearProblem, start?: Float64Array): Float64Array {
  const { loss, columns, signs, penalties, shifts = [] } = problem;
  const [count, length] = [penalties.length, signs.length];
  const weights = start?.slice() ?? new Float64Array(count);
  return withScratch(() => {
    const [table, targets, factors] = [put(columns), put(signs), kernels.allocate(count * 4)];
    const [margins, along, slopes, curves] = [0, 1, 2, 3].map(() => kernels.allocateZeros(length * 4));
    const addUp = (values: ArrayLike<number>, source: number, target: number): void => {
      view(Float32Array, factors, values.length).set(values);
      kernels.addColumns(factors, source, values.length, length, target);
    };
    const column = (index: number): number => table + index * length * 4;
    const differentiate = (step: number): void =>
      kernels.differentiate(margins, along, step, targets, length, loss !== 'logistic', slopes, curves);
    const gradientNow = (): Float64Array =>
      penalties.map((penalty, index) => penalty * weights[index] + kernels.dot(column(index), slopes, length));

    view(Float32Array, margins, length).set(shifts);
    addUp(weights, table, margins);
    view(Float32Array, along, length).fill(1);
    differentiate(0);
    const meanCurve = kernels.dot(curves, along, length) / length;
    const diagonal = penalties.map(
      (penalty, index) => penalty + meanCurve * kernels.dot(column(index), column(index), length) + 1e-9,
    );
    let gradient = gradientNow();
    const history: Step[] = [];
    for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      const direction = descentDirection(gradient, diagonal, history);
      const firstSlope = inner(gradient, direction);
      if (!(-firstSlope > TOLERANCE)) break;
      view(Float32Array, along, length).fill(0);
      addUp(direction, table, along);
      const penalised = direction.map((value, index) => value * penalties[index]);
      const [penaltySlope, penaltyCurve] = [inner(penalised, weights), inner(penalised, direction)];
      const step = searchLine(firstSlope, (trial) => {
        differentiate(trial);
        const slope = kernels.dot(slopes, along, length) + penaltySlope + trial * penaltyCurve;
        return [slope, kernels.dot(curves, along, length) + penaltyCurve];
      });
      addUp([step], along, margins);
      addScaled(weights, step, direction);
      const previous = gradient;
      gradient = gradientNow();
      const move = direction.map((value) => value * step);
      const gradientChange = gradient.map((slope, index) => slope - previous[index]);
      const curvature = inner(move, gradientChange);
      if (!(curvature > 0)) break;
      history.push({ move, gradientChange, curvature });
      if (history.length > MEMORY) history.shift();
    }
    return weights;
  });
}

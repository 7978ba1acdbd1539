import { clamp, take } from '../core/numbers.ts';
import type { Term } from './terms.ts';

/** Whether something happened to each row at its time. */
export interface Timed {
  happened: Uint8Array;
  /** The rows, from the earliest time to the latest. */
  order: Int32Array;
}

const MAX_ROWS = 20_000;
const MAX_TERMS = 16;
const SWEEPS_PER_TERM = 4;
// In standard errors. There are dozens of terms, and one that enters by chance only adds noise to the weights.
const MIN_EVIDENCE = 3;
// Keeps a coefficient finite where a term decides alone.
const RIDGE = 1;

interface Coefficient {
  term: Term;
  /** The term's value for each fitted row, in order of time. */
  values: Float32Array;
  size: number;
}

/** How often it should have happened to each row so far, by Breslow's baseline. All are in order of time. */
function expectedCounts(happened: Uint8Array, ratios: Float64Array): Float64Array {
  const atRisk = ratios.slice();
  for (let row = ratios.length - 2; row >= 0; row--) atRisk[row] += atRisk[row + 1];
  let hazard = 0;
  return ratios.map((ratio, row) => {
    hazard += happened[row] / atRisk[row];
    return hazard * ratio;
  });
}

/** The slope and curvature of the log-likelihood in one coefficient. */
function derivatives({ values, size }: Coefficient, happened: Uint8Array, expected: Float64Array): [number, number] {
  let slope = -RIDGE * size;
  let mass = 0;
  let total = 0;
  let squares = 0;
  for (let row = 0; row < values.length; row++) {
    slope += values[row] * (happened[row] - expected[row]);
    mass += expected[row];
    total += expected[row] * values[row];
    squares += expected[row] * values[row] * values[row];
  }
  return [slope, squares - (total * total) / (mass || 1) + RIDGE];
}

/** Each row's hazard against the baseline's, from a Cox model whose terms are chosen one by one. */
export function hazardRatios({ happened: all, order }: Timed, terms: Term[]): Float64Array {
  const stride = Math.ceil(order.length / MAX_ROWS);
  const rows = order.filter((row) => row % stride === 0);
  const happened = take(all, rows);
  const waiting = new Set(terms.map((term): Coefficient => ({ term, values: Float32Array.from(rows, term), size: 0 })));
  const chosen: Coefficient[] = [];
  let ratios = new Float64Array(rows.length).fill(1);

  const mostEvident = (): Coefficient | undefined => {
    const expected = expectedCounts(happened, ratios);
    let [best, evidence]: [Coefficient | undefined, number] = [undefined, MIN_EVIDENCE];
    for (const coefficient of waiting) {
      const [slope, curvature] = derivatives(coefficient, happened, expected);
      const own = Math.abs(slope) / Math.sqrt(curvature);
      if (own > evidence) [best, evidence] = [coefficient, own];
    }
    return best;
  };
  const improve = (coefficient: Coefficient): void => {
    const [slope, curvature] = derivatives(coefficient, happened, expectedCounts(happened, ratios));
    const step = clamp(slope / curvature, -1, 1);
    coefficient.size += step;
    ratios = ratios.map((ratio, row) => ratio * Math.exp(step * coefficient.values[row]));
  };
  for (let next = mostEvident(); next && chosen.length < MAX_TERMS; next = mostEvident()) {
    waiting.delete(next);
    chosen.push(next);
    for (let sweep = 0; sweep < SWEEPS_PER_TERM; sweep++) chosen.forEach(improve);
  }
  return Float64Array.from(all, (_, row) =>
    Math.exp(chosen.reduce((total, { term, size }) => total + size * term(row), 0)),
  );
}

import { type Matrix, matrixRows } from '../../core/matrix.ts';
import { mean, range } from '../../core/numbers.ts';
import type { Blank } from './blank.ts';
import { writeState } from './guess.ts';

/** States are scored apart where what they do differs between patients by more than this, in log-odds. */
const MIN_BLOCK_DISTANCE = 0.3;
const MAX_BLOCKS = 6;

/** For each state, the log-odds of each of some patients if they had it. */
export function tryStates(
  blank: Pick<Blank, 'features' | 'states'>,
  probes: Matrix,
  logOddsOf: (x: Matrix) => Float64Array,
): Float64Array[] {
  const count = blank.states.rows;
  const varied = matrixRows(
    probes,
    range(count * probes.rows).map((row) => row % probes.rows),
  );
  for (let row = 0; row < varied.rows; row++) {
    writeState(blank, Math.floor(row / probes.rows), varied.values, row * varied.width);
  }
  const logOdds = logOddsOf(varied);
  return Array.from(range(count), (state) => logOdds.subarray(state * probes.rows, (state + 1) * probes.rows));
}

function distance(a: Float64Array, b: Float64Array): number {
  return Math.sqrt(mean(a.map((value, probe) => (value - b[probe]) ** 2)));
}

function blocksOf(residuals: Float64Array[], tolerance: number): Uint8Array {
  const blocks = new Uint8Array(residuals.length);
  let first = 0;
  for (let state = 1; state < blocks.length; state++) {
    if (distance(residuals[state], residuals[first]) > tolerance) first = state;
    blocks[state] = blocks[state - 1] + Number(first === state);
  }
  return blocks[blocks.length - 1] < MAX_BLOCKS ? blocks : blocksOf(residuals, 1.25 * tolerance);
}

/** Parts the tried log-odds into each state's average effect and what differs from patient to patient. */
export function fitEffects(
  tried: Float64Array[],
  shares: Float64Array,
): Pick<Blank, 'effects' | 'interaction' | 'blocks'> {
  const overStates = (of: (logOdds: Float64Array) => number, all = tried): number => mean(all.map(of), shares);
  const usual = tried[0].map((_, probe) => overStates((logOdds) => logOdds[probe]));
  const effects = Float64Array.from(tried, (logOdds) => mean(logOdds) - mean(usual));
  const residuals = tried.map((logOdds, state) => logOdds.map((value, probe) => value - usual[probe] - effects[state]));
  return {
    effects,
    interaction: overStates((residual) => mean(residual.map((value) => value * value)), residuals),
    blocks: blocksOf(residuals, MIN_BLOCK_DISTANCE),
  };
}

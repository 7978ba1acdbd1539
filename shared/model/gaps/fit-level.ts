import { type Matrix, matrixRows } from '../../core/matrix.ts';
import { countMissing, logit, mean, sigmoid, sum, take, where } from '../../core/numbers.ts';
import { createRandom, sampleRows } from '../../core/random.ts';
import { createAverager } from './averager.ts';
import { type Gaps, varianceOf } from './blank.ts';
import type { GapInputs } from './fit-gaps.ts';

const MAX_AVERAGED_ROWS = 2000;
/** Where gaps leave less variance in the average row's log-odds, averaging moves the mean risk by under 1%. */
const MIN_VARIANCE = 0.015;
const NEWTON_STEPS = 4;

/** For each row, what averaging adds to the log-odds of its best guess. Beyond a sample, rows get the sample's mean. */
function gainsOf({ preparation, columns, logOddsOf, seed }: GapInputs, gaps: Gaps, expected: Matrix): Float64Array {
  const gains = new Float64Array(expected.rows);
  const withGaps = where(gains.length, (row) => columns.some((column) => Number.isNaN(column[row])));
  const rows = sampleRows(withGaps, MAX_AVERAGED_ROWS, createRandom(seed, 'level'));
  const { averages } = createAverager(preparation, gaps, logOddsOf).average(
    columns.map((column) => take(column, rows)),
  );
  const sampled = logOddsOf(matrixRows(expected, rows)).map((guessed, place) => {
    const average = averages[place];
    return average ? logit(average.risk) - guessed : 0;
  });
  const usual = mean(sampled);
  for (const row of withGaps) gains[row] = usual;
  rows.forEach((row, place) => {
    gains[row] = sampled[place];
  });
  return gains;
}

/**
 * The ensemble was calibrated on best guesses, so its level already makes up for what they miss, and averaging would
 * count that twice. Returns the shift in log-odds that keeps the mean risk, and the held-out risks as they then are.
 */
export function levelAfterAveraging(inputs: GapInputs, gaps: Gaps): { shift: number; risks: Float64Array } {
  const { columns, data } = inputs;
  const open = gaps.blanks.map((blank, field) => (blank ? varianceOf(blank) * countMissing(columns[field]) : 0));
  if (!data.expected || sum(open) < MIN_VARIANCE * data.groups.length) return { shift: 0, risks: inputs.risks };
  const gains = gainsOf(inputs, gaps, data.expected);
  const { weight } = inputs;
  const wanted = mean(inputs.risks, weight);
  const logOdds = gains.map((gain, row) => logit(inputs.risks[row]) + gain);
  const risksAt = (shift: number): Float64Array => logOdds.map((value) => sigmoid(value + shift));
  let shift = 0;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const risks = risksAt(shift);
    const slopes = risks.map((risk) => risk * (1 - risk));
    shift += (wanted - mean(risks, weight)) / mean(slopes, weight);
  }
  return { shift, risks: risksAt(shift) };
}

import { range, where } from '../../core/numbers.ts';
import { createRandom, sampleRows } from '../../core/random.ts';

/** Groups larger than this are hospitals or families, whose rows are still separate people. */
export const MOST_ROWS_OF_A_PATIENT = 20;

/** One row per patient and outcome, so that repeats do not pass for evidence. */
export function independentRows(groups: Int32Array, outcome: Uint8Array): Int32Array {
  const seen = new Uint8Array(2 * groups.length);
  const firsts = where(groups.length, (row) => {
    const slot = 2 * groups[row] + outcome[row];
    const isNew = seen[slot] === 0;
    seen[slot] = 1;
    return isNew;
  });
  return firsts.length * MOST_ROWS_OF_A_PATIENT < groups.length ? range(groups.length) : firsts;
}

/** At most `most` of the rows without the event, and of those with it. */
export function sampleByOutcome(outcome: Uint8Array, most: number): Int32Array[] {
  return [0, 1].map((value) =>
    sampleRows(
      where(outcome.length, (row) => outcome[row] === value),
      most,
      createRandom(0, 'audit', value),
    ),
  );
}

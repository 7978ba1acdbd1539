import { type Cohort, ENDING, type Field } from '../../core/cohort.ts';
import { range, sum, take, where } from '../../core/numbers.ts';
import { createRandom, sampleRows } from '../../core/random.ts';
import { knownRows } from '../columns/follow-up.ts';

const MIN_ROWS_OF_ENDING = 10;

/** A predictor under suspicion. */
export interface Suspect {
  field: Field;
  values: Float64Array;
}

/** Some rows, in order, with a yes or no for each. */
export interface View {
  rows: Int32Array;
  outcome: Uint8Array;
}

/**
 * What a column could give away. First comes the state at the horizon, of those for whom it is known. With follow-up,
 * a column that was filled in afterwards tells how that ended, however late, so each ending is a view too.
 */
export function outcomeViews({ outcome, followUp }: Pick<Cohort, 'outcome' | 'followUp'>): View[] {
  const rows = knownRows(outcome.length, followUp);
  const atHorizon = { rows, outcome: take(outcome, rows) };
  if (!followUp) return [atHorizon];
  const endings = [ENDING.event, ENDING.competing].map((how) => ({
    rows: range(outcome.length),
    outcome: followUp.ending.map((ending) => Number(ending === how)),
  }));
  return [atHorizon, ...endings.filter((view) => sum(view.outcome) >= MIN_ROWS_OF_ENDING)];
}

export function inView({ field, values }: Suspect, { rows }: View): Suspect {
  return { field, values: rows.length === values.length ? values : take(values, rows) };
}

/** One row per patient and outcome, so that repeats do not pass for evidence. */
export function independentView(view: View, groups: Int32Array): View {
  const { rows, outcome } = view;
  const seen = new Uint8Array(2 * groups.length);
  const firsts = where(rows.length, (at) => {
    const slot = 2 * groups[rows[at]] + outcome[at];
    const isNew = seen[slot] === 0;
    seen[slot] = 1;
    return isNew;
  });
  return { rows: take(rows, firsts), outcome: take(outcome, firsts) };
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

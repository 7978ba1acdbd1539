import { createMatrix, type Matrix } from '../../core/matrix.ts';
import { encode, type Preparation } from '../../prepare/preparation.ts';
import { type Average, average, leadOf } from './average.ts';
import type { Gaps } from './blank.ts';
import { createGuesser, type Gap, type Guess, writeState } from './guess.ts';

/** Prepared rows with a likely state in each gap, and the guess for each row that has one. */
export interface Guessed {
  x: Matrix;
  guesses: (Guess | undefined)[];
}

export interface Averaged extends Guessed {
  /** Of the rows as they stand in `x`. */
  logOdds: Float64Array;
  averages: (Average | undefined)[];
}

export interface Averager {
  guess(columns: ArrayLike<number>[]): Guessed;
  average(columns: ArrayLike<number>[]): Averaged;
}

/** A copy of a row for each anchor of its lead that is not the likely state, which the row itself has. */
function otherAnchors(x: Matrix, leads: (Gap | undefined)[]): Matrix {
  const wanted: { row: number; lead: Gap; state: number }[] = [];
  leads.forEach((lead, row) => {
    if (!lead) return;
    for (const state of lead.belief.anchors)
      if (state >= 0 && state !== lead.belief.likely) wanted.push({ row, lead, state });
  });
  const { width } = x;
  const others = createMatrix(wanted.length, width);
  wanted.forEach(({ row, lead, state }, place) => {
    others.values.set(x.values.subarray(row * width, (row + 1) * width), place * width);
    writeState(lead.blank, state, others.values, place * width);
  });
  return others;
}

/** Averages the risk over what missing values might be. Each patient's arithmetic is the same in any batch. */
export function createAverager(preparation: Preparation, gaps: Gaps, logOddsOf: (x: Matrix) => Float64Array): Averager {
  const guessRow = createGuesser(gaps, preparation.encodings);

  function guess(columns: ArrayLike<number>[]): Guessed {
    const { x, gaps: rowsOfField } = encode(preparation, columns);
    const missing = new Array<number[] | undefined>(x.rows).fill(undefined);
    rowsOfField.forEach((rows, field) => {
      for (const row of rows) {
        missing[row] ??= [];
        missing[row].push(field);
      }
    });
    return { x, guesses: missing.map((fields, row) => fields && guessRow(x, row, fields)) };
  }

  function averageOver(columns: ArrayLike<number>[]): Averaged {
    const { x, guesses } = guess(columns);
    const leads = guesses.map((own) => own && leadOf(own));
    const logOdds = logOddsOf(x);
    const others = otherAnchors(x, leads);
    const ofOthers = others.rows > 0 ? logOddsOf(others) : logOdds;
    let next = 0;
    const averages = guesses.map((own, row) => {
      const lead = leads[row];
      if (!lead) return own && average(own, lead, [logOdds[row]]);
      const { anchors, likely } = lead.belief;
      const scored = anchors.map((state) => (state < 0 || state === likely ? logOdds[row] : ofOthers[next++]));
      return own && average(own, lead, scored);
    });
    return { x, guesses, logOdds, averages };
  }

  return { guess, average: averageOver };
}

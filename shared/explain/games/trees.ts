import { finishScores, type Trees } from '../../learners/scoring/trees.ts';
import { entryOf } from '../coalitions.ts';
import { addGains } from './additive.ts';
import { type Forks, forksOf, PATIENT, REFERENCE } from './forks.ts';
import type { Game, Pair } from './game.ts';

/** A pair gains from the first coalition that has both. In a chain that is the later entry, found without a branch. */
function markPairs({ pairs, pairGains }: Forks, entries: Int32Array, isChain: boolean, marks: Float64Array): void {
  for (let at = 0; at < pairGains.length; at++) {
    const first = entries[pairs[2 * at]];
    const second = entries[pairs[2 * at + 1]];
    marks[isChain ? (first + second + Math.abs(first - second)) >> 1 : first | second] += pairGains[at];
  }
}

/** Each leaf is visited for all the coalitions that reach it at once, and leaves marks that are summed afterwards. */
export function treesGame(trees: Trees, pair: Pair): Game {
  const forks = forksOf(trees, pair);
  const { base, gains, roots, table } = forks;
  const { values } = trees;
  // For each field, the first coalition that has it.
  const entries = new Int32Array(gains.length);

  /** A fork is worth the reference's side, plus the patient's side less the reference's where its field has joined. */
  function markSubsets(fork: number, joined: number, sign: number, marks: Float64Array): void {
    if (fork < 0) {
      marks[joined] += sign * values[~fork];
      return;
    }
    const withField = joined | entries[table[fork]];
    markSubsets(table[fork + REFERENCE], joined, sign, marks);
    markSubsets(table[fork + REFERENCE], withField, -sign, marks);
    markSubsets(table[fork + PATIENT], withField, sign, marks);
  }

  /** The coalitions from `first` up to `end` reach this fork. */
  function markChain(start: number, first: number, end: number, marks: Float64Array): void {
    let fork = start;
    let from = first;
    while (fork >= 0) {
      const entry = entries[table[fork]];
      if (entry > from && entry < end) {
        markChain(table[fork + REFERENCE], from, entry, marks);
        from = entry;
      }
      fork = table[fork + (entry <= from ? PATIENT : REFERENCE)];
    }
    marks[from] += values[~fork];
    if (end < marks.length) marks[end] -= values[~fork];
  }

  return (series, scores) => {
    const { kind, players } = series;
    for (let place = 0; place < players.length; place++) entries[players[place]] = entryOf(series, place);
    markPairs(forks, entries, kind === 'chain', scores);
    for (const root of roots) {
      if (kind === 'chain') markChain(root, 0, scores.length, scores);
      else markSubsets(root, 0, 1, scores);
    }
    addGains(series, base, gains, scores);
    finishScores(trees, scores);
    return undefined;
  };
}

import { range, sum, take } from '../core/numbers.ts';
import { type Random, shuffle } from '../core/random.ts';
import type { Binned } from '../learners/trees/bins.ts';
import { type ForestSettings, probeForest } from '../learners/trees/grow-forest.ts';
import { createFitnessTable, type FitnessTable } from './fitness.ts';
import { type Mask, maskOf, type Selector, shortlist } from './selector.ts';

const SIGNIFICANCE = 0.05;
// The best of fewer shadows than this is too easy to beat.
const MIN_SHADOWS = 5;
// In deep trees, impurity falls most for whichever column has the most values, and a useful flag loses to the shadows.
const FOREST: ForestSettings = {
  trees: 64,
  criterion: 'gini',
  minLeaf: 5,
  maxDepth: 5,
  triesPerSplit: null,
  maxDraws: Number.POSITIVE_INFINITY,
};

/** The chance of at most `heads` in so many tosses of a fair coin. */
export function coinTail(heads: number, tosses: number): number {
  let [total, term] = [0, 0.5 ** tosses];
  for (let count = 0; count <= heads; count++) {
    total += term;
    term *= (tosses - count) / (count + 1);
  }
  return total;
}

/** A table of the given features, in which those from `firstShadow` on have their rows shuffled. */
function withShadows(binned: Binned, places: number[], firstShadow: number, random: Random): Binned {
  const rows = binned.outcome.length;
  const width = binned.features.length;
  const boundsPerFeature = binned.bounds.length / width;
  // Two shadows of one column must differ, or they would split its importance between them.
  const orders = Array.from({ length: Math.ceil((places.length - firstShadow) / width) }, () =>
    shuffle(range(rows), random),
  );
  const bins = new Uint8Array(places.length * rows);
  const bounds = new Float32Array(places.length * boundsPerFeature);
  places.forEach((from, to) => {
    const own = binned.bins.subarray(from * rows, (from + 1) * rows);
    bins.set(to < firstShadow ? own : take(own, orders[Math.floor((to - firstShadow) / width)]), to * rows);
    bounds.set(binned.bounds.subarray(from * boundsPerFeature, (from + 1) * boundsPerFeature), to * boundsPerFeature);
  });
  return {
    features: range(places.length),
    outcome: binned.outcome,
    weight: binned.weight,
    bins,
    bounds,
    binCounts: take(binned.binCounts, places),
  };
}

/** Each column's importance in one forest, less that of the best shadow. */
function leadsOverShadows({ binned, featuresOfColumn }: FitnessTable, columns: number[], random: Random): number[] {
  const real = columns.map((column) => featuresOfColumn[column]);
  // Rejected columns keep their shadows, or the bar would sink until the luckiest of the noise cleared it.
  const shadows = Array.from(
    { length: Math.max(MIN_SHADOWS, featuresOfColumn.length) },
    (_, shadow) => featuresOfColumn[shadow % featuresOfColumn.length],
  );
  const all = [...real, ...shadows];
  const importance = [
    ...probeForest(withShadows(binned, all.flat(), real.flat().length, random), FOREST, random).importance,
  ];
  const totals = all.map((features) => sum(importance.splice(0, features.length)));
  const bar = Math.max(...totals.slice(real.length));
  return totals.slice(0, real.length).map((total) => total - bar);
}

/**
 * Boruta (Kursa and Rudnicki, 2010): a column is confirmed once it has beaten shuffled copies of the columns more often
 * than a coin would, and rejected once it has lost so. The cost then says whether the undecided ones stay.
 */
export const boruta: Selector<Mask[]> = shortlist((data, { iterations }, random) => {
  const table = createFitnessTable(data, random);
  const trials = data.columns.map((_, column) => ({ column, hits: 0, lead: 0, verdict: 'undecided' }));
  const level = SIGNIFICANCE / trials.length;
  for (let round = 1; round <= iterations && trials.some(({ verdict }) => verdict === 'undecided'); round++) {
    const standing = trials.filter(({ verdict }) => verdict !== 'rejected');
    const leads = leadsOverShadows(
      table,
      standing.map(({ column }) => column),
      random,
    );
    standing.forEach((trial, place) => {
      trial.lead = leads[place];
      trial.hits += Number(trial.lead > 0);
      if (trial.verdict !== 'undecided') return;
      if (coinTail(round - trial.hits, round) < level) trial.verdict = 'confirmed';
      else if (coinTail(trial.hits, round) < level) trial.verdict = 'rejected';
    });
  }
  // A model needs a column, even where all are rejected.
  const strongest = trials.reduce((best, trial) =>
    (trial.hits - best.hits || trial.lead - best.lead) > 0 ? trial : best,
  );
  return [['confirmed'], ['confirmed', 'undecided']].map((kept) =>
    maskOf(trials.length, (column) => column === strongest.column || kept.includes(trials[column].verdict)),
  );
});

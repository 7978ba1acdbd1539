import { type Column, type Dataset, knownPatients, viewOf } from '../core/dataset.ts';
import { clamp, sum } from '../core/numbers.ts';
import { classWeights, type Target, targetRows } from '../core/target.ts';
import { binView } from '../learners/trees/bins.ts';
import { type Mask, maskOf, type Selector, shortlist } from './selector.ts';

const SHARES = 10;
const RARER_PATIENTS_PER_BIN = 25;
const [MIN_BINS, MAX_BINS] = [3, 16];

/** The mutual information of a discrete variable with the outcome, in nats, and what chance alone would give. */
export function information(levels: ArrayLike<number>, target: Target): { observed: number; chance: number } {
  const { outcome, weight } = target;
  const counts = new Map<number, number[]>();
  for (let row = 0; row < outcome.length; row++) {
    if (!counts.has(levels[row])) counts.set(levels[row], [0, 0]);
    (counts.get(levels[row]) as number[])[outcome[row]] += weight[row];
  }
  const totals = classWeights(target);
  const rows = sum(totals);
  const terms = [...counts.values()].flatMap((pair) =>
    pair.map((count, side) => count && count * Math.log((count * rows) / (sum(pair) * totals[side]))),
  );
  // Miller and Madow's bias. Left in, it would rank a column of many levels above a useful flag.
  return { observed: sum(terms) / rows, chance: (counts.size - 1) / (2 * rows) };
}

/** One number for each combination of a column's binned features: a category's level, or a number's bin. */
function levelsOf(data: Dataset, rows: Int32Array, { features }: Column, maxBins: number): Float64Array {
  const { bins, binCounts } = binView({ ...viewOf(data, { rows }), features: Int32Array.from(features) }, maxBins);
  const levels = new Float64Array(rows.length);
  binCounts.forEach((count, place) => {
    for (let row = 0; row < rows.length; row++) levels[row] = levels[row] * count + bins[place * rows.length + row];
  });
  return levels;
}

/** Ranks the columns one by one, and offers the top tenth, the top two tenths, and so on to all of them. */
export const mutualInformation: Selector<Mask[]> = shortlist((data) => {
  const patients = knownPatients(data);
  const target = targetRows(data, patients);
  const rarer = Math.min(...classWeights(target));
  const maxBins = clamp(Math.round(rarer / RARER_PATIENTS_PER_BIN), MIN_BINS, MAX_BINS);
  const worth = data.columns.map((column) => {
    const { observed, chance } = information(levelsOf(data, patients, column, maxBins), target);
    return observed - chance;
  });
  const ranked = [...worth.keys()].sort((a, b) => worth[b] - worth[a]);
  return Array.from({ length: SHARES }, (_, share) => {
    const top = new Set(ranked.slice(0, Math.ceil(((share + 1) * ranked.length) / SHARES)));
    return maskOf(ranked.length, (column) => top.has(column));
  });
});

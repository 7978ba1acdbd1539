import { createRandom } from '../../shared/core/random.ts';
import { searchOf } from '../../shared/method/roles.ts';
import { costOfMask, createFitnessTable } from '../../shared/select/fitness.ts';
import { bestMask, finishSearch, startSearch } from '../../shared/select/search.ts';
import { columnsOf, maskOf } from '../../shared/select/selector.ts';
import { parseSettings } from '../../shared/settings/settings.ts';
import { generated } from '../support/tables.ts';

export const RIVALS = ['bpso', 'genetic', 'boruta', 'mutual-information'];
const INFORMATIVE = [3, 11, 18, 26, 37];

/** A whole search, with the defaults of `train`. */
export function searched(selector, data, seed, costOf = fitnessOf(data, seed)) {
  return finishSearch(
    startSearch(selector, data, searchOf(parseSettings({ compact: true })), createRandom(seed, 'select')),
    costOf,
  );
}

export function fitnessOf(data, seed) {
  const table = createFitnessTable(data, createRandom(seed, 'fitness'));
  return (mask) => costOfMask(table, mask);
}

/** How many of 5 informative columns, and of the 35 others, a selector keeps. */
export function findAmongForty(selector, seed, rows) {
  const logOdds = (row) => INFORMATIVE.reduce((total, column) => total + 0.8 * row[column], -1.5);
  const kept = columnsOf(bestMask(searched(selector, generated({ rows, width: 40, logOdds, seed }), seed)));
  const found = kept.filter((column) => INFORMATIVE.includes(column)).length;
  return { found, noise: kept.length - found };
}

/** The swarm's cost on ten columns, as a multiple of the best of all 1,023 masks. */
export function swarmAgainstEveryMask(seed, rows) {
  const logOdds = ([a, b, c, d]) => -1.5 + a + 0.7 * b + 0.5 * c + 0.3 * d;
  const data = generated({ rows, width: 10, logOdds, seed });
  const fitness = fitnessOf(data, seed);
  const masks = Array.from({ length: 1023 }, (_, index) => maskOf(10, (bit) => ((index + 1) >> bit) & 1));
  const costs = new Map(masks.map((mask) => [mask, fitness(mask)]));
  const search = searched('bpso', data, seed, (mask) => costs.get(mask));
  return costs.get(bestMask(search)) / Math.min(...costs.values());
}

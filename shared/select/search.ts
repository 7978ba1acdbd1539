import type { Dataset } from '../core/dataset.ts';
import { createRandom, type Random } from '../core/random.ts';
import { SELECTORS } from './registry.ts';
import { type Mask, maskOf, type SearchSettings } from './selector.ts';

const MAX_POLISHED_COLUMNS = 12;

/** A selector's run, as plain data. */
export interface Search {
  selector: string;
  settings: SearchSettings;
  seed: number;
  /** `null` once the selector has ended. The search may still be trying the neighbours of its best masks. */
  state: unknown;
  /** Every mask scored so far, so that none is scored twice. */
  scored: [Mask, number][];
  /** The masks that need a cost before the search can go on. None once it has ended. */
  pending: Mask[];
  /** The best cost after each iteration. */
  convergence: number[];
}

export function startSearch(selector: string, data: Dataset, settings: SearchSettings, random: Random): Search {
  const state = SELECTORS[selector].start(data, settings, random);
  return continueSearch(
    { selector, settings, seed: random.seed(), state, scored: [], pending: [], convergence: [] },
    [],
  );
}

/** Takes the costs of the pending masks, and goes on until new ones are needed or the search ends. */
export function continueSearch(search: Search, pendingCosts: number[]): Search {
  const { ask, tell } = SELECTORS[search.selector];
  const { iterations, patience } = search.settings;
  const costs = new Map(search.scored);
  for (const [index, mask] of search.pending.entries()) costs.set(mask, pendingCosts[index]);
  const convergence = [...search.convergence];
  let { state } = search;
  if (state === null) {
    convergence.push(Math.min(...pendingCosts, ...convergence.slice(-1)));
    return polish({ ...search, scored: [...costs], convergence });
  }
  while (state !== null) {
    const masks = ask(state);
    const pending = [...new Set(masks)].filter((mask) => mask.includes('1') && !costs.has(mask));
    if (pending.length > 0) return { ...search, state, scored: [...costs], pending, convergence };
    // An empty mask is never scored, and so never wins.
    const asked = masks.map((mask) => costs.get(mask) ?? Number.POSITIVE_INFINITY);
    const best = Math.min(...asked, ...convergence.slice(-1));
    convergence.push(best);
    const done = convergence.length;
    const hasStalled = convergence[done - 1 - patience] === best;
    if (hasStalled) return polish({ ...search, state: null, scored: [...costs], convergence });
    state = done >= iterations ? null : tell(state, asked, createRandom(search.seed, done));
  }
  return { ...search, state, scored: [...costs], pending: [], convergence };
}

/**
 * A stalled swarm has gathered on one mask, and often a better one is a column away from a runner-up. So the iterations
 * that are left go to the neighbours of the best masks, where there are few enough columns to try them all.
 */
function polish(search: Search): Search {
  const { scored, settings, convergence } = search;
  const columns = scored[0][0].length;
  if (columns > MAX_POLISHED_COLUMNS || convergence.length >= settings.iterations) return { ...search, pending: [] };
  const seen = new Set(scored.map(([mask]) => mask));
  const neighbours = scored
    .toSorted((a, b) => a[1] - b[1])
    .slice(0, settings.population)
    .flatMap(([mask]) =>
      [...mask].map((_, flipped) => maskOf(columns, (at) => (mask[at] === '1') !== (at === flipped))),
    );
  return { ...search, pending: [...new Set(neighbours)].filter((mask) => mask.includes('1') && !seen.has(mask)) };
}

export function bestMask({ scored }: Search): Mask {
  return scored.reduce((best, entry) => (entry[1] < best[1] ? entry : best))[0];
}

/** Runs a search to its end in one place. */
export function finishSearch(started: Search, costOf: (mask: Mask) => number): Search {
  let search = started;
  while (search.pending.length > 0) search = continueSearch(search, search.pending.map(costOf));
  return search;
}

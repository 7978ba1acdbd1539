import { viewOf } from '../../core/dataset.ts';
import { logit } from '../../core/numbers.ts';
import { forest } from '../../learners/forest.ts';
import type { Learner } from '../../learners/learner.ts';
import { binView } from '../../learners/trees/bins.ts';
import type { BoostSettings } from '../../learners/trees/boost.ts';
import { type ForestSettings, probeForest } from '../../learners/trees/grow-forest.ts';
import { maskCost } from '../../select/fitness.ts';
import { bestMask, finishSearch, startSearch } from '../../select/search.ts';
import { columnsOf, type Mask } from '../../select/selector.ts';
import { LIBRARY_FOREST, LIBRARY_NEIGHBOURS } from './library-defaults.ts';
import { type Answer, type Bench, fitAndScore, type Method } from './study.ts';
import { neighbourMeans } from './true-neighbours.ts';
import { errorRate, type Grid, searchGrid } from './tuning.ts';

/** The paper's swarm and population, run to the end. */
const SEARCH = { population: 12, iterations: 50, patience: Number.POSITIVE_INFINITY };
export const FITNESS_TREES = 15;

const FOREST_GRID: Grid<ForestSettings> = {
  triesPerSplit: [2, 3, 4, 5, 6, 7, 8, 9, 10],
  minLeaf: [1, 2, 3, 4],
  criterion: ['gini', 'entropy'],
  trees: [50, 100, 150],
};
const BOOSTER_GRID: Grid<BoostSettings> = { maxDepth: [3, 4, 5], trees: [50, 100, 150] };

export function tunedBooster(learner: Learner<BoostSettings>, base: BoostSettings): Method['run'] {
  return (bench) =>
    fitAndScore(bench, learner, searchGrid(learner, base, BOOSTER_GRID, bench.train, bench.randomFor('grid')));
}

export function tunedForest(bench: Bench, columns?: number[]): Answer {
  const settings = bench.shared('forest grid', () =>
    searchGrid(forest, LIBRARY_FOREST, FOREST_GRID, bench.train, bench.randomFor('grid')),
  );
  return fitAndScore(bench, forest, settings, columns);
}

/** The paper's cost, on plain error. Every mask's forest draws the same bags. */
function costOfMask({ train, shared, randomFor }: Bench, mask: Mask): number {
  const binned = shared('bins', () => binView(viewOf(train)));
  return shared(`mask ${mask}`, () => {
    const settings = { ...LIBRARY_FOREST, trees: FITNESS_TREES };
    const { outOfBag } = probeForest(binned, settings, randomFor('fitness'), {
      usable: Int32Array.from(columnsOf(mask)),
    });
    return maskCost(errorRate(train.outcome, outOfBag, 0.5), mask);
  });
}

export function selectedForest(selector: string): Method['run'] {
  return (bench) => {
    const started = startSearch(selector, bench.train, SEARCH, bench.randomFor(selector));
    const search = finishSearch(started, (mask) => costOfMask(bench, mask));
    const columns = columnsOf(bestMask(search));
    return { ...tunedForest(bench, columns), selection: { columns, convergence: search.convergence } };
  };
}

export function trueNeighbours({ train, asked }: Bench): Answer {
  return { scores: neighbourMeans(train.x, train.outcome, asked, LIBRARY_NEIGHBOURS).map((share) => logit(share)) };
}

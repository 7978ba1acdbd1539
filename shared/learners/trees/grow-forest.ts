import { clamp, range } from '../../core/numbers.ts';
import type { Random } from '../../core/random.ts';
import { kernels, put, view, withScratch } from '../../kernels/kernels.ts';
import type { Trees } from '../scoring/trees.ts';
import { bootstrapSamples, wholeTable } from './bags.ts';
import { type Binned, loadBinned } from './bins.ts';
import { copyTree, joinTrees } from './collect.ts';

export interface ForestSettings {
  trees: number;
  criterion: 'gini' | 'entropy';
  minLeaf: number;
  maxDepth: number;
  /** Features tried at each split. `null` is the square root of their number. */
  triesPerSplit: number | null;
  /** The most rows that one tree draws, with replacement. `null` gives every tree every row once. */
  maxDraws: number | null;
}

export interface ForestOptions {
  /** Places in the binned table that trees may split on. Default: all. */
  usable?: Int32Array;
}

interface Grown {
  /** Impurity removed, by place in the binned table. */
  importance: Float64Array;
  /** Each row's mean share of events over the trees that did not draw it; NaN where all did. */
  outOfBag: Float32Array;
}

/** Without `keepTree`, the out-of-bag shares are computed in its place. */
function grow(
  binned: Binned,
  settings: ForestSettings,
  random: Random,
  { usable = range(binned.features.length) }: ForestOptions,
  keepTree?: (tree: Int32Array) => void,
): Grown {
  const rows = binned.outcome.length;
  const bags = settings.maxDraws === null ? wholeTable(binned) : bootstrapSamples(binned, settings.maxDraws);
  const tries = clamp(settings.triesPerSplit ?? Math.floor(Math.sqrt(usable.length)), 1, usable.length);
  const terms = settings.criterion === 'entropy' && new Float64Array(bags.size + 1).map((_, n) => n && n * Math.log(n));

  return withScratch(() => {
    loadBinned(binned);
    const fillBag = bags.load();
    const importance = kernels.allocateZeros(binned.features.length * 8);
    const [votes, voters] = keepTree ? [0, 0] : [kernels.allocateZeros(rows * 4), kernels.allocateZeros(rows * 4)];
    const nodes = kernels.reserveNodes(2 * Math.min(rows, bags.size) + 1);
    const { minLeaf, maxDepth } = settings;
    kernels.startForest(put(usable), usable.length, tries, minLeaf, maxDepth, terms ? put(terms) : 0, importance);
    for (let tree = 0; tree < settings.trees; tree++) {
      fillBag(random);
      const nodeCount = kernels.growTree(random.seed(), votes, voters);
      keepTree?.(copyTree(nodes, nodeCount));
    }
    const outOfBag = view(Float32Array, votes, keepTree ? 0 : rows).slice();
    const counts = view(Int32Array, voters, outOfBag.length);
    for (let row = 0; row < outOfBag.length; row++) outOfBag[row] /= counts[row];
    return { importance: view(Float64Array, importance, binned.features.length).slice(), outOfBag };
  });
}

export function growForest(
  binned: Binned,
  settings: ForestSettings,
  random: Random,
  options: ForestOptions = {},
): Trees {
  const trees: Int32Array[] = [];
  grow(binned, settings, random, options, (tree) => trees.push(tree));
  return joinTrees(trees, binned.features, null);
}

/** Grows a forest only for what it says of the table. */
export function probeForest(
  binned: Binned,
  settings: ForestSettings,
  random: Random,
  options: ForestOptions = {},
): Grown {
  return grow(binned, settings, random, options);
}

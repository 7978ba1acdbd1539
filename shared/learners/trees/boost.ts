import { type DatasetView, directionsOf } from '../../core/dataset.ts';
import { fitLine } from '../../core/line.ts';
import type { Matrix } from '../../core/matrix.ts';
import { clamp, logit, range } from '../../core/numbers.ts';
import type { Random } from '../../core/random.ts';
import { eventRate } from '../../core/target.ts';
import { kernels, put, view, withScratch } from '../../kernels/kernels.ts';
import { gridOf, type Learner, type PathStep } from '../learner.ts';
import { scoreTrees, type Trees } from '../scoring/trees.ts';
import { binView, loadBinned } from './bins.ts';
import { copyTree, joinTrees } from './collect.ts';
import { startShortlists } from './shortlist.ts';

export interface BoostSettings {
  /** A path stops earlier where more trees no longer help. */
  trees: number;
  learningRate: number;
  maxDepth: number;
  maxLeaves: number;
  /** Whether every leaf of a level makes the same split. */
  symmetric: boolean;
  /** The L2 penalty on leaf values. */
  ridge: number;
  minHessian: number;
  /** The chance that a tree sees a row. */
  rowShare: number;
  /** Gradient sampling: this share of rows, with the largest gradients, is always seen, and the others count for more. */
  topShare: number;
  featureShare: number;
  maxBins: number;
  /**
   * The most features that a path's trees choose among: of more, a shortlist is drawn up every few trees. A last fit
   * looks at them all, since its risks would otherwise depend on the luck of the lists.
   */
  shortlist: number;
}

/** A view in the form that trees split on, and the derived features that rebuild that form when scoring. */
export type Recode = (view: DatasetView, random: Random) => { view: DatasetView; derived: Trees['derived'] };

const asItIs: Recode = (view) => ({ view, derived: [] });

// The kernel numbers all bins of all features in 16 bits.
const MAX_SLOTS = 65_000;
const FIRST_PATH_STEP = 20;
const PATH_GROWTH = 1.45;
const TREES_PER_SHORTLIST = 24;
// A list that leaves out few features saves less time than it takes to draw up.
const WORTH_A_SHORTLIST = 2;

interface Boosting {
  /** Grows more trees, and returns those alone. */
  grow(count: number): Trees;
  base: number;
}

/** The log-odds that fit all rows best. */
function levelOf(view: DatasetView): number {
  const level = logit(eventRate(view), 1e-6);
  if (!view.shifts) return level;
  const fixedSlope = { slope: 1, precision: 1e12 };
  const start = { intercept: level, slope: 1 };
  return fitLine(view.outcome, view.shifts, { weights: view.weight, start, prior: fixedSlope }).intercept;
}

function startBoosting(original: DatasetView, settings: BoostSettings, random: Random, recode: Recode): Boosting {
  const { view: recoded, derived } = recode(original, random);
  const { rows, features } = recoded;
  // Fewer bins on small tables: scanning them would cost more than filling them.
  const binned = binView(
    recoded,
    Math.min(clamp(rows.length >> 4, 32, settings.maxBins), Math.floor(MAX_SLOTS / features.length)),
  );
  const base = levelOf(recoded);
  const weights = Float32Array.from(binned.weight);
  const margins = new Float32Array(rows.length).map((_, row) => base + (recoded.shifts?.[row] ?? 0));
  const { learningRate, maxDepth, symmetric, ridge, minHessian, rowShare, topShare } = settings;
  const maxLeaves = symmetric ? 2 ** maxDepth : Math.min(settings.maxLeaves, 2 ** maxDepth);
  const directions = directionsOf(recoded);
  const isWide = features.length >= WORTH_A_SHORTLIST * settings.shortlist;
  const shortlists = isWide ? startShortlists(features.length, settings.shortlist, ridge) : undefined;
  let round = 0;

  /** The table and both arrays are in kernel memory. */
  const growBatch = (count: number, logOdds: number, rowWeights: number): Int32Array[] => {
    const usable = shortlists?.draw(logOdds, rowWeights) ?? range(features.length);
    const open = Math.ceil(settings.featureShare * usable.length);
    const nodes = kernels.reserveNodes(2 * maxLeaves);
    kernels.startHistograms(put(usable), usable.length, put(directions));
    kernels.startBooster(logOdds, rowWeights, maxDepth, maxLeaves, symmetric, ridge, minHessian);
    const growOne = (): number => kernels.boostOnce(learningRate, 1 / rowShare, topShare, open, random.seed(), round++);
    const trees = Array.from({ length: count }, () => copyTree(nodes, growOne()));
    shortlists?.learn(trees);
    return trees;
  };
  const grow = (count: number): Trees =>
    withScratch(() => {
      loadBinned(binned);
      const [logOdds, rowWeights] = [put(margins), put(weights)];
      const trees: Int32Array[] = [];
      for (let left = isWide ? Math.max(1, Math.round(count / TREES_PER_SHORTLIST)) : 1; left > 0; left--) {
        trees.push(...withScratch(() => growBatch(Math.ceil((count - trees.length) / left), logOdds, rowWeights)));
      }
      margins.set(view(Float32Array, logOdds, margins.length));
      return { ...joinTrees(trees, features, 0), derived };
    });
  return { grow, base };
}

/** Everything of a boosting learner but its name and settings. */
export function booster(
  recode: Recode = asItIs,
): Pick<Learner<BoostSettings>, 'fit' | 'path' | 'grid' | 'keepsDirection'> {
  return {
    keepsDirection: true,
    grid: gridOf<BoostSettings>({ trees: [50, 100, 150], maxDepth: [3, 4, 5] }),
    fit(view, settings, random): Trees {
      const { grow, base } = startBoosting(view, { ...settings, shortlist: Number.POSITIVE_INFINITY }, random, recode);
      return { ...grow(Math.round(settings.trees)), base };
    },
    *path(view, settings, random, heldOut: Matrix): Iterator<PathStep<BoostSettings>> {
      const { grow, base } = startBoosting(view, settings, random, recode);
      let scores: Float64Array = new Float64Array(heldOut.rows).fill(base);
      for (let grown = 0; grown < settings.trees;) {
        const trees = Math.min(settings.trees, Math.max(FIRST_PATH_STEP, Math.round(grown * PATH_GROWTH)));
        const added = scoreTrees(grow(trees - grown), heldOut);
        for (let row = 0; row < added.length; row++) added[row] += scores[row];
        scores = added;
        grown = trees;
        yield { settings: { ...settings, trees }, scores };
      }
    },
  };
}

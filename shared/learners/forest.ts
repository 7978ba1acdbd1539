import { gridOf, type Learner } from './learner.ts';
import { binView } from './trees/bins.ts';
import { type ForestSettings, growForest } from './trees/grow-forest.ts';

/** Breiman's forest, as scikit-learn grows it by default. */
export const FULL_FOREST: ForestSettings = {
  trees: 100,
  criterion: 'gini',
  minLeaf: 1,
  // Only a guard for the stack: no real tree comes near it.
  maxDepth: 200,
  triesPerSplit: null,
  maxDraws: Number.POSITIVE_INFINITY,
};

export const forest: Learner<ForestSettings> = {
  label: 'Random forest',
  learnsFrom: 'oversampled',
  // Leaves of several patients give risks rather than votes. The cap on draws bounds the size of the model.
  defaults: { ...FULL_FOREST, minLeaf: 5, maxDraws: 1000 },
  onTrial: { trees: 32 },
  grid: gridOf<ForestSettings>({
    trees: [50, 100, 150],
    minLeaf: [1, 2, 3, 4],
    triesPerSplit: [2, 3, 4, 5, 6, 7, 8, 9, 10],
  }),
  fit: (view, settings, random) => growForest(binView(view), settings, random),
};

export const decisionTree: Learner<ForestSettings> = {
  ...forest,
  label: 'Decision tree',
  defaults: {
    ...FULL_FOREST,
    trees: 1,
    minLeaf: 20,
    maxDepth: 12,
    triesPerSplit: Number.POSITIVE_INFINITY,
    maxDraws: null,
  },
  onTrial: undefined,
  grid: undefined,
};

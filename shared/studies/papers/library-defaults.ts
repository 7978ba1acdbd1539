import type { KernelSettings } from '../../learners/kernel-machines.ts';
import type { LogisticSettings } from '../../learners/logistic.ts';
import type { NaiveBayesSettings } from '../../learners/naive-bayes.ts';
import type { NetworkSettings } from '../../learners/network.ts';
import type { BoostSettings } from '../../learners/trees/boost.ts';
import type { ForestSettings } from '../../learners/trees/grow-forest.ts';

// Where a paper gives no setting, a study takes the default of the usual Python library. All are spelled out, so that
// tuning a learner for `train` cannot move a reproduction.

export const LIBRARY_FOREST: ForestSettings = {
  trees: 100,
  criterion: 'gini',
  minLeaf: 1,
  maxDepth: 200,
  triesPerSplit: null,
  maxDraws: Number.POSITIVE_INFINITY,
};

export const LIBRARY_TREE: ForestSettings = {
  ...LIBRARY_FOREST,
  trees: 1,
  triesPerSplit: Number.POSITIVE_INFINITY,
  maxDraws: null,
};

export const LIBRARY_XGBOOST: BoostSettings = {
  trees: 100,
  learningRate: 0.3,
  maxDepth: 6,
  maxLeaves: Number.POSITIVE_INFINITY,
  symmetric: false,
  ridge: 1,
  minHessian: 1,
  rowShare: 1,
  topShare: 0,
  featureShare: 1,
  maxBins: 256,
  shortlist: Number.POSITIVE_INFINITY,
};

/** LightGBM asks for 20 rows in a leaf. This booster bounds the Hessian instead, and 1 is 20 rows at a risk of 5%. */
export const LIBRARY_LIGHTGBM: BoostSettings = { ...LIBRARY_XGBOOST, learningRate: 0.1, maxLeaves: 31, ridge: 0 };

/** CatBoost's learning rate where it does not derive one from the table. */
export const LIBRARY_CATBOOST: BoostSettings = {
  ...LIBRARY_XGBOOST,
  learningRate: 0.03,
  symmetric: true,
  ridge: 3,
  rowShare: 0.8,
};

/** scikit-learn's C and gamma. Four times the centres of a served machine bring it near the exact one. */
export const LIBRARY_SVM: KernelSettings = {
  loss: 'squared-hinge',
  cost: 1,
  sharpness: 1,
  centres: 256,
  maxRows: 20_000,
};

export const LIBRARY_LOGISTIC: LogisticSettings = { penalty: 1, stiffness: null, standardise: false };

export const LIBRARY_NAIVE_BAYES: NaiveBayesSettings = { smoothing: 1e-9 };

export const LIBRARY_NEIGHBOURS = 5;

/** Keras's batch size and learning rate. The steps are about twenty passes over the oversampled stroke table. */
export const LIBRARY_NETWORK: NetworkSettings = {
  filters: 16,
  hidden: 32,
  steps: 5000,
  batchSize: 32,
  learningRate: 0.001,
  weightDecay: 0,
};

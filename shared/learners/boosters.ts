import { clamp } from '../core/numbers.ts';
import type { Learner } from './learner.ts';
import { type BoostSettings, booster } from './trees/boost.ts';
import { orderedTargetStatistics } from './trees/target-statistics.ts';

const DEPTH_WISE: BoostSettings = {
  trees: 150,
  learningRate: 0.1,
  maxDepth: 4,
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

/** Second-order boosting of depth-wise trees (Chen and Guestrin, 2016). */
export const xgboostStyle: Learner<BoostSettings> = {
  ...booster(),
  label: 'XGBoost-style boosting',
  learnsFrom: 'oversampled',
  defaults: DEPTH_WISE,
  onTrial: { trees: 60, learningRate: 0.2, maxBins: 32, shortlist: 24 },
};

/** Leaf-wise trees with gradient-based one-side sampling (Ke et al., 2017): the top fifth, and an eighth of the rest. */
export const lightgbmStyle: Learner<BoostSettings> = {
  ...booster(),
  label: 'LightGBM-style boosting',
  learnsFrom: 'oversampled',
  defaults: { ...DEPTH_WISE, maxDepth: 12, maxLeaves: 31, topShare: 0.2, rowShare: 0.125 },
};

/** Symmetric trees, with ordered target statistics for categories (Prokhorenkova et al., 2018). */
export const catboostStyle: Learner<BoostSettings> = {
  ...booster(orderedTargetStatistics),
  label: 'CatBoost-style boosting',
  learnsFrom: 'oversampled',
  defaults: { ...DEPTH_WISE, symmetric: true, maxDepth: 5, ridge: 3, rowShare: 0.8 },
};

const LARGE_ROWS = 8000;

/** On a large table a tree is less often wrong, so it may take a longer step, and fewer trees are needed. */
function paced(settings: BoostSettings, rows: number): BoostSettings {
  const pace = clamp(Math.sqrt(rows / LARGE_ROWS), 1, 3);
  return { ...settings, trees: Math.round(settings.trees / pace), learningRate: settings.learningRate * pace };
}

const ROWS_PER_LEAF = 100;
const SHALLOW = { ...DEPTH_WISE, trees: 500, maxDepth: 2, ridge: 10, featureShare: 0.8, maxBins: 64, shortlist: 24 };
const DEEP = { ...SHALLOW, trees: 400, maxDepth: 6, symmetric: true };
// A large table can bear finer cuts and more trees. One that has no use for them leaves the path early.
const DEEP_AND_FINE = { ...DEEP, trees: 1200, maxBins: 256 };

/**
 * Slow learning on small trees, which suits the weak, mostly additive signal of clinical tables. Every tree sees every
 * row: sampling them would move a patient's log-odds by a tenth from seed to seed.
 */
export const shallowBoosting: Learner<BoostSettings> = {
  ...booster(),
  label: 'Shallow boosting',
  learnsFrom: 'real',
  priorWeight: 1,
  usesTiming: true,
  defaults: SHALLOW,
  forRows: (rows) => paced(SHALLOW, rows),
  grid: undefined,
};

/** For the interactions that only a large table can show. Symmetric trees fit less noise than free ones of their depth. */
export const deepBoosting: Learner<BoostSettings> = {
  ...shallowBoosting,
  label: 'Deep boosting',
  priorWeight: undefined,
  defaults: DEEP,
  forRows: (rows) => ({
    ...paced(rows > LARGE_ROWS ? DEEP_AND_FINE : DEEP, rows),
    maxDepth: clamp(Math.floor(Math.log2(rows / ROWS_PER_LEAF)), 3, DEEP.maxDepth),
  }),
};

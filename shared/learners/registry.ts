import { catboostStyle, deepBoosting, lightgbmStyle, shallowBoosting, xgboostStyle } from './boosters.ts';
import { decisionTree, forest } from './forest.ts';
import { kernelLogistic, svm } from './kernel-machines.ts';
import type { Learner } from './learner.ts';
import { logistic, ridge, splines } from './logistic.ts';
import { naiveBayes } from './naive-bayes.ts';
import { neighbours } from './neighbours.ts';
import { network } from './network.ts';

/** A learner that is listed here can be a member, can be compared, and is put through the shared checks. */
export const LEARNERS: Record<string, Learner> = {
  forest,
  xgboost: xgboostStyle,
  svm,
  'shallow-boosting': shallowBoosting,
  'deep-boosting': deepBoosting,
  splines,
  kernel: kernelLogistic,
  ridge,
  logistic,
  lightgbm: lightgbmStyle,
  catboost: catboostStyle,
  tree: decisionTree,
  knn: neighbours,
  'naive-bayes': naiveBayes,
  cnn: network,
};

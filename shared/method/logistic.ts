import { realTarget } from '../core/dataset.ts';
import type { Matrix } from '../core/matrix.ts';
import { sigmoid } from '../core/numbers.ts';
import { unthinned } from '../core/thin.ts';
import { type ThresholdRule, thresholdBy } from '../ensemble/threshold.ts';
import { score } from '../learners/fitted.ts';
import type { Verdict } from './assemble.ts';
import type { PreparedFold } from './fold.ts';
import type { Steps } from './steps.ts';

/** Plain logistic regression, with which every model is compared. Only its threshold comes from inner folds. */
export function plainLogistic(
  { data, offset }: PreparedFold,
  steps: Steps,
  rule: ThresholdRule,
  asked: Matrix,
): Verdict {
  const { fitted, outOfFold } = steps.member(data, 'logistic', {
    columns: [...data.columns.keys()],
    resampled: false,
    isTrial: true,
  });
  const risksOf = (logOdds: Float64Array): Float64Array => logOdds.map((value) => sigmoid(value + offset));
  const threshold = thresholdBy(rule, unthinned(realTarget(data), offset), risksOf(outOfFold));
  return { risk: risksOf(score(fitted, asked)), threshold };
}

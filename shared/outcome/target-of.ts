import { type Cohort, cohortRows, type FollowUp } from '../core/cohort.ts';
import { take } from '../core/numbers.ts';
import { type Target, unweighted } from '../core/target.ts';
import { censoringWeights } from './censoring.ts';

/** The outcome of some rows, or of all. Weights are estimated from those rows alone, so none comes from a test row. */
export function targetOf(cohort: Cohort, rows?: Int32Array): Target {
  if (!cohort.followUp) return unweighted(rows ? take(cohort.outcome, rows) : cohort.outcome);
  const own = rows ? cohortRows(cohort, rows) : cohort;
  return { outcome: own.outcome, weight: censoringWeights(own.followUp as FollowUp, own) };
}

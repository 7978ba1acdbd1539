import { type Cohort, cohortRows } from '../core/cohort.ts';
import { take } from '../core/numbers.ts';
import { type Target, unweighted } from '../core/target.ts';
import { censoringWeights } from './censoring.ts';

/** The outcome of some rows, or of all. Weights are estimated from those rows alone, so none comes from a test row. */
export function targetOf(cohort: Cohort, rows?: Int32Array): Target {
  const outcome = rows ? take(cohort.outcome, rows) : cohort.outcome;
  if (!cohort.followUp) return unweighted(outcome);
  const { followUp = cohort.followUp, fields, columns } = rows ? cohortRows(cohort, rows) : cohort;
  return { outcome, weight: censoringWeights(followUp, { fields, columns }) };
}

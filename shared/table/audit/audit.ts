import type { Cohort } from '../../core/cohort.ts';
import { sum, take } from '../../core/numbers.ts';
import type { Notice } from '../../results/summary.ts';
import type { Copies } from './copies.ts';
import { missingnessNotices } from './missingness.ts';
import { oversamplingNotices } from './oversampling.ts';
import { proxyNotices } from './proxies.ts';
import { independentRows } from './sample.ts';
import { sampleSizeNotices } from './sample-size.ts';

export interface AuditOptions {
  target: string;
  /** The predictors that the user vouches for. */
  kept: string[];
  copies?: Copies;
}

/** What would make a model of this cohort look better than it is, or be worse than it looks. */
export function auditCohort(cohort: Cohort, { target, kept, copies }: AuditOptions): Notice[] {
  const rows = independentRows(cohort.groups, cohort.outcome);
  const outcome = take(cohort.outcome, rows);
  const suspects = cohort.fields.map((field, index) => {
    const column = cohort.columns[index];
    return { field, values: rows.length === column.length ? column : take(column, rows) };
  });
  const unvouched = suspects.filter(({ field }) => !kept.includes(field.name));
  return [
    ...proxyNotices(unvouched, outcome, target),
    ...oversamplingNotices(cohort, copies),
    ...missingnessNotices(suspects, outcome),
    ...sampleSizeNotices(cohort.fields, rows.length, sum(outcome)),
  ];
}

import type { Cohort } from '../../core/cohort.ts';
import { sum } from '../../core/numbers.ts';
import type { Notice } from '../../results/summary.ts';
import { mixedUnits } from '../../units/mixed.ts';
import type { Copies } from './copies.ts';
import { missingnessNotices } from './missingness.ts';
import { oversamplingNotices } from './oversampling.ts';
import { createProxyFinder } from './proxies.ts';
import { independentView, inView, outcomeViews } from './sample.ts';
import { sampleSizeNotices } from './sample-size.ts';
import { type FollowUpColumn, unequalFollowUpNotices } from './time.ts';

export interface AuditOptions {
  target: string;
  /** The predictors that the user vouches for. */
  kept: string[];
  copies?: Copies;
  times: FollowUpColumn[];
}

/** What would make a model of this cohort look better than it is, or be worse than it looks. */
export function auditCohort(cohort: Cohort, { target, kept, copies, times }: AuditOptions): Notice[] {
  const suspects = cohort.fields.map((field, index) => ({ field, values: cohort.columns[index] }));
  const unvouched = suspects.filter(({ field }) => !kept.includes(field.name));
  const views = outcomeViews(cohort).map((view) => independentView(view, cohort.groups));
  const [known] = views;
  return [
    ...unvouched.flatMap(createProxyFinder(views, target, times)),
    ...(cohort.followUp ? [] : unequalFollowUpNotices(times)),
    ...mixedUnits(cohort, kept),
    ...oversamplingNotices(cohort, copies),
    ...missingnessNotices(
      suspects.map((suspect) => inView(suspect, known)),
      known.outcome,
    ),
    ...sampleSizeNotices(cohort.fields, known.rows.length, sum(known.outcome)),
  ];
}

import type { Cohort } from '../core/cohort.ts';
import { take } from '../core/numbers.ts';
import { targetOf } from '../outcome/target-of.ts';
import type { HeldOut } from '../results/held-out.ts';
import type { Comparisons } from '../results/summary.ts';
import { MIN_PATIENTS } from './disclosure.ts';
import { canJudge } from './follow-up.ts';
import { type Group, measureGroup, shownGroup } from './group.ts';

/** The latest rows, with the answers that they were given. */
export type Latest = NonNullable<HeldOut['temporal']>;

/** The label is the first date. */
export type TemporalFigures = Group;

const MS_PER_DAY = 86_400_000;

export function assessLatest(
  { from: day, rows, risk, flagged }: Latest,
  cohort: Cohort,
  seed: number,
): { summary: Comparisons['temporal']; figures: TemporalFigures | undefined } {
  const from = new Date(day * MS_PER_DAY).toISOString().slice(0, 10);
  const scored = { ...targetOf(cohort, rows), groups: take(cohort.groups, rows), risk, flagged };
  const metrics = canJudge(cohort, rows) ? measureGroup(scored, seed) : null;
  return {
    summary: { from, rows: rows.length, metrics },
    figures: rows.length >= MIN_PATIENTS ? shownGroup(from, scored, metrics) : undefined,
  };
}

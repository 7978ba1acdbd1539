import type { Field } from '../core/cohort.ts';
import type { FieldProfile } from '../model/profile.ts';
import { profileOf, shownShare } from './profile-cohort.ts';

/** How one input of a cohort differs from the training table. */
export interface Shift {
  name: string;
  label: string;
  /** `null` for a number. */
  levels: string[] | null;
  training: FieldProfile;
  here: FieldProfile;
  /** The standardised difference; for a category, that of the level which differs most. `null` without values. */
  difference: number | null;
  /** The share of rows beyond the training range. */
  outsideRange: number;
}

/** Austin (Stat Med 2009;28:3083): the difference in means over the root of the mean variance. */
function standardised(difference: number, variances: number): number | null {
  if (variances > 0) return difference / Math.sqrt(variances / 2);
  return difference === 0 ? 0 : null;
}

function differenceOf(training: FieldProfile, here: FieldProfile): number | null {
  const [before, now] = [training.shares, here.shares];
  if (before && now) {
    const byLevel = now.map((share, level) =>
      standardised(Math.abs(share - before[level]), share * (1 - share) + before[level] * (1 - before[level])),
    );
    return byLevel.reduce((a, b) => (a === null || b === null ? null : Math.max(a, b)));
  }
  if (training.mean === undefined || here.mean === undefined) return null;
  return standardised(here.mean - training.mean, (training.deviation ?? 0) ** 2 + (here.deviation ?? 0) ** 2);
}

export function describeShift(fields: Field[], profile: FieldProfile[], columns: Float64Array[]): Shift[] {
  return profile.map((training, index) => {
    const [field, column] = [fields[index], columns[index]];
    const here = profileOf(field, column);
    const outside =
      field.kind === 'number' ? column.filter((value) => value < field.seen[0] || value > field.seen[1]).length : 0;
    return {
      name: field.name,
      label: field.label ?? field.name,
      levels: field.kind === 'category' ? field.levels : null,
      training,
      here,
      difference: differenceOf(training, here),
      outsideRange: shownShare(outside, column.length),
    };
  });
}

/** Of two levels, the second says it all. */
export function mostChangedLevel({ levels, training, here }: Shift): number {
  if (levels?.length === 2) return 1;
  const gaps = here.shares?.map((share, level) => Math.abs(share - (training.shares?.[level] ?? share))) ?? [0];
  return gaps.indexOf(Math.max(...gaps));
}

import type { Cohort } from '../core/cohort.ts';
import { nameKey } from '../table/words.ts';
import { type FlaggedGroup, flaggedGroup, measureGroup } from './group.ts';
import { AGE, partsOf } from './parts.ts';
import { type Scored, scoredRows } from './scored.ts';

export interface Subgroups {
  column: string;
  /** The column's readable name. */
  label: string;
  groups: FlaggedGroup[];
}

const SEX = /^(patient ?|is ?)?(sex|gender|male|female)( at birth| code)?$/;

/** Performance by sex and age band, where the table has them, and by each column that is named. */
export function assessSubgroups(
  scored: Scored,
  { fields, columns, strata, groups: patients }: Cohort,
  settings: { subgroups: string[]; seed: number },
): Subgroups[] {
  const named = settings.subgroups.map(nameKey);
  const allColumns = [...columns, ...(strata?.columns ?? [])];
  return [...fields, ...(strata?.fields ?? [])].flatMap((field, index) => {
    const name = nameKey(field.name);
    if (!SEX.test(name) && !AGE.test(name) && !named.includes(name)) return [];
    const groups = partsOf(field, allColumns[index], patients).map(({ label, rows }) => {
      const own = scoredRows(scored, rows);
      return flaggedGroup(label, own, measureGroup(own, settings.seed));
    });
    return groups.length > 0 ? [{ column: field.name, label: field.label ?? field.name, groups }] : [];
  });
}

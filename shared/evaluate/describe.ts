import type { CategoryField, Cohort, Field } from '../core/cohort.ts';
import { countMissing, firstAtLeast, quantile, range, sum, take } from '../core/numbers.ts';
import { sortedValues } from '../table/columns/sorted.ts';
import { counted } from '../text/messages.ts';
import { isHidden, MIN_PATIENTS, rounded, type Shown, shownCount } from './disclosure.ts';
import { edgesReached } from './ladder.ts';
import { countPatients, rowsByPart } from './scored.ts';

/** One predictor among the rows with one outcome. */
export interface Distribution {
  /** The quartiles of a number; `null` for a category, or where under ten patients have a value. */
  quartiles: [number, number, number] | null;
  /** One per level of a category. */
  counts: Shown[];
  missing: Shown;
}

export interface Described {
  name: string;
  label: string;
  unit: string | null;
  /** `null` for a number, unless most rows have one value. */
  levels: string[] | null;
  /** Exactly 0 where no value is missing, which says nothing of any patient. */
  missing: Shown;
  withEvent: Distribution;
  withoutEvent: Distribution;
}

/** What is told of a column, for the rows without the event and then those with it. */
interface Breakdown {
  levels: string[] | null;
  sides: Pick<Distribution, 'quartiles' | 'counts'>[];
}

const MAX_LEVELS = 20;
const USUAL_SHARE = 0.75;

export function levelCounts(field: CategoryField, column: Float64Array): number[] {
  const counts = field.levels.map(() => 0);
  for (let row = 0; row < column.length; row++) if (!Number.isNaN(column[row])) counts[column[row]]++;
  return counts;
}

export function shownMissing(missing: number): Shown {
  return missing === 0 ? 0 : shownCount(missing);
}

function byCounts(levels: string[], counts: number[][]): Breakdown {
  return { levels, sides: counts.map((side) => ({ quartiles: null, counts: side.map(shownCount) })) };
}

/** The commonest levels, and the rest as one. */
function ofCategory(field: CategoryField, sides: Float64Array[]): Breakdown {
  const counts = sides.map((side) => levelCounts(field, side));
  const total = (level: number): number => counts[0][level] + counts[1][level];
  const bySize = range(field.levels.length).sort((a, b) => total(b) - total(a));
  const rest = bySize.filter((level, place) => place >= MAX_LEVELS || isHidden(total(level)));
  if (rest.length < 2) return byCounts(field.levels, counts);
  const named = [...bySize.slice(0, -rest.length).sort()];
  return byCounts(
    [...named.map((level) => field.levels[level]), `(${counted(rest.length, 'rarer level')})`],
    counts.map((side) => [...named.map((level) => side[level]), sum(rest.map((level) => side[level]))]),
  );
}

/** Quartiles say nothing of a number that mostly has one value, so that is counted as a category. */
function ofNumber(sides: Float64Array[], rowsPerPatient: number[]): Breakdown {
  const sorted = sides.map(sortedValues);
  const usual = quantile(sorted[0].length >= sorted[1].length ? sorted[0] : sorted[1], 0.5);
  const same = sorted.map((values) => edgesReached(values, usual) - firstAtLeast(values, usual));
  const present = sorted[0].length + sorted[1].length;
  if (present >= 2 * MIN_PATIENTS && sum(same) >= USUAL_SHARE * present) {
    const counts = sorted.map((values, side) => [same[side], values.length - same[side]]);
    return byCounts([`${rounded(usual)}`, `not ${rounded(usual)}`], counts);
  }
  const quartilesOf = (values: Float64Array, side: number): Distribution['quartiles'] => {
    const at = (share: number): number => rounded(quantile(values, share));
    return values.length >= MIN_PATIENTS * rowsPerPatient[side] ? [at(0.25), at(0.5), at(0.75)] : null;
  };
  return { levels: null, sides: sorted.map((values, side) => ({ quartiles: quartilesOf(values, side), counts: [] })) };
}

/** Each predictor by outcome: the first table of a clinical paper. */
export function describePredictors({ fields, columns, outcome, groups }: Cohort): Described[] {
  const rowsOfSide = rowsByPart(outcome, 2);
  const rowsPerPatient = rowsOfSide.map((rows) => rows.length / countPatients(take(groups, rows)));
  return fields.map((field, index) => {
    const values = rowsOfSide.map((rows) => take(columns[index], rows));
    const missing = values.map(countMissing);
    const { levels, sides } = field.kind === 'category' ? ofCategory(field, values) : ofNumber(values, rowsPerPatient);
    const [withoutEvent, withEvent] = sides.map((side, place) => ({
      ...side,
      missing: sum(missing) > 0 ? shownCount(missing[place]) : 0,
    }));
    const { name, label = name, unit = null } = field;
    return { name, label, unit, levels, missing: shownMissing(sum(missing)), withEvent, withoutEvent };
  });
}

/** The cohort's columns in the order of a model's fields, which may be fewer. */
export function columnsFor(fields: Field[], cohort: Cohort): Float64Array[] {
  const byName = new Map(cohort.fields.map((field, index) => [field.name, cohort.columns[index]]));
  return fields.map((field) => byName.get(field.name) as Float64Array);
}

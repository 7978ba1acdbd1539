import type { Cohort, Field } from '../core/cohort.ts';
import { onePerPatient } from '../core/dataset.ts';
import { correlation, mean, quantile, range, sum, take, where } from '../core/numbers.ts';
import type { Notice } from '../results/summary.ts';
import { findConversion, median, widthOf } from './conversion.ts';
import { isLargeEnough, type UnitChange, unitChangeNotice } from './notice.ts';

/** Evenly spaced rows show as much as all of them. */
const MAX_ROWS = 5000;
/** Two clusters are apart where their medians differ by this many widths. The halves of one bell differ by 0.9. */
const MIN_WIDTHS_APART = 1.5;
/** Scattered rows are a real kind of patient where anything else about them differs, by this correlation. */
const MIN_CORRELATION_OF_CLUSTER = 0.1;
/** A run of rows differs in many ways in a sorted file. It is a kind of patient only where something all but defines it. */
const MIN_CORRELATION_OF_RUN = 0.7;
const MIN_Z = 4;
const MAX_LEVELS_COMPARED = 12;

/** Some of a column's positive values, which may be in another unit than the rest. */
interface Split {
  /** 1 for the part, by place among those values. */
  inPart: Uint8Array;
  minCorrelation: number;
}

interface Suspect extends Split {
  rows: Int32Array;
  change: UnitChange;
}

function sidesOf(values: Float64Array, inPart: Uint8Array): Float64Array[] {
  return [0, 1].map((side) => values.filter((_, at) => inPart[at] === side).sort());
}

function smallerSide(inPart: Uint8Array): Uint8Array {
  return sum(inPart) > inPart.length / 2 ? inPart.map((flag) => 1 - flag) : inPart;
}

/** The run of rows that differs most from the others, as when a laboratory changed its unit on some day. */
function differingRun(values: Float64Array): Split | undefined {
  let [rises, falls] = [0, 0];
  for (let at = 1; at < values.length; at++) {
    rises += +(values[at] > values[at - 1]);
    falls += +(values[at] < values[at - 1]);
  }
  const isSorted = Math.min(rises, falls) < (rises + falls) / 4;
  if (isSorted) return undefined;

  const logs = values.map(Math.log);
  const centre = mean(logs);
  const totals = new Float64Array(logs.length + 1);
  let [lowest, highest] = [0, 0];
  for (let end = 1; end <= logs.length; end++) {
    totals[end] = totals[end - 1] + logs[end - 1] - centre;
    if (totals[end] < totals[lowest]) lowest = end;
    if (totals[end] > totals[highest]) highest = end;
  }
  const inPart = smallerSide(new Uint8Array(logs.length).fill(1, Math.min(lowest, highest), Math.max(lowest, highest)));
  const [rest, part] = sidesOf(values, inPart);
  const isApart = median(part) > quantile(rest, 0.95) || median(part) < quantile(rest, 0.05);
  return isApart ? { inPart, minCorrelation: MIN_CORRELATION_OF_RUN } : undefined;
}

/** The smaller of two clusters, cut where the variance between them is largest (Otsu's rule) on a logarithmic scale. */
function separateCluster(values: Float64Array): Split | undefined {
  const logs = values.map(Math.log).sort();
  const centre = mean(logs);
  let [cut, largest, total] = [0, 0, 0];
  for (let below = 1; below < logs.length; below++) {
    total += logs[below - 1] - centre;
    const between = total ** 2 / (below * (logs.length - below));
    if (between > largest) [cut, largest] = [below, between];
  }
  const [low, high] = [logs.subarray(0, cut), logs.subarray(cut)];
  const isApart = median(high) - median(low) >= MIN_WIDTHS_APART * Math.max(widthOf(low), widthOf(high));
  if (!isApart) return undefined;
  const inPart = smallerSide(Uint8Array.from(values, (value) => Number(Math.log(value) >= logs[cut])));
  return { inPart, minCorrelation: MIN_CORRELATION_OF_CLUSTER };
}

function suspectIn(column: Float64Array, patients: Int32Array): Suspect | undefined {
  const rows = patients.filter((row) => column[row] > 0);
  // A quantity with both signs crowds at 0, where a logarithm makes clusters of nothing.
  const negatives = patients.filter((row) => column[row] < 0).length;
  if (rows.length === 0 || isLargeEnough(negatives, patients.length)) return undefined;
  const values = take(column, rows);
  for (const split of [differingRun(values), separateCluster(values)]) {
    if (!split) continue;
    const [rest, part] = sidesOf(values, split.inPart);
    const conversion = isLargeEnough(part.length, values.length) && findConversion(rest, part);
    if (conversion) return { ...split, rows, change: { ...conversion, share: part.length / values.length } };
  }
  return undefined;
}

function goesWith({ rows, inPart, minCorrelation }: Suspect, column: Float64Array): boolean {
  const known = where(rows.length, (at) => !Number.isNaN(column[rows[at]]));
  const [flags, values] = [take(inPart, known), take(column, take(rows, known))];
  return Math.abs(correlation(flags, values)) >= Math.max(minCorrelation, MIN_Z / Math.sqrt(known.length));
}

function asNumbers(field: Field, column: Float64Array): Float64Array[] {
  if (field.kind === 'number') return [column];
  return field.levels.slice(0, MAX_LEVELS_COMPARED).map((_, level) => column.map((value) => Number(value === level)));
}

/**
 * Number columns of which a part is in another unit than the rest. A real cluster, such as the infarcts among
 * troponins, differs in its outcome or in other columns too; a change of unit leaves the patients as they were.
 */
export function mixedUnits(
  { fields, columns, outcome, groups }: Pick<Cohort, 'fields' | 'columns' | 'outcome' | 'groups'>,
  kept: string[] = [],
): Notice[] {
  // Each patient's last row, since a new unit reaches the later visits.
  const lastRows = onePerPatient(range(groups.length).reverse(), groups).sort();
  const stride = Math.ceil(lastRows.length / MAX_ROWS);
  const patients = lastRows.filter((_, at) => at % stride === 0);
  const suspects = fields.map(({ kind }, index) =>
    kind === 'number' ? suspectIn(columns[index], patients) : undefined,
  );
  // Several columns often change their units together, so one suspect cannot vouch for another.
  const isReal = (suspect: Suspect): boolean =>
    goesWith(suspect, Float64Array.from(outcome)) ||
    fields.some(
      (field, index) => !suspects[index] && asNumbers(field, columns[index]).some((other) => goesWith(suspect, other)),
    );
  return fields.flatMap(({ name }, index) => {
    const suspect = suspects[index];
    if (!suspect || kept.includes(name) || isReal(suspect)) return [];
    return [unitChangeNotice(name, suspect.change, 'the others')];
  });
}

import type { CategoryField, Field, NumberField } from '../core/cohort.ts';
import { quantile, range, sum, take, where } from '../core/numbers.ts';
import type { FieldProfile } from '../model/profile.ts';
import { standIns } from './stand-ins.ts';

/** Some patients with the values that they would have if one input were distributed as it used to be. */
export interface Undoing {
  rows: Int32Array;
  values: Float64Array;
  /** The share of all patients that these stand for. */
  share: number;
}

/** One input: its values now, and its profile then and now. */
export interface Compared {
  field: Field;
  column: Float64Array;
  before: FieldProfile;
  now: FieldProfile;
}

const NOTHING: Undoing = { rows: new Int32Array(0), values: new Float64Array(0), share: 0 };
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Shares that fill 0 to 1 evenly, in an order that goes with nothing else. */
function evenShare(step: number): number {
  return ((step + 0.5) * GOLDEN_RATIO) % 1;
}

function evenlySpaced(rows: Int32Array, most: number): Int32Array {
  if (rows.length <= most) return rows;
  return range(most).map((step) => rows[Math.floor(((step + 0.5) * rows.length) / most)]);
}

/** The level at this share of the way through the weights. */
function levelAt(weights: number[], share: number): number {
  let left = share * sum(weights);
  for (const [level, weight] of weights.entries()) {
    left -= weight;
    if (left < 0) return level;
  }
  return weights.length - 1;
}

/** Each value moves by the gap between the two distributions at its own rank. */
function undoNumbers(field: NumberField, { column, before, now }: Compared, most: number): Undoing {
  // A model of format 1 knows only the moments, and like must be compared with like.
  const from = standIns({ ...now, quantiles: before.quantiles && now.quantiles }, field);
  const to = standIns(before, field);
  if (from.length === 0 || to.length === 0) return NOTHING;
  const known = where(column.length, (row) => !Number.isNaN(column[row]));
  const ranked = known.sort((a, b) => column[a] - column[b]);
  const rows = evenlySpaced(ranked, most);
  const values = take(column, rows).map((value, rank) => {
    const share = (rank + 0.5) / rows.length;
    return value + quantile(to, share) - quantile(from, share);
  });
  return { rows, values, share: known.length / column.length };
}

/** The surplus of the levels that have become more common goes to those that have become rarer. */
function undoLevels({ levels }: CategoryField, { column, before, now }: Compared, most: number): Undoing {
  const [was, is] = [before.shares, now.shares];
  if (!was || !is) return NOTHING;
  const surplus = is.map((share, level) => Math.max(0, share - was[level]));
  const deficit = is.map((share, level) => Math.max(0, was[level] - share));
  if (sum(surplus) === 0 || sum(deficit) === 0) return NOTHING;
  const rowsOfLevel = levels.map((): number[] => []);
  for (const [row, level] of column.entries()) rowsOfLevel[level]?.push(row);
  const rows = range(most).map((step) => {
    const candidates = rowsOfLevel[levelAt(surplus, (step + 0.5) / most)];
    return candidates[Math.floor(evenShare(step) * candidates.length)];
  });
  const values = Float64Array.from(rows, (_, step) => levelAt(deficit, evenShare(step * step)));
  return { rows, values, share: sum(surplus) * (1 - now.missing) };
}

export function undoShift(compared: Compared, most: number): Undoing {
  const { field } = compared;
  return field.kind === 'number' ? undoNumbers(field, compared, most) : undoLevels(field, compared, most);
}

/** The gaps that the input did not use to have are filled with usual values. */
export function undoGaps({ field, column, before, now }: Compared, most: number): Undoing {
  const usual = field.kind === 'number' ? standIns(before, field) : [];
  const share = now.missing - before.missing;
  if (share <= 0 || (usual.length === 0 && !before.shares)) return NOTHING;
  const gaps = where(column.length, (row) => Number.isNaN(column[row]));
  const rows = evenlySpaced(gaps, most);
  const values = Float64Array.from(rows, (_, step) =>
    before.shares ? levelAt(before.shares, evenShare(step)) : quantile(usual, evenShare(step)),
  );
  return { rows, values, share };
}

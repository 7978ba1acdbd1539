import type { Matrix } from './matrix.ts';
import { range, sum, take, where } from './numbers.ts';
import { type Target, unweighted } from './target.ts';

/** One original column, as features. */
export interface Column {
  features: number[];
  /** A category's features are one-hot, or a single flag. A number is its first feature. */
  kind: 'number' | 'category';
  /** The values that a number takes, in order, where they are few enough for a tree to notice one in between. */
  steps?: Float32Array;
  /** 1 where the risk may only rise with the column's first feature, and -1 where it may only fall. */
  direction?: 1 | -1;
}

/** Prepared training rows: the real ones first, then any synthetic ones. */
export interface Dataset extends Target {
  /** A missing value is filled with a random draw, so that no learner can tell it from a measured one. */
  x: Matrix;
  /** The real rows as a served model would see them, with each missing value's best guess. `null` if none is missing. */
  expected: Matrix | null;
  columns: Column[];
  /** One per real row. Rows of a group share a fold. */
  groups: Int32Array;
  /** Two real rows for each synthetic one. */
  parents: Int32Array;
  /** How much an event counts against a non-event, for learners that take the resampled rows. */
  eventWeight?: number;
}

/** The part of a dataset that one fit may learn from. */
export interface DatasetView {
  data: Dataset;
  rows: Int32Array;
  features: Int32Array;
  eventWeight: number;
}

export interface ViewOptions {
  /** The real rows to learn from. Default: all. */
  rows?: Int32Array;
  /** Default: all. */
  columns?: ArrayLike<number>;
  /** Whether to take synthetic rows and the event weight too. */
  resampled?: boolean;
}

/** A synthetic row joins only where both of its parents do. Otherwise it would carry a held-out patient into training. */
export function viewOf(data: Dataset, options: ViewOptions = {}): DatasetView {
  const realRows = data.groups.length;
  const { rows = range(realRows), columns = range(data.columns.length), resampled = false } = options;
  const features = Int32Array.from(Array.from(columns).flatMap((column) => data.columns[column].features));
  if (!resampled) return { data, rows, features, eventWeight: 1 };
  const isTraining = new Uint8Array(realRows);
  for (let index = 0; index < rows.length; index++) isTraining[rows[index]] = 1;
  const { parents } = data;
  const withChildren = where(data.x.rows, (row) => {
    const child = 2 * (row - realRows);
    return (child < 0 ? isTraining[row] : isTraining[parents[child]] & isTraining[parents[child + 1]]) === 1;
  });
  // A fold keeps a smaller share of the synthetic rows than of the real ones. Were the balance left to tilt, a fold's
  // scores would run lower than the final fit's, and calibrating on them would inflate every risk.
  const tilt = oddsOf(data.outcome) / oddsOf(take(data.outcome, withChildren));
  return { data, rows: withChildren, features, eventWeight: (data.eventWeight ?? 1) * (parents.length > 0 ? tilt : 1) };
}

function oddsOf(outcome: Uint8Array): number {
  const events = sum(outcome);
  return (events + 0.5) / (outcome.length - events + 0.5);
}

/** A dataset of independent, complete rows, in which each feature is a number column of its own. */
export function plainDataset(x: Matrix, outcome: Uint8Array): Dataset {
  return {
    x,
    expected: null,
    ...unweighted(outcome),
    columns: Array.from({ length: x.width }, (_, feature) => ({ features: [feature], kind: 'number' })),
    groups: range(x.rows),
    parents: new Int32Array(0),
    eventWeight: 1,
  };
}

/** The first real row of each group among `rows`. */
export function onePerPatient(rows: Int32Array, groups: Int32Array): Int32Array {
  let highest = 0;
  for (let row = 0; row < groups.length; row++) highest = Math.max(highest, groups[row]);
  const seen = new Uint8Array(highest + 1);
  const kept = new Int32Array(rows.length);
  let count = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (row >= groups.length || seen[groups[row]]) continue;
    seen[groups[row]] = 1;
    kept[count++] = row;
  }
  return kept.slice(0, count);
}

/** The non-events and the events among `rows`. */
export function byOutcome(rows: Int32Array, outcome: Uint8Array): [others: Int32Array, events: Int32Array] {
  const sides = [new Int32Array(rows.length), new Int32Array(rows.length)];
  const counts = [0, 0];
  for (let index = 0; index < rows.length; index++) {
    const side = outcome[rows[index]];
    sides[side][counts[side]++] = rows[index];
  }
  return [sides[0].slice(0, counts[0]), sides[1].slice(0, counts[1])];
}

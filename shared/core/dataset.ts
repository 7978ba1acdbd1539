import type { Matrix } from './matrix.ts';
import { range, take, where } from './numbers.ts';
import { classWeights, type Lessons, someLessons, type Target, targetRows, unweighted } from './target.ts';

/** One original column, as features. */
export interface Column {
  features: number[];
  /** A category's features are one-hot, or a single flag. A number is its first feature. */
  kind: 'number' | 'category';
  /** The values that a number takes, in order, where they are few enough for a tree to notice one in between. */
  steps?: Float32Array;
  /** Whether any of its values were imputed. */
  hasGaps?: boolean;
  /** 1 where the risk may only rise with the column's first feature, and -1 where it may only fall. */
  direction?: 1 | -1;
}

/** Prepared training rows: the real ones first, then any synthetic ones. */
export interface Dataset extends Target {
  /** A missing value is filled with a random draw, so that no learner can tell it from a measured one. */
  x: Matrix;
  /** The real rows as a served model would see them, with each missing value's best guess. `null` if none is missing. */
  expected: Matrix | null;
  /** The real rows that have a gap, and all the real rows of `x` again, each time with other draws. */
  redrawn?: { gapped: Int32Array; draws: Matrix[] };
  columns: Column[];
  /** One per real row. Rows of a group share a fold. */
  groups: Int32Array;
  /** Two real rows for each synthetic one. */
  parents: Int32Array;
  /** Whether a resampler has run. A view of the resampled rows then weighs its classes evenly. */
  isEvened?: boolean;
  /** What the real rows teach a learner that can use their timing, where some were lost before the horizon. */
  timed?: Lessons;
}

/** The part of a dataset that one fit may learn from. */
export interface DatasetView extends Lessons {
  data: Dataset;
  features: Int32Array;
}

export interface ViewOptions {
  /** The real rows to learn from. Default: all. */
  rows?: Int32Array;
  /** Default: all. */
  columns?: ArrayLike<number>;
  /** Whether to take synthetic rows too, and even out the classes. */
  resampled?: boolean;
  /** Whether to take the dataset's timed lessons, if it has any. */
  timed?: boolean;
}

function markRows(rows: Int32Array, length: number): Uint8Array {
  const marks = new Uint8Array(length);
  for (let index = 0; index < rows.length; index++) marks[rows[index]] = 1;
  return marks;
}

function lessonsAmong(lessons: Lessons, isTraining: Uint8Array): Lessons {
  const places = where(lessons.rows.length, (place) => isTraining[lessons.rows[place]] === 1);
  return someLessons(lessons, places);
}

/** The real rows, and each synthetic row whose parents are both among them: any other would carry a held-out patient. */
function withChildren({ x, parents, groups }: Dataset, rows: Int32Array): Int32Array {
  const isTraining = markRows(rows, groups.length);
  return where(x.rows, (row) => {
    const child = 2 * (row - groups.length);
    return (child < 0 ? isTraining[row] : isTraining[parents[child]] & isTraining[parents[child + 1]]) === 1;
  });
}

/**
 * A fold keeps a smaller share of the synthetic rows than of the real ones. Were the balance left to tilt, a fold's
 * scores would run lower than the final fit's, and calibrating on them would inflate every risk.
 */
function evenWeights(target: Target): Float64Array {
  const [others, events] = classWeights(target);
  const tilt = (others + 0.5) / (events + 0.5);
  return target.weight.map((weight, row) => (target.outcome[row] ? weight * tilt : weight));
}

/** Rows of weight 0 are in no view but a timed one. */
export function viewOf(data: Dataset, options: ViewOptions = {}): DatasetView {
  const { rows: given = range(data.groups.length), columns = range(data.columns.length), resampled = false } = options;
  const features = Int32Array.from(Array.from(columns).flatMap((column) => data.columns[column].features));
  if (options.timed && data.timed)
    return { data, features, ...lessonsAmong(data.timed, markRows(given, data.groups.length)) };
  const real = take(
    given,
    where(given.length, (index) => data.weight[given[index]] > 0),
  );
  const rows = resampled ? withChildren(data, real) : real;
  const target = targetRows(data, rows);
  const weight = resampled && data.isEvened ? evenWeights(target) : target.weight;
  return { data, rows, features, outcome: target.outcome, weight };
}

/** Some of a view's rows, by their places in it. */
export function narrowView(view: DatasetView, places: Int32Array): DatasetView {
  return { ...view, ...someLessons(view, places) };
}

/** The target of the real rows. */
export function realTarget({ outcome, weight, groups }: Dataset): Target {
  return { outcome: outcome.subarray(0, groups.length), weight: weight.subarray(0, groups.length) };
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

/** One real row for each patient whose outcome is known. */
export function knownPatients({ weight, groups }: Dataset): Int32Array {
  const known = where(groups.length, (row) => weight[row] > 0);
  return onePerPatient(known, groups);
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

/** For each of a view's features, the direction of its column, or 0. */
export function directionsOf({ data, features }: DatasetView): Float32Array {
  const byFeature = new Map(data.columns.map((column) => [column.features[0], column.direction]));
  return Float32Array.from(features, (feature) => byFeature.get(feature) ?? 0);
}

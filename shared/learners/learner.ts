import type { DatasetView } from '../core/dataset.ts';
import type { Matrix } from '../core/matrix.ts';
import type { Random } from '../core/random.ts';
import type { Fitted } from './fitted.ts';

export interface Learner<Settings = object> {
  label: string;
  /** As a member of the ensemble: resampled rows and selected columns, or real rows and every column. */
  learnsFrom: 'oversampled' | 'real';
  /** Its say in the stack before the data have spoken, against the other members'. Default: none. */
  priorWeight?: number;
  /** Whether its score moves only in a column's declared direction. If not, it does not see such a column. */
  keepsDirection?: boolean;
  /** Whether it adds a view's `shifts` to its log-odds while it learns. If not, it is given none. */
  usesTiming?: boolean;
  defaults: Settings;
  /** What changes in them for a table of so many rows. */
  forRows?(rows: number): Partial<Settings>;
  /** What changes in them for the short trial of a challenger. */
  onTrial?: Partial<Settings>;
  /** What the `gridSearch` setting tries, each on top of the defaults. */
  grid?: Partial<Settings>[];
  /** Returns plain data, which `score` turns into log-odds. */
  fit(view: DatasetView, settings: Settings, random: Random): Fitted;
  /**
   * Ever more flexible settings, each with its scores for `heldOut`, where that is cheaper than a fit for each.
   * Inner folds walk their paths together until the scores stop improving. Steps differ in positive numbers, and `fit`
   * must take any value between them.
   */
  path?(view: DatasetView, settings: Settings, random: Random, heldOut: Matrix): Iterator<PathStep<Settings>>;
}

export interface PathStep<Settings> {
  settings: Settings;
  scores: Float64Array;
}

/** Every combination of the given values. */
export function gridOf<Settings>(axes: { [Key in keyof Settings]?: Settings[Key][] }): Partial<Settings>[] {
  return Object.entries(axes).reduce<Partial<Settings>[]>(
    (points, [key, values]) =>
      points.flatMap((point) => (values as unknown[]).map((value) => ({ ...point, [key]: value }))),
    [{}],
  );
}

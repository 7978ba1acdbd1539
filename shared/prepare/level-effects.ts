import type { Cohort } from '../core/cohort.ts';
import { type Dataset, viewOf } from '../core/dataset.ts';
import { range, sigmoid, standardDeviation } from '../core/numbers.ts';
import { type Random, sampleRows } from '../core/random.ts';
import { score } from '../learners/fitted.ts';
import { logistic } from '../learners/logistic.ts';
import { assignFolds } from '../splits/folds.ts';
import { NO_EFFECT, planLevels } from './fit-category.ts';
import { type Encoding, effectOf, type LevelEffects } from './preparation.ts';
import { type Evidence, shrinkEffects } from './shrink.ts';

const FOLDS = 10;
const MAX_ROWS_TO_ADJUST = 20_000;
const ADJUSTING_PENALTY = 10;
/** Effects are scaled to a standard score, unless that would blow up mere noise. */
const MIN_SCALE = 0.25;

/** One entry per training row. */
interface Rows {
  outcome: Uint8Array;
  /** A patient's rows share one patient's weight. */
  weight: Float64Array;
  /** The risk from every other field, so that a level is not credited with its patients' age. */
  risk: Float64Array;
  fold: Uint8Array;
}

function describeRows(data: Dataset, random: Random): Rows {
  const { outcome, groups } = data;
  const view = viewOf(data, { rows: sampleRows(range(groups.length), MAX_ROWS_TO_ADJUST, random) });
  const rough = logistic.fit(view, { ...logistic.defaults, penalty: ADJUSTING_PENALTY }, random);
  const visits = new Int32Array(groups.reduce((highest, group) => Math.max(highest, group), 0) + 1);
  for (const group of groups) visits[group]++;
  return {
    outcome,
    weight: data.weight.map((weight, row) => weight / visits[groups[row]]),
    risk: score(rough, data.expected ?? data.x).map(sigmoid),
    fold: assignFolds(outcome, groups, FOLDS, random),
  };
}

function evidenceOf(
  { outcome, weight, risk, fold }: Rows,
  groupOfRow: Int32Array,
  count: number,
  without = -1,
): Evidence {
  const [patients, events, expected] = [0, 1, 2].map(() => new Float64Array(count));
  for (let row = 0; row < outcome.length; row++) {
    const group = groupOfRow[row];
    if (group === NO_EFFECT || fold[row] === without) continue;
    patients[group] += weight[row];
    events[group] += weight[row] * outcome[row];
    expected[group] += weight[row] * risk[row];
  }
  return { patients, events, expected };
}

/** Fills in `effect`, and returns each training row's feature, which is learned without its own patient. */
function fitEffects(effect: LevelEffects, groupOfLevel: number[], column: Float64Array, rows: Rows): Float64Array {
  const count = groupOfLevel.length + 1;
  const groupOfRow = Int32Array.from(column, (level) => groupOfLevel[level] ?? NO_EFFECT);
  const ofFold = Array.from(range(FOLDS), (fold) => shrinkEffects(evidenceOf(rows, groupOfRow, count, fold)).means);
  const crossFitted = Float64Array.from(groupOfRow, (group, row) => ofFold[rows.fold[row]][group] ?? 0);
  const scale = Math.max(MIN_SCALE, standardDeviation(crossFitted));
  const { means, variances } = shrinkEffects(evidenceOf(rows, groupOfRow, count));
  groupOfLevel.forEach((group, level) => {
    if (group === NO_EFFECT) return;
    effect.values[level] = means[group] / scale;
    effect.variances[level] = variances[group];
  });
  return crossFitted.map((value) => value / scale);
}

/** Learns the effects of every category's small levels, in place: in the encodings, and in the dataset's rows. */
export function fitLevelEffects(training: Cohort, encodings: Encoding[], data: Dataset, random: Random): void {
  if (!encodings.some(effectOf)) return;
  const rows = describeRows(data, random);
  const matrices = [data.x, data.expected ?? [], data.redrawn?.draws ?? []].flat();
  training.fields.forEach((field, index) => {
    const effect = effectOf(encodings[index]);
    if (!effect || field.kind !== 'category') return;
    const column = training.columns[index];
    const feature = fitEffects(effect, planLevels(field, column, training.groups).effects, column, rows);
    for (const { values, width } of matrices) {
      for (let row = 0; row < feature.length; row++) values[row * width + effect.feature] = feature[row];
    }
  });
}

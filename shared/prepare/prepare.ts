import type { Cohort } from '../core/cohort.ts';
import { type Dataset, onePerPatient } from '../core/dataset.ts';
import type { Matrix } from '../core/matrix.ts';
import { range, where } from '../core/numbers.ts';
import { createRandom } from '../core/random.ts';
import { type Target, unweighted } from '../core/target.ts';
import { drawLevel, drawNumbers } from './draws.ts';
import { fitEncodings } from './fit-encodings.ts';
import { fitImputer } from './fit-imputer.ts';
import { type Encoding, encode, fillGaps, type Preparation } from './preparation.ts';

export interface PrepareOptions {
  impute: 'model' | 'mean';
  useMissingness: boolean;
  seed: number;
  /** Which fields will ever need imputing. It saves work, and changes no result. Default: all. */
  mayBeMissing?: boolean[];
}

/** The outcome is not a parameter, so it cannot reach an imputed value. */
function fitImputers(
  { columns, groups }: Pick<Cohort, 'columns' | 'groups'>,
  encodings: Encoding[],
  x: Matrix,
  options: PrepareOptions,
): Preparation['imputers'] {
  const candidates = Int32Array.from(encodings.flatMap(({ feature, means }) => means.map((_, slot) => feature + slot)));
  return encodings.map((encoding, field) => {
    if (options.impute === 'mean' || options.mayBeMissing?.[field] === false) return null;
    const patients = onePerPatient(measuredRows(columns[field]), groups);
    return fitImputer(encoding, x, patients, candidates, createRandom(options.seed, 'imputer', encoding.feature));
  });
}

/** A category's commonest level, in place of its levels' shares. */
function withMode(encoding: Encoding): Encoding {
  if (encoding.kind === 'number') return encoding;
  const { means } = encoding;
  const mode = means.length === 1 && means[0] <= 0.5 ? -1 : means.indexOf(Math.max(...means));
  return { ...encoding, means: means.map((_, slot) => +(slot === mode)) };
}

function measuredRows(column: Float64Array): Int32Array {
  return where(column.length, (row) => !Number.isNaN(column[row]));
}

/** Learns to impute, encode and scale from training rows, and prepares those rows. */
export function prepare(
  training: Cohort,
  options: PrepareOptions,
  target: Target = unweighted(training.outcome),
): { preparation: Preparation; data: Dataset } {
  const { width, columns, ...fitted } = fitEncodings(training.fields, training.columns, options.useMissingness);
  const encodings = options.impute === 'mean' ? fitted.encodings.map(withMode) : fitted.encodings;
  const { x: withMeans, gaps } = encode(encodings, width, training.columns);
  const preparation = { width, encodings, imputers: fitImputers(training, encodings, withMeans, options) };
  const rest = { ...target, columns, groups: training.groups, parents: range(0) };
  if (gaps.every((rows) => rows.length === 0)) return { preparation, data: { ...rest, x: withMeans, expected: null } };

  const expected = fillGaps(preparation, { ...withMeans, values: withMeans.values.slice() }, gaps);
  const values = expected.values.slice();
  fitted.encodings.forEach(({ kind, feature, means }, field) => {
    if (gaps[field].length === 0) return;
    const random = createRandom(options.seed, 'draws', field);
    if (kind === 'category') {
      for (const row of gaps[field]) {
        const chances = values.subarray(row * width + feature, row * width + feature + means.length);
        if (!preparation.imputers[field]) chances.set(means);
        drawLevel(chances, random);
      }
      return;
    }
    const rows = { measured: measuredRows(training.columns[field]), gaps: gaps[field] };
    const drawn = drawNumbers(preparation.imputers[field], withMeans, feature, rows, random);
    for (const [gap, row] of gaps[field].entries()) values[row * width + feature] = drawn[gap];
  });
  return { preparation, data: { ...rest, x: { ...expected, values }, expected } };
}

/** The same features from some of the fields alone, whose imputers then draw on each other only. */
export function narrowPreparation(
  whole: Preparation,
  training: Cohort,
  fields: number[],
  options: PrepareOptions,
): Preparation {
  const encodings = fields.map((field) => whole.encodings[field]);
  const columns = fields.map((field) => training.columns[field]);
  const mayBeMissing = fields.map((field) => options.mayBeMissing?.[field] ?? true);
  const { x } = encode(encodings, whole.width, columns);
  const imputers = fitImputers({ columns, groups: training.groups }, encodings, x, { ...options, mayBeMissing });
  return { width: whole.width, encodings, imputers };
}

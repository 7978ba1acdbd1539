import type { Cohort } from '../core/cohort.ts';
import { type Dataset, onePerPatient } from '../core/dataset.ts';
import type { Matrix } from '../core/matrix.ts';
import { range, where } from '../core/numbers.ts';
import { createRandom } from '../core/random.ts';
import { type Target, unweighted } from '../core/target.ts';
import { drawLevel, drawNumbers } from './draws.ts';
import { type Encodings, fitEncodings } from './fit-encodings.ts';
import { fitImputer } from './fit-imputer.ts';
import { fitLevelEffects } from './level-effects.ts';
import { type Encoding, encode, fillGaps, imputedFeatures, type Preparation } from './preparation.ts';

export interface PrepareOptions {
  impute: 'model' | 'mean';
  useMissingness: boolean;
  seed: number;
  /** Which fields will ever need imputing. It saves work, and changes no result. Default: all. */
  mayBeMissing?: boolean[];
}

interface Prepared {
  preparation: Preparation;
  data: Dataset;
}

/** The outcome is not a parameter, so it cannot reach an imputed value. */
function fitImputers(
  { columns, groups }: Pick<Cohort, 'columns' | 'groups'>,
  encodings: Encoding[],
  x: Matrix,
  options: PrepareOptions,
): Preparation['imputers'] {
  const candidates = Int32Array.from(encodings.flatMap(imputedFeatures));
  return encodings.map((encoding, field) => {
    if (options.impute === 'mean' || options.mayBeMissing?.[field] === false) return null;
    if (encoding.means.length === 0) return null;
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

/** The rows with a seeded draw in each gap. `shares` are the encodings with each level's share as its mean. */
function withDraws(
  { columns }: Cohort,
  { imputers }: Preparation,
  shares: Encoding[],
  rows: { withMeans: Matrix; expected: Matrix; gaps: number[][] },
  seed: number,
): Matrix {
  const { withMeans, expected, gaps } = rows;
  const { width } = expected;
  const values = expected.values.slice();
  shares.forEach(({ kind, feature, means }, field) => {
    if (gaps[field].length === 0) return;
    const random = createRandom(seed, 'draws', field);
    if (kind === 'category') {
      for (const row of gaps[field]) {
        const chances = values.subarray(row * width + feature, row * width + feature + means.length);
        if (!imputers[field]) chances.set(means);
        drawLevel(chances, random);
      }
      return;
    }
    const own = { measured: measuredRows(columns[field]), gaps: gaps[field] };
    const drawn = drawNumbers(imputers[field], withMeans, feature, own, random);
    for (const [gap, row] of gaps[field].entries()) values[row * width + feature] = drawn[gap];
  });
  return { ...expected, values };
}

function prepareOnce(
  training: Cohort,
  { width, columns, encodings: shares }: Encodings,
  options: PrepareOptions,
  target: Target,
): Prepared {
  const encodings = options.impute === 'mean' ? shares.map(withMode) : shares;
  const { x: withMeans, gaps } = encode({ encodings, width }, training.columns);
  const preparation = { width, encodings, imputers: fitImputers(training, encodings, withMeans, options) };
  const hasGaps = gaps.some((rows) => rows.length > 0);
  const expected = hasGaps ? fillGaps(preparation, { ...withMeans, values: withMeans.values.slice() }, gaps) : null;
  const x = expected
    ? withDraws(training, preparation, shares, { withMeans, expected, gaps }, options.seed)
    : withMeans;
  const data = { ...target, x, expected, columns, groups: training.groups, parents: range(0) };
  fitLevelEffects(training, encodings, data, createRandom(options.seed, 'level effects'));
  return { preparation, data };
}

/** Learns to impute, encode and scale from training rows, and prepares those rows. Any gaps are drawn `draws` times. */
export function prepare(
  training: Cohort,
  options: PrepareOptions,
  target: Target = unweighted(training.outcome),
  draws = 1,
): Prepared {
  const fitted = fitEncodings(training, options.useMissingness);
  // Each draw writes its own level effects into the encodings.
  const drawWith = (seed: number): Prepared =>
    prepareOnce(training, { ...fitted, encodings: structuredClone(fitted.encodings) }, { ...options, seed }, target);
  const { preparation, data } = drawWith(options.seed);
  const seeds = createRandom(options.seed, 'further draws');
  const redrawn = Array.from({ length: data.expected ? draws - 1 : 0 }, () => drawWith(seeds.seed()).data.x);
  return { preparation, data: { ...data, redrawn } };
}

import type { Cohort } from '../core/cohort.ts';
import { type Dataset, onePerPatient } from '../core/dataset.ts';
import type { Matrix } from '../core/matrix.ts';
import { range } from '../core/numbers.ts';
import { createRandom } from '../core/random.ts';
import { type Target, unweighted } from '../core/target.ts';
import { drawGaps, measuredRows } from './draws.ts';
import { fitEncodings } from './fit-encodings.ts';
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

/** Learns to impute, encode and scale from training rows, and prepares those rows. Any gaps are drawn `draws` times. */
export function prepare(
  training: Cohort,
  options: PrepareOptions,
  target: Target = unweighted(training.outcome),
  draws = 1,
): { preparation: Preparation; data: Dataset } {
  const { width, columns, encodings: shares } = fitEncodings(training, options.useMissingness);
  const encodings = options.impute === 'mean' ? shares.map(withMode) : shares;
  const { x: withMeans, gaps } = encode({ encodings, width }, training.columns);
  const imputers = fitImputers(training, encodings, withMeans, options);
  const preparation = { width, encodings, imputers };
  const withGaps = shares
    .map((encoding, field) => ({
      encoding,
      imputer: imputers[field],
      column: training.columns[field],
      gaps: gaps[field],
    }))
    .filter((field) => field.gaps.length > 0);
  const expected =
    withGaps.length > 0 ? fillGaps(preparation, { ...withMeans, values: withMeans.values.slice() }, gaps) : null;
  const [x, ...further] = expected ? drawGaps(withGaps, { withMeans, expected }, draws, options.seed) : [withMeans];
  const redrawn =
    further.length > 0 ? { gapped: Int32Array.from(new Set(gaps.flat())).sort(), draws: further } : undefined;
  const data = { ...target, x, expected, redrawn, columns, groups: training.groups, parents: range(0) };
  fitLevelEffects(training, encodings, data, createRandom(options.seed, 'level effects'));
  return { preparation, data };
}

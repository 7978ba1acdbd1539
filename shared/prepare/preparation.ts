import { createMatrix, type Matrix } from '../core/matrix.ts';
import { nearestOf } from '../core/numbers.ts';
import { type Imputer, impute } from './imputer.ts';

/** How one field becomes features. */
export type Encoding = NumberEncoding | CategoryEncoding;

interface EncodingBase {
  /** The first of its value's features. */
  feature: number;
  /** Its value's features as they average over the training rows. They stand in until an imputer has run. */
  means: number[];
  /** The feature that is 1 where the value is missing, if settings allow one. */
  absence: number | null;
}

export interface NumberEncoding extends EncodingBase {
  kind: 'number';
  /** For a skewed column, the size beyond which it is compressed as by a logarithm. */
  knee: number | null;
  centre: number;
  spread: number;
  /** For a score or a count, its few usual values, scaled. Each is shared by at least 10 rows. */
  usual: number[] | null;
}

export interface CategoryEncoding extends EncodingBase {
  kind: 'category';
  /** For each level, which of the field's features it sets. -1 sets none: the first of two levels, or a small one. */
  slots: number[];
  /** Where some levels are too small for a feature of their own. */
  effect?: LevelEffects;
}

/** One feature that holds what each small level does to the log-odds, shrunk by its size. It is 0 for a gap. */
export interface LevelEffects {
  feature: number;
  /** One per level, scaled. */
  values: Float32Array;
  /** One per level: the variance of its effect, in log-odds. */
  variances: Float32Array;
}

/** All that was learned from the training rows before the learners: it turns any patient into features. */
export interface Preparation {
  width: number;
  encodings: Encoding[];
  /** One per field. `null` leaves the means in place. */
  imputers: (Imputer | null)[];
}

export const STRAIGHT_WITHIN = 3;

export function unskew(value: number, knee: number | null): number {
  return knee === null ? value : Math.asinh(value / knee);
}

/** A standard score whose tails are logarithmic: a wild value keeps its rank, and does not crush the others. */
export function scaleNumber({ knee, centre, spread }: NumberEncoding, value: number): number {
  const standard = (unskew(value, knee) - centre) / spread;
  const beyond = Math.abs(standard) - STRAIGHT_WITHIN;
  return beyond > 0 ? Math.sign(standard) * (STRAIGHT_WITHIN + Math.log1p(Math.min(beyond, 1e30))) : standard;
}

/** An average of a score can fall between its usual values, where only a few odd patients have taught the model. */
export function asUsual(encoding: Encoding, feature: number): number {
  return encoding.kind === 'number' && encoding.usual ? nearestOf(encoding.usual, feature) : feature;
}

/** The features that an imputer reads and fills. No outcome has gone into them. */
export function imputedFeatures({ feature, means }: Encoding): number[] {
  return means.map((_, slot) => feature + slot);
}

export function effectOf(encoding: Encoding): LevelEffects | undefined {
  return encoding.kind === 'category' ? encoding.effect : undefined;
}

/** The features that a field's value sets. */
export function valueFeatures(encoding: Encoding): number[] {
  const effect = effectOf(encoding);
  return effect ? [effect.feature, ...imputedFeatures(encoding)] : imputedFeatures(encoding);
}

export function featuresOf(encoding: Encoding): number[] {
  return encoding.absence === null ? valueFeatures(encoding) : [...valueFeatures(encoding), encoding.absence];
}

/** Writes one measured value into the row of zeros that starts at `start`. */
function encodeValue(encoding: Encoding, value: number, values: Float32Array, start: number): void {
  if (encoding.kind === 'number') {
    values[start + encoding.feature] = scaleNumber(encoding, value);
    return;
  }
  const { feature, slots, effect } = encoding;
  if (slots[value] >= 0) values[start + feature + slots[value]] = 1;
  if (effect) values[start + effect.feature] = effect.values[value];
}

/** Features with the means in place of missing values, and each field's rows that have one. */
export function encode(
  { encodings, width }: Pick<Preparation, 'encodings' | 'width'>,
  columns: ArrayLike<number>[],
): { x: Matrix; gaps: number[][] } {
  const x = createMatrix(columns[0].length, width);
  const gaps = encodings.map((encoding, field) => {
    const column = columns[field];
    const missing: number[] = [];
    for (let row = 0; row < x.rows; row++) {
      if (!Number.isNaN(column[row])) encodeValue(encoding, column[row], x.values, row * width);
      else {
        missing.push(row);
        x.values.set(encoding.means, row * width + encoding.feature);
        if (encoding.absence !== null) x.values[row * width + encoding.absence] = 1;
      }
    }
    return missing;
  });
  return { x, gaps };
}

/** Replaces the means by best guesses, in place. Every imputer sees the means, so their order does not matter. */
export function fillGaps({ encodings, imputers }: Preparation, x: Matrix, gaps: number[][]): Matrix {
  const guesses = imputers.map((imputer, field) =>
    imputer && gaps[field].length > 0 ? impute(imputer, x, gaps[field]) : null,
  );
  guesses.forEach((guess, field) => {
    if (!guess) return;
    for (let gap = 0; gap < guess.rows; gap++) {
      const first = gaps[field][gap] * x.width + encodings[field].feature;
      for (let slot = 0; slot < guess.width; slot++)
        x.values[first + slot] = asUsual(encodings[field], guess.values[gap * guess.width + slot]);
    }
  });
  return x;
}

export function prepareRows(preparation: Preparation, columns: ArrayLike<number>[]): Matrix {
  const { x, gaps } = encode(preparation, columns);
  return fillGaps(preparation, x, gaps);
}

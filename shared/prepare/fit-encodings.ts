import type { CategoryField, Field } from '../core/cohort.ts';
import type { Column } from '../core/dataset.ts';
import { clamp, mean, quantile, standardDeviation } from '../core/numbers.ts';
import {
  asUsual,
  type CategoryEncoding,
  type Encoding,
  featuresOf,
  type NumberEncoding,
  scaleNumber,
  unskew,
} from './preparation.ts';

/** A level with fewer training rows is pooled with the other rare ones. */
const MIN_LEVEL_ROWS = 10;
const MAX_SLOTS = 32;
const MAX_STEPS = 256;
const VALUES_TO_SET_A_SCALE = 4096;
const SKEWED = 1;
/** A column is a score or a count where at most this many values cover this share of its rows. */
const USUAL = { most: 12, cover: 0.8 };

function skewness(values: Float64Array): number {
  const [centre, spread] = [mean(values), standardDeviation(values)];
  return mean(values.map((value) => ((value - centre) / spread) ** 3));
}

function usualValues(sorted: Float64Array): number[] | null {
  const counts = new Map<number, number>();
  for (const value of sorted) counts.set(value, (counts.get(value) ?? 0) + 1);
  const usual = [...counts].filter(([, count]) => count >= MIN_LEVEL_ROWS);
  const covered = usual.reduce((rows, [, count]) => rows + count, 0) / sorted.length;
  return usual.length <= USUAL.most && covered >= USUAL.cover ? usual.map(([value]) => value) : null;
}

function fitNumber(measured: Float64Array, feature: number): NumberEncoding {
  const stride = measured.length / Math.min(measured.length, VALUES_TO_SET_A_SCALE);
  const sorted = measured
    .slice(0, VALUES_TO_SET_A_SCALE)
    .map((_, index) => measured[Math.floor(index * stride)])
    .sort();
  const unscaled: NumberEncoding = {
    kind: 'number',
    feature,
    means: [0],
    absence: null,
    knee: null,
    centre: 0,
    spread: 1,
    usual: null,
  };
  if (sorted.length === 0) return unscaled;

  const [low, high] = [quantile(sorted, 0.01), quantile(sorted, 0.99)];
  const tamed = low < high ? sorted.map((value) => clamp(value, low, high)) : sorted;
  // Laboratory values often act through their logarithm. The knee lets zeros through.
  const positive = tamed.filter((value) => value > 0);
  const knee = low >= 0 && positive.length > 0 && skewness(tamed) > SKEWED ? quantile(positive, 0.1) : null;
  const straightened = tamed.map((value) => unskew(value, knee));
  const centre = mean(straightened);
  const spread = standardDeviation(straightened);
  const encoding = { ...unscaled, knee, centre, spread: spread > 1e-12 * Math.abs(centre) ? spread : 1 };
  const scaled = sorted.map((value) => scaleNumber(encoding, value));
  const fitted = { ...encoding, usual: usualValues(scaled) };
  return { ...fitted, means: [asUsual(fitted, mean(scaled))] };
}

function fitCategory({ levels }: CategoryField, measured: Float64Array, feature: number): CategoryEncoding {
  const counts = levels.map(() => 0);
  for (let row = 0; row < measured.length; row++) counts[measured[row]]++;
  const common = levels
    .map((_, level) => level)
    .sort((a, b) => counts[b] - counts[a])
    .filter((level, rank) => rank === 0 || (counts[level] >= MIN_LEVEL_ROWS && rank < MAX_SLOTS - 1));
  const pooledRows = counts.reduce((total, count, level) => total + (common.includes(level) ? 0 : count), 0);
  // A pool too small to learn from joins the commonest level, unless it is all that there is to compare with.
  const hasPool = common.length < levels.length && (pooledRows >= MIN_LEVEL_ROWS || common.length === 1);
  const slotCount = common.length + +hasPool;
  const slots = levels
    .map((_, level) => (common.includes(level) ? common.indexOf(level) : hasPool ? common.length : 0))
    .map((slot) => (slotCount <= 2 ? slot - 1 : slot));
  const means = Array.from({ length: slotCount <= 2 ? 1 : slotCount }, (_, slot) => {
    const rows = counts.reduce((total, count, level) => total + (slots[level] === slot ? count : 0), 0);
    return rows / Math.max(1, measured.length);
  });
  return { kind: 'category', feature, means, absence: null, slots };
}

function stepsOf(encoding: NumberEncoding, measured: Float64Array): Column['steps'] {
  if (encoding.usual && encoding.usual.length > 1) return Float32Array.from(encoding.usual);
  const distinct = new Set<number>();
  for (let row = 0; row < measured.length; row++) if (distinct.add(measured[row]).size > MAX_STEPS) return undefined;
  return distinct.size === 0 ? undefined : Float32Array.from(distinct, (value) => scaleNumber(encoding, value)).sort();
}

export interface Encodings {
  width: number;
  encodings: Encoding[];
  columns: Column[];
}

/** Learns each field's scale or levels from training rows. */
export function fitEncodings(fields: Field[], values: Float64Array[], useMissingness: boolean): Encodings {
  const result: Encodings = { width: 0, encodings: [], columns: [] };
  fields.forEach((field, index) => {
    const measured = values[index].some(Number.isNaN)
      ? values[index].filter((value) => !Number.isNaN(value))
      : values[index];
    const encoding =
      field.kind === 'number' ? fitNumber(measured, result.width) : fitCategory(field, measured, result.width);
    result.width += encoding.means.length;
    if (useMissingness && values[index].length - measured.length >= MIN_LEVEL_ROWS) encoding.absence = result.width++;
    const steps = encoding.kind === 'number' ? stepsOf(encoding, measured) : undefined;
    result.encodings.push(encoding);
    result.columns.push({ features: featuresOf(encoding), kind: field.kind, steps });
  });
  return result;
}

import type { Cohort } from '../core/cohort.ts';
import type { Column } from '../core/dataset.ts';
import { clamp, countMissing, firstAtLeast, mean, quantile, standardDeviation } from '../core/numbers.ts';
import { fitCategory } from './fit-category.ts';
import {
  asUsual,
  type Encoding,
  effectOf,
  featuresOf,
  type NumberEncoding,
  scaleNumber,
  unskew,
  valueFeatures,
} from './preparation.ts';

/** A value, or its absence, in fewer training rows is too rare to stand by itself. */
const MIN_VALUE_ROWS = 10;
const MAX_STEPS = 256;
const VALUES_TO_SET_A_SCALE = 4096;
const SKEWED = 1;
/** A column is a score or a count where at most this many values cover this share of its rows. */
const MAX_USUAL_VALUES = 12;
const MIN_USUAL_COVER = 0.8;

function skewness(values: Float64Array): number {
  const [centre, spread] = [mean(values), standardDeviation(values)];
  let total = 0;
  for (let at = 0; at < values.length; at++) total += (values[at] - centre) * (values[at] - centre) ** 2;
  return total / values.length / spread ** 3;
}

function usualValues(sorted: Float64Array): number[] | null {
  const usual: [value: number, count: number][] = [];
  for (let first = 0, end = 1; end <= sorted.length; end++) {
    if (end < sorted.length && sorted[end] === sorted[first]) continue;
    if (end - first >= MIN_VALUE_ROWS) usual.push([sorted[first], end - first]);
    first = end;
  }
  const covered = usual.reduce((rows, [, count]) => rows + count, 0) / sorted.length;
  return usual.length <= MAX_USUAL_VALUES && covered >= MIN_USUAL_COVER ? usual.map(([value]) => value) : null;
}

/** As `map`, but a run of equal values is changed once. Clinical values are rounded, so runs are long. */
function mapSorted(sorted: Float64Array, change: (value: number) => number): Float64Array {
  const changed = new Float64Array(sorted.length);
  for (let at = 0; at < sorted.length; at++) {
    changed[at] = at > 0 && sorted[at] === sorted[at - 1] ? changed[at - 1] : change(sorted[at]);
  }
  return changed;
}

function fitNumber(measured: Float64Array, feature: number): NumberEncoding {
  const stride = measured.length / Math.min(measured.length, VALUES_TO_SET_A_SCALE);
  const sorted = new Float64Array(Math.min(measured.length, VALUES_TO_SET_A_SCALE));
  for (let at = 0; at < sorted.length; at++) sorted[at] = measured[Math.floor(at * stride)];
  sorted.sort();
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
  const tamed = low < high ? mapSorted(sorted, (value) => clamp(value, low, high)) : sorted;
  // Laboratory values often act through their logarithm. The knee lets zeros through.
  const positive = tamed.subarray(firstAtLeast(tamed, Number.MIN_VALUE));
  const knee = low >= 0 && positive.length > 0 && skewness(tamed) > SKEWED ? quantile(positive, 0.1) : null;
  const straightened = mapSorted(tamed, (value) => unskew(value, knee));
  const centre = mean(straightened);
  const spread = standardDeviation(straightened);
  const encoding = { ...unscaled, knee, centre, spread: spread > 1e-12 * Math.abs(centre) ? spread : 1 };
  const scaled = mapSorted(sorted, (value) => scaleNumber(encoding, value));
  const fitted = { ...encoding, usual: usualValues(scaled) };
  return { ...fitted, means: [asUsual(fitted, mean(scaled))] };
}

function stepsOf(encoding: NumberEncoding, measured: Float64Array): Column['steps'] {
  if (encoding.usual && encoding.usual.length > 1) return Float32Array.from(encoding.usual);
  const distinct = new Set<number>();
  for (let row = 0; row < measured.length; row++) {
    distinct.add(measured[row]);
    if (distinct.size > MAX_STEPS) return undefined;
  }
  return distinct.size === 0 ? undefined : Float32Array.from(distinct, (value) => scaleNumber(encoding, value)).sort();
}

interface Encodings {
  width: number;
  encodings: Encoding[];
  columns: Column[];
}

/** Learns each field's scale or levels from training rows. The effects of small levels are left at 0. */
export function fitEncodings({ fields, columns, groups }: Cohort, useMissingness: boolean): Encodings {
  const result: Encodings = { width: 0, encodings: [], columns: [] };
  fields.forEach((field, index) => {
    const column = columns[index];
    const gaps = countMissing(column);
    const measured = gaps > 0 && field.kind === 'number' ? column.filter((value) => !Number.isNaN(value)) : column;
    const encoding =
      field.kind === 'number' ? fitNumber(measured, result.width) : fitCategory(field, column, groups, result.width);
    result.width += valueFeatures(encoding).length;
    if (useMissingness && gaps >= MIN_VALUE_ROWS) encoding.absence = result.width++;
    result.encodings.push(encoding);
    result.columns.push({
      features: featuresOf(encoding),
      // The small levels' effect comes first, and is a quantity.
      kind: effectOf(encoding) ? 'number' : field.kind,
      steps: encoding.kind === 'number' ? stepsOf(encoding, measured) : undefined,
      hasGaps: gaps > 0,
      ...(field.direction && { direction: field.direction === 'rising' ? 1 : -1 }),
    });
  });
  return result;
}

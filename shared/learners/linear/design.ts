import type { DatasetView } from '../../core/dataset.ts';
import { sum, take, where } from '../../core/numbers.ts';
import { writeColumns } from '../../kernels/columns.ts';
import { kernels, padded, put, view as windowOn, withScratch } from '../../kernels/kernels.ts';
import type { Additive } from '../scoring/additive.ts';
import { type Bend, combine, splineBasis, writeBend } from './spline-basis.ts';

export interface DesignSettings {
  /** How much harder a spline's first bend is penalised than a straight line. `null` fits no splines. */
  stiffness: number | null;
  /** Whether a slope is penalised in its feature's standard deviations. If not, flags shrink far harder than numbers. */
  standardise: boolean;
}

/** The columns of an additive model: the intercept's, then one for each term. */
export interface Design {
  columns: Float32Array;
  /** `place` is that of the term's feature in the view, and `penalty` is relative to the others'. */
  terms: { place: number; part: 'line' | 'bends'; penalty: number }[];
  /** The model that has these weights on the columns. */
  additiveOf(weights: Float64Array): Additive;
}

// A flag that a handful of patients have would otherwise be hardly shrunk at all.
const MIN_VARIANCE = 0.05;

interface Spline {
  feature: number;
  place: number;
  /** The feature's column, in kernel memory. */
  values: number;
  knots: number[];
  bends: Bend[];
}

/** Random fills would flatten a slope, so lines take the best guesses. Curves could recognise those, so they take the fills. */
function splinesOf({ data, rows, features }: DatasetView): Spline[] {
  const numbers = new Set(data.columns.filter(({ kind }) => kind === 'number').map((column) => column.features[0]));
  const places = where(features.length, (place) => numbers.has(features[place]));
  const bytes = padded(rows.length) * 4;
  const table = kernels.allocate(places.length * bytes);
  writeColumns({ x: data.x, rows, features: take(features, places) }, table);
  return Array.from(places, (place, at) => {
    const values = table + at * bytes;
    return { feature: features[place], place, values, ...splineBasis(windowOn(Float32Array, values, rows.length)) };
  }).filter(({ bends }) => bends.length > 0);
}

/** Writes a centred column for each feature, and returns its weighted moments. */
function writeLines(
  { data, rows, features, weight }: DatasetView,
  out: number,
): { centre: number; variance: number }[] {
  const length = padded(rows.length);
  writeColumns({ x: data.x, rows, features }, out, data.expected);
  const [weights, weighted, mass] = [put(new Float32Array(weight)), kernels.allocate(length * 4), sum(weight)];
  return Array.from(features, (_, place) => {
    const column = out + place * length * 4;
    const centre = kernels.dot(column, weights, length) / mass;
    kernels.writeLine(column, length, -centre, 1, column);
    windowOn(Float32Array, weighted, length).fill(0);
    kernels.addProducts(column, weights, length, weighted);
    return { centre, variance: kernels.dot(column, weighted, length) / mass };
  });
}

/** The intercept's column, the lines' and the bends'. Their padding has no weight, and is zero so that it sizes no step. */
function columnsOf(
  view: DatasetView,
  splines: Spline[],
): { columns: Float32Array; lines: ReturnType<typeof writeLines> } {
  const rows = view.rows.length;
  const length = padded(rows);
  const count = splines.reduce((total, { bends }) => total + bends.length, 1 + view.features.length);
  const table = kernels.allocate(count * length * 4);
  const lines = writeLines(view, table + length * 4);
  let next = 1 + lines.length;
  for (const { values, knots, bends } of splines) {
    for (const bend of bends) writeBend(bend, knots, values, length, table + next++ * length * 4);
  }
  const columns = windowOn(Float32Array, table, count * length)
    .slice()
    .fill(1, 0, rows);
  for (let start = 0; start < columns.length; start += length) columns.fill(0, start + rows, start + length);
  return { columns, lines };
}

export function designOf(view: DatasetView, { stiffness, standardise }: DesignSettings): Design {
  const { features } = view;
  const { splines, columns, lines } = withScratch(() => {
    const splines = stiffness === null ? [] : splinesOf(view);
    return { splines, ...columnsOf(view, splines) };
  });
  const terms: Design['terms'] = [
    ...lines.map(({ variance }, place) => ({
      place,
      part: 'line' as const,
      penalty: standardise ? Math.max(MIN_VARIANCE, variance) : 1,
    })),
    ...splines.flatMap(({ place, bends }) =>
      bends.map((_, order) => ({ place, part: 'bends' as const, penalty: (stiffness ?? 0) * (order + 1) ** 2 })),
    ),
  ];

  const additiveOf = (weights: Float64Array): Additive => {
    const slopes = weights.slice(1, 1 + features.length);
    let intercept = slopes.reduce((total, slope, place) => total - slope * lines[place].centre, weights[0]);
    let next = 1 + features.length;
    const curves = splines.map(({ feature, place, knots, bends }) => {
      const flat: Bend = { intercept: 0, slope: 0, weights: knots.map(() => 0) };
      const whole = bends.reduce((total, bend, order) => combine(total, 1, bend, weights[next + order]), flat);
      next += bends.length;
      intercept += whole.intercept;
      slopes[place] += whole.slope;
      return { feature, knots, weights: whole.weights };
    });
    return { kind: 'additive', intercept, features, slopes, curves };
  };
  return { columns, terms, additiveOf };
}

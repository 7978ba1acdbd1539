import type { DatasetView } from '../../core/dataset.ts';
import type { Matrix } from '../../core/matrix.ts';
import { padded } from '../../kernels/kernels.ts';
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

function readFeature({ data, rows }: DatasetView, feature: number, source: Matrix): Float32Array {
  const values = new Float32Array(rows.length);
  const { width, values: drawn } = data.x;
  const [own, ownRows] = [source.values, source.rows];
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    values[index] = (row < ownRows ? own : drawn)[row * width + feature];
  }
  return values;
}

/** One pass serves both moments, which matters here: every fold of every split builds a design. */
function writeCentred(
  values: Float32Array,
  weight: Float64Array,
  out: Float32Array,
): { centre: number; variance: number } {
  let mass = 0;
  let total = 0;
  let squares = 0;
  for (let row = 0; row < values.length; row++) {
    mass += weight[row];
    total += weight[row] * values[row];
    squares += weight[row] * values[row] * values[row];
  }
  const centre = total / mass;
  for (let row = 0; row < values.length; row++) out[row] = values[row] - centre;
  return { centre, variance: squares / mass - centre * centre };
}

export function designOf(view: DatasetView, { stiffness, standardise }: DesignSettings): Design {
  const { data, rows, features, weight } = view;
  const numbers = new Set(data.columns.filter(({ kind }) => kind === 'number').map((column) => column.features[0]));
  // Random fills would flatten a slope, so lines take the best guesses. Curves could recognise those, so they do not.
  const splines = Array.from(stiffness === null ? [] : features, (feature, place) => ({ feature, place }))
    .filter(({ feature }) => numbers.has(feature))
    .map(({ feature, place }) => {
      const values = readFeature(view, feature, data.x);
      return { feature, place, values, ...splineBasis(values) };
    })
    .filter(({ bends }) => bends.length > 0);

  const length = padded(rows.length);
  const count = splines.reduce((total, { bends }) => total + bends.length, features.length);
  const columns = new Float32Array((1 + count) * length).fill(1, 0, rows.length);
  const terms: Design['terms'] = [];
  const nextColumn = (): Float32Array => columns.subarray((1 + terms.length) * length);
  const centres = Array.from(features, (feature, place) => {
    const values = readFeature(view, feature, data.expected ?? data.x);
    const { centre, variance } = writeCentred(values, weight, nextColumn());
    terms.push({ place, part: 'line', penalty: standardise ? Math.max(MIN_VARIANCE, variance) : 1 });
    return centre;
  });
  for (const { place, values, knots, bends } of splines) {
    for (const [order, bend] of bends.entries()) {
      writeBend(bend, knots, values, nextColumn());
      terms.push({ place, part: 'bends', penalty: (stiffness ?? 0) * (order + 1) ** 2 });
    }
  }

  const additiveOf = (weights: Float64Array): Additive => {
    const slopes = weights.slice(1, 1 + features.length);
    let intercept = slopes.reduce((total, slope, place) => total - slope * centres[place], weights[0]);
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

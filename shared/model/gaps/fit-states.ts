import { cellMeans, MIN_PATIENTS_PER_AVERAGE } from '../../core/cells.ts';
import type { Matrix } from '../../core/matrix.ts';
import { rankOrder } from '../../core/metrics.ts';
import { take } from '../../core/numbers.ts';
import { asUsual, type Encoding, effectOf, valueFeatures } from '../../prepare/preparation.ts';

const MAX_STEPS = 24;
/** A value that this share of the patients have is a state by itself. */
const MIN_SPIKE_SHARE = 0.015;
/** Sets a category's slots further apart than any level's effect can be. */
const SLOT_DISTANCE = 1000;

/** A number that sorts a field's values, and is the same only for equal ones. */
function sortKeys(encoding: Encoding, { values, width }: Matrix, patients: Int32Array): Float64Array {
  const features = valueFeatures(encoding);
  const first = effectOf(encoding) || features.length === 1 ? 0 : 1;
  const factors = features.map((_, place) => Math.max(1, (place + first) * SLOT_DISTANCE));
  const keys = new Float64Array(patients.length);
  features.forEach((feature, place) => {
    for (let at = 0; at < keys.length; at++) keys[at] += factors[place] * values[patients[at] * width + feature];
  });
  return keys;
}

/** Where each state ends among sorted keys. Ties stay together, and the tails, where risks change fastest, are finer. */
function cutsOf(sorted: Float64Array): number[] {
  const count = sorted.length;
  const stepAt = (place: number): number => Math.floor((MAX_STEPS * Math.acos(1 - (2 * place) / count)) / Math.PI);
  const spike = Math.max(MIN_PATIENTS_PER_AVERAGE, Math.ceil(MIN_SPIKE_SHARE * count));
  const cuts: number[] = [];
  let start = 0;
  for (let place = 1; place <= count - MIN_PATIENTS_PER_AVERAGE; place++) {
    if (sorted[place] === sorted[place - 1] || place - start < MIN_PATIENTS_PER_AVERAGE) continue;
    const isBySpike = sorted[place] === sorted[place + spike - 1] || sorted[place - 1] === sorted[place - spike];
    if (!isBySpike && stepAt(place) === stepAt(start)) continue;
    cuts.push(place);
    start = place;
  }
  return [...cuts, count];
}

/** Cuts patients in whom a field was measured into groups with about the same value, and averages each group. */
export function fitStates(
  encoding: Encoding,
  x: Matrix,
  patients: Int32Array,
): { cells: Int32Array[]; states: Matrix } {
  const keys = sortKeys(encoding, x, patients);
  const order = rankOrder(keys);
  const ordered = take(patients, order);
  const cuts = cutsOf(take(keys, order));
  const cells = cuts.map((end, cell) => ordered.subarray(cuts[cell - 1] ?? 0, end));
  const features = Int32Array.from(valueFeatures(encoding));
  const states = cellMeans(x, cells, features);
  const effect = effectOf(encoding)?.feature;
  states.values = states.values.map((value, at) => {
    const isSlot = encoding.kind === 'category' && features[at % features.length] !== effect;
    return isSlot ? Math.round(value) : asUsual(encoding, value);
  });
  return { cells, states };
}

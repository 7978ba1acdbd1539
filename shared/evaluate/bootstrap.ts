import { range } from '../core/numbers.ts';
import { createRandom, mix32, shuffle } from '../core/random.ts';
import { groupLimit } from './scored.ts';

/** Resamples of a cohort's patients. Figures measured on the same resamples are paired. */
export interface Resamples {
  count: number;
  /** What is drawn: a patient or, in a larger cohort, a random bundle of patients. */
  unitOfRow: Int32Array;
  /** For each unit, how often it counts: first in the cohort itself, which is once, and then in each resample. */
  draws: Uint8Array[];
}

/** One total, on the cohort itself and then on each resample. */
export type Sums = Float64Array;

/** One figure, on the cohort itself and on each resample. NaN marks where it is undefined. */
export interface Draws {
  value: number;
  resampled: Float64Array;
  /** What the accidents of training add to the variance of the resamples. */
  trainingVariance?: number;
}

const RESAMPLES = 1000;
/** Enough for a curve's band or a secondary figure. */
export const FEW_RESAMPLES = 200;
// Bundles vary as their patients do, and this many fix an interval's width to 3%. A resample then costs the same at any size.
const MAX_UNITS = 500;

/** Each draw is one step of a counter, mixed, since the generator would take most of a small cohort's time. */
function drawUnits(units: number, count: number, seed: number): Uint8Array[] {
  const stride = count + 1;
  const all = new Uint8Array(units * stride);
  let counter = seed | 0;
  for (let resample = 1; resample <= count; resample++) {
    for (let draw = 0; draw < units; draw++) {
      counter = (counter + 0x9e3779b9) | 0;
      const unit = Math.floor((mix32(counter) * units) / 2 ** 32);
      all[unit * stride + resample]++;
    }
  }
  return Array.from({ length: units }, (_, unit) => all.subarray(unit * stride, (unit + 1) * stride).fill(1, 0, 1));
}

/** Draws patients with replacement; all rows of a patient come along. */
export function resamplePatients(groups: Int32Array, seed: number, count = RESAMPLES): Resamples {
  const random = createRandom(seed, 'bootstrap');
  const patientOfGroup = new Int32Array(groupLimit(groups)).fill(-1);
  let patients = 0;
  for (let row = 0; row < groups.length; row++) {
    if (patientOfGroup[groups[row]] >= 0) continue;
    patientOfGroup[groups[row]] = patients;
    patients++;
  }
  const units = Math.min(patients, MAX_UNITS);
  const places = shuffle(range(patients), random);
  return {
    count,
    draws: drawUnits(units, count, random.seed()),
    unitOfRow: groups.map((group) => places[patientOfGroup[group]] % units),
  };
}

export function fewer(resamples: Resamples, most = FEW_RESAMPLES): Resamples {
  return { ...resamples, count: Math.min(most, resamples.count) };
}

/** The amounts of each cell's rows, added up. The rows are read once, however many resamples there are. */
export function sumByCell(resamples: Resamples, amounts: Float64Array, cells = 1, cellOfRow?: Int32Array): Sums[] {
  const { count, unitOfRow, draws } = resamples;
  const units = draws.length;
  const byUnit = new Float64Array(cells * units);
  for (let row = 0; row < amounts.length; row++) {
    byUnit[(cellOfRow ? cellOfRow[row] * units : 0) + unitOfRow[row]] += amounts[row];
  }
  return Array.from({ length: cells }, (_, cell) => {
    const sums = new Float64Array(count + 1);
    for (let unit = 0; unit < units; unit++) addDrawn(sums, draws[unit], byUnit[cell * units + unit]);
    return sums;
  });
}

function addDrawn(sums: Sums, drawn: Uint8Array, amount: number): void {
  if (amount === 0) return;
  for (let resample = 0; resample < sums.length; resample++) sums[resample] += amount * drawn[resample];
}

/** Figures that depend on the rows through some totals alone. */
export function measure(sums: Sums[], gauge: (totals: Float64Array) => ArrayLike<number>): Draws[] {
  const totals = new Float64Array(sums.length);
  const figuresOf = (resample: number): ArrayLike<number> => {
    for (let cell = 0; cell < sums.length; cell++) totals[cell] = sums[cell][resample];
    return gauge(totals);
  };
  const count = sums[0].length - 1;
  const figures = Array.from(figuresOf(0), (value) => ({ value, resampled: new Float64Array(count) }));
  for (let resample = 0; resample < count; resample++) {
    const values = figuresOf(resample + 1);
    for (let figure = 0; figure < figures.length; figure++) figures[figure].resampled[resample] = values[figure];
  }
  return figures;
}

/** A figure that moves by a row's `influence` for each further time that the row is drawn. */
export function measureByInfluence(value: number, influence: Float64Array, resamples: Resamples): Draws {
  const [moves] = measure(sumByCell(resamples, influence), (totals) => totals);
  return centredOn(value, moves);
}

/** The spread of an approximation, about the exact value. */
export function centredOn(value: number, approximate: Draws): Draws {
  return { value, resampled: approximate.resampled.map((drawn) => drawn - approximate.value + value) };
}

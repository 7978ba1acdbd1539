import { take } from './numbers.ts';

/** What learners, calibration, thresholds and metrics know of the outcome. */
export interface Target {
  /** 1 for the event. */
  outcome: Uint8Array;
  /** How many patients each row stands for: 2 acts as a repeated row, and 0 as no row. */
  weight: Float64Array;
}

/** What a fit learns from. A row may teach twice, of different times. */
export interface Lessons extends Target {
  rows: Int32Array;
  /** What to add to a row's log-odds, where its outcome is that of a time before the horizon. Default: nothing. */
  shifts?: Float32Array;
}

export function someLessons(lessons: Lessons, places: Int32Array): Lessons {
  const { rows, shifts } = lessons;
  return { ...targetRows(lessons, places), rows: take(rows, places), shifts: shifts && take(shifts, places) };
}

/** Every row once. */
export function unweighted(outcome: Uint8Array): Target {
  return { outcome, weight: new Float64Array(outcome.length).fill(1) };
}

export function targetRows({ outcome, weight }: Target, rows: ArrayLike<number>): Target {
  return { outcome: take(outcome, rows), weight: take(weight, rows) };
}

/** The weight of the non-events, and that of the events. */
export function classWeights({ outcome, weight }: Target): [others: number, events: number] {
  const totals: [number, number] = [0, 0];
  for (let row = 0; row < outcome.length; row++) totals[outcome[row]] += weight[row];
  return totals;
}

export function eventRate(target: Target): number {
  const [others, events] = classWeights(target);
  return events / (others + events);
}

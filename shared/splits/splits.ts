import type { Cohort } from '../core/cohort.ts';
import { InputError } from '../core/errors.ts';
import { clamp, nearestOf, range, sum, take, where } from '../core/numbers.ts';
import { createRandom } from '../core/random.ts';
import { assignFolds, splitFold } from './folds.ts';

interface Rows {
  train: Int32Array;
  test: Int32Array;
}

/** The rows that one model learns from, and those that test it. */
export type Split =
  /** The tests of one pass share out all rows. Later passes repeat the first on new folds. */
  | ({ kind: 'test'; pass: number } & Rows)
  /** The patients from the day `from` on, against the earlier ones. */
  | ({ kind: 'temporal'; from: number } & Rows)
  | { kind: 'served'; train: Int32Array };

export interface SplitSettings {
  folds: number;
  repeats?: number;
  seed: number;
}

const MAX_PASSES = 3;
// Repeating steadies the figures of a small table, and up to this many cells in all it is cheap.
const CELLS_TO_REPEAT = 24_000;
const LATEST_SHARE = 0.2;
const MIN_OF_EACH_CLASS = 5;

function foldTests({ outcome }: Cohort, units: Int32Array, { folds, seed }: SplitSettings, pass: number): Rows[] {
  const random = pass === 0 ? createRandom(seed, 'outer folds') : createRandom(seed, 'outer folds', pass);
  const foldOfRow = assignFolds(outcome, units, folds, random);
  return Array.from(range(folds), (fold) => splitFold(foldOfRow, fold)).filter(({ test }) => test.length > 0);
}

/** Takes from training the other rows of tested patients, and refuses a rest that is too little to learn from. */
function keptApart({ outcome, groups }: Cohort, { train, test }: Rows, refusal: (lack: string) => string): Rows {
  const tested = new Set(take(groups, test));
  const kept = train.filter((row) => !tested.has(groups[row]));
  const events = sum(take(outcome, kept));
  if (Math.min(events, kept.length - events) >= MIN_OF_EACH_CLASS) return { train: kept, test };
  const side = 2 * events <= kept.length ? 'with' : 'without';
  throw new InputError(refusal(`fewer than ${MIN_OF_EACH_CLASS} patients ${side} the event`));
}

function bySite(cohort: Cohort, siteOfRow: Int32Array, settings: SplitSettings): Split[] {
  const refusal = (lack: string): string =>
    `With one site held out, the others have ${lack} to learn from. Add sites, or train without --site and leave that column out with --ignore.`;
  return foldTests(cohort, siteOfRow, settings, 0).map((rows) => ({
    kind: 'test',
    pass: 0,
    ...keptApart(cohort, rows, refusal),
  }));
}

function byPatient(cohort: Cohort, settings: SplitSettings, pass: number): Split[] {
  return foldTests(cohort, cohort.groups, settings, pass).map((rows) => ({ kind: 'test', pass, ...rows }));
}

/** A day is never split, so the test starts on the day that leaves it nearest to a fifth. Undated rows take no part. */
export function latestFifth(dates: Float64Array): { from: number; rows: Int32Array } {
  const sorted = dates.filter((date) => !Number.isNaN(date)).sort();
  const starts = where(sorted.length, (place) => place > 0 && sorted[place] > sorted[place - 1]);
  const from = sorted[nearestOf(starts, (1 - LATEST_SHARE) * sorted.length)];
  return { from, rows: where(dates.length, (row) => dates[row] >= from) };
}

function byDate(cohort: Cohort, dates: Float64Array): Split {
  const { from, rows: test } = latestFifth(dates);
  const rows = { train: where(dates.length, (row) => dates[row] < from), test };
  const refusal = (lack: string): string =>
    `Before the latest fifth of the dates, there are ${lack} to learn from. Add earlier patients, or train without --date.`;
  return { kind: 'temporal', from, ...keptApart(cohort, rows, refusal) };
}

function passesFor({ outcome, fields, sites }: Cohort, { repeats }: SplitSettings): number {
  // Sites fall into folds in much the same way every time.
  if (sites) return 1;
  return repeats ?? clamp(Math.floor(CELLS_TO_REPEAT / (outcome.length * fields.length)), 1, MAX_PASSES);
}

/** Every model that a run trains. A split's place in the list seeds its steps, so an option only adds to the end. */
export function splitsOf(cohort: Cohort, settings: SplitSettings): Split[] {
  const { sites, dates, outcome } = cohort;
  const laterPasses = [...range(passesFor(cohort, settings))].slice(1);
  return [
    ...(sites ? bySite(cohort, sites.ofRow, settings) : byPatient(cohort, settings, 0)),
    { kind: 'served', train: range(outcome.length) },
    ...laterPasses.flatMap((pass) => byPatient(cohort, settings, pass)),
    ...(dates ? [byDate(cohort, dates)] : []),
  ];
}

export function isFirstPass(split: { kind: Split['kind']; pass?: number }): boolean {
  return split.kind === 'test' && split.pass === 0;
}

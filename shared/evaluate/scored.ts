import { range, take } from '../core/numbers.ts';
import { type Target, targetRows } from '../core/target.ts';
import { MIN_PATIENTS } from './disclosure.ts';

/** A model's answers beside the truth. Each array has one entry per row, or per row and pass. */
export interface Scored extends Target {
  groups: Int32Array;
  risk: Float64Array;
  flagged: Uint8Array;
  /** What the AUC and the ROC curve rank patients by, where that is not the risk. */
  score?: Float64Array;
  /** Where the answers come from cross-validation. */
  training?: Training;
}

export interface Training {
  /** The passes follow each other in the arrays, and share each row's weight. */
  passes: number;
  /** Which of all the passes' models gave each entry. */
  models: Int32Array;
  /** How much of the variation in the models' scores is an accident of their training rows, from 0 to 1. */
  noiseShare: number;
  /** Whether the folds are whole sites. */
  isBySite: boolean;
}

type Outcomes = Pick<Scored, 'outcome' | 'weight' | 'groups'>;

export function passesOf({ training }: Scored): number {
  return training?.passes ?? 1;
}

export function rowCount(scored: Scored): number {
  return scored.risk.length / passesOf(scored);
}

/** The rows' entries in every pass. */
export function scoredRows(scored: Scored, rows: ArrayLike<number>): Scored {
  const { groups, risk, flagged, score, training } = scored;
  const stride = rowCount(scored);
  const entries = new Int32Array(rows.length * passesOf(scored));
  for (let entry = 0; entry < entries.length; entry++) {
    entries[entry] = rows[entry % rows.length] + stride * Math.floor(entry / rows.length);
  }
  return {
    ...targetRows(scored, entries),
    groups: take(groups, entries),
    risk: take(risk, entries),
    flagged: take(flagged, entries),
    score: score && take(score, entries),
    training: training && { ...training, models: take(training.models, entries) },
  };
}

/** One value per row, laid out as the entries of `scored`. */
export function inEveryPass(scored: Scored, values: Float64Array): Float64Array {
  const entries = new Float64Array(scored.risk.length);
  for (let pass = 0; pass < passesOf(scored); pass++) entries.set(values, pass * values.length);
  return entries;
}

/** The same rows under weights that were estimated for them alone. */
export function reweighted(scored: Scored, { weight }: Target): Scored {
  const passes = passesOf(scored);
  return { ...scored, weight: inEveryPass(scored, weight).map((whole) => whole / passes) };
}

export function flagsAt(risk: Float64Array, threshold: number): Uint8Array {
  const flagged = new Uint8Array(risk.length);
  for (let row = 0; row < risk.length; row++) flagged[row] = Number(risk[row] >= threshold);
  return flagged;
}

/** Groups are numbered from 0 up, but some rows may lack some of the numbers. */
export function groupLimit(groups: Int32Array): number {
  let highest = -1;
  for (let row = 0; row < groups.length; row++) highest = Math.max(highest, groups[row]);
  return highest + 1;
}

export function countPatients(groups: Int32Array, counts: (row: number) => boolean = () => true): number {
  const seen = new Uint8Array(groupLimit(groups));
  let patients = 0;
  for (let row = 0; row < groups.length; row++) {
    if (seen[groups[row]] || !counts(row)) continue;
    seen[groups[row]] = 1;
    patients++;
  }
  return patients;
}

/** The patients who are known to have had the event (1), or known not to (0). */
export function patientsWith({ outcome, weight, groups }: Outcomes, value: number): number {
  return countPatients(groups, (row) => outcome[row] === value && weight[row] > 0);
}

export function hasEnoughOfEach(scored: Outcomes): boolean {
  return [0, 1].every((value) => patientsWith(scored, value) >= MIN_PATIENTS);
}

/** The rows with an event that was seen, whatever their weights. */
export function eventCount(scored: Scored): number {
  let events = 0;
  for (let row = 0, rows = rowCount(scored); row < rows; row++) events += scored.outcome[row];
  return events;
}

/** The rows that have each value from 0 to `parts` - 1. */
export function rowsByPart(partOfRow: ArrayLike<number>, parts: number): Int32Array[] {
  const sizes = new Int32Array(parts);
  for (let row = 0; row < partOfRow.length; row++) sizes[partOfRow[row]]++;
  const rows = Array.from(sizes, (size) => new Int32Array(size));
  for (let row = partOfRow.length - 1; row >= 0; row--) {
    const part = partOfRow[row];
    sizes[part]--;
    rows[part][sizes[part]] = row;
  }
  return rows;
}

/** At most `most` rows, at even steps. */
export function evenRows(rows: number, most: number): Int32Array {
  const count = Math.min(rows, most);
  return range(count).map((step) => Math.floor(((step + 0.5) * rows) / count));
}

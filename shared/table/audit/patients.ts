import { range } from '../../core/numbers.ts';
import { isDateName, isLabelName, isNumberName, isPatientName, isRecordName, isTraitName } from '../columns/names.ts';
import type { RawColumn } from '../columns/raw-column.ts';
import { type Evidence, type Jury, STEADY, weigh } from './evidence.ts';
import { type Groups, joinGroups, ungrouped } from './groups.ts';
import { createKeyReader, type KeyReader, type Labels, labelsOf, meanSize } from './labels.ts';
import { orderOf, pairsOf, sampleOf } from './likeness.ts';
import { arePeople, type Standing } from './people.ts';
import { findRuns } from './runs.ts';
import { isHeaped, isTooLong, shapeOf } from './shape.ts';

/** A column that may say whose row each is. */
export interface Candidate {
  column: RawColumn;
  standing: Standing;
}

/** Which rows are one patient's. */
export interface Patients {
  groups: Groups;
  /** The column that identifies them, where one repeats or the user named it. */
  column?: RawColumn;
  /** Every column that turned out to name patients or their visits. */
  identifiers: RawColumn[];
  /** Where no column identifies them: those in which their rows are alike. */
  alikeIn: RawColumn[];
}

/** A way to read a candidate. An identifier may be written only on a patient's first row, as merged cells are saved. */
interface Reading extends Candidate {
  keyOf: KeyReader;
  isFilledDown: boolean;
}

interface Finding extends Reading {
  evidence: Evidence;
  isHandedOut: boolean;
}

const MIN_GROUPS = 5;
/** A sample that repeats this well says enough of the whole table. */
const MIN_MEAN_SIZE_OF_SAMPLE = 10;
const MAX_MEAN_SIZE_OF_UNIQUE = 1.1;
const MIN_NUMBERS_FOR_SURE_SHAPE = 150;
const MIN_SHARE_BLANK_BELOW = 0.1;

function looksHandedOut({ column, numbers }: Labels): boolean {
  if (numbers.length === 0 || [isPatientName, isRecordName, isLabelName].some((test) => test(column.name))) return true;
  const shape = shapeOf(numbers);
  if (!shape) return false;
  return isTooLong(shape) || shape.isRising || (shape.isFlat && (shape.startsRound || shape.digits >= 4));
}

function filledDown({ codes }: RawColumn, keyOf: KeyReader): KeyReader {
  const keys = new Float64Array(codes.length);
  for (let row = 0; row < keys.length; row++) keys[row] = Number.isNaN(keyOf(row)) ? keys[row - 1] : keyOf(row);
  return (row) => keys[row];
}

function readingsOf(candidate: Candidate, sample: Int32Array): Reading[] {
  const { column, standing } = candidate;
  if (isTraitName(column.name) || isDateName(column.name)) return [];
  const keyOf = createKeyReader(column);
  const labels = labelsOf(column, sample, keyOf);
  const isHandedOut = looksHandedOut(labels);
  const shape = shapeOf(labels.numbers);
  const isMeasured = !isHandedOut && (!shape || isHeaped(labels, shape));
  if (labels.counts.length < MIN_GROUPS || isMeasured) return [];
  const asWritten = { column, standing, keyOf, isFilledDown: false };
  const hasBlanks = labels.rows.length <= (1 - MIN_SHARE_BLANK_BELOW) * sample.length;
  if (!isHandedOut || !hasBlanks || meanSize(labels) > MAX_MEAN_SIZE_OF_UNIQUE) return [asWritten];
  return [asWritten, { column, standing: 'open', keyOf: filledDown(column, keyOf), isFilledDown: true }];
}

function examine(reading: Reading, rows: Int32Array, sample: Int32Array, jury: Jury): Finding | undefined {
  const { column, standing, keyOf, isFilledDown } = reading;
  const sampled = labelsOf(column, sample, keyOf);
  const isEnough = sample.length === rows.length || meanSize(sampled) >= MIN_MEAN_SIZE_OF_SAMPLE;
  const labels = isEnough ? sampled : labelsOf(column, rows, keyOf);
  const groups = labels.counts.length;
  if (groups < MIN_GROUPS || groups === labels.rows.length) return undefined;
  const size = meanSize(labels) * (isEnough ? rows.length / sample.length : 1);
  const evidence = weigh(pairsOf(labels.rows, labels, isFilledDown ? range(groups) : orderOf(labels)), jury, column);
  const isHandedOut = isFilledDown || looksHandedOut(labels);
  // A name does not say whether a blank means "as above" or "not known".
  const name = isFilledDown ? '' : column.name;
  const grouping = { name, standing, groups, size, isText: labels.numbers.length === 0 && !isFilledDown };
  if (!(isHandedOut && evidence.areCopies) && !arePeople(grouping, evidence)) return undefined;
  // Strangers share a measurement too, so the rows of one value are never all alike.
  const isIdentifier = isHandedOut || evidence.alike.some(({ value }) => value >= STEADY);
  return isIdentifier ? { ...reading, evidence, isHandedOut } : undefined;
}

function byPromise(first: Finding, second: Finding): number {
  const [a, b] = [first, second].map(({ isHandedOut, evidence, column: { name } }) =>
    [isPatientName(name), isLabelName(name) || isNumberName(name), isHandedOut, evidence.total].map(Number),
  );
  return b.map((value, at) => value - a[at]).find(Boolean) ?? 0;
}

function findAmong(readings: Reading[], rows: Int32Array, jury: Jury): Finding[] {
  const sample = sampleOf(rows);
  return readings.flatMap((reading) => examine(reading, rows, sample, jury) ?? []).sort(byPromise);
}

/**
 * The likeliest column is taken first, and the rest are judged again on one row of each of its groups: a patient's
 * number still links admissions then, and a patient's weight links nobody.
 */
function groupByFindings(findings: Finding[], rows: Int32Array, jury: Jury): Patients {
  const patients: Patients = { groups: ungrouped(rows.length), identifiers: [], alikeIn: [] };
  let [best, ...others] = findings;
  while (best) {
    patients.groups = joinGroups(patients.groups, labelsOf(best.column, rows, best.keyOf));
    patients.column = best.column;
    patients.identifiers.push(best.column);
    [best, ...others] = findAmong(others, patients.groups.firsts, jury);
  }
  return patients;
}

/** Whether a column is a second identifier, of the patient or of the visit. */
function isAlias({ column, keyOf, isHandedOut }: Finding, { firsts }: Groups): boolean {
  const labels = labelsOf(column, firsts, keyOf);
  const isShapeSure = labels.numbers.length === 0 || labels.numbers.length >= MIN_NUMBERS_FOR_SURE_SHAPE;
  return isHandedOut && isShapeSure && meanSize(labels) <= MAX_MEAN_SIZE_OF_UNIQUE;
}

/** Finds repeated patients by the likeness of their rows, unless the user has `named` their identifier. */
export function findPatients(candidates: Candidate[], count: number, jury: Jury, named?: RawColumn): Patients {
  const rows = range(count);
  const sample = sampleOf(rows);
  const findings = findAmong(
    candidates.flatMap((candidate) => readingsOf(candidate, sample)),
    rows,
    jury,
  );
  const patients: Patients = named
    ? { groups: joinGroups(ungrouped(count), labelsOf(named, rows)), column: named, identifiers: [], alikeIn: [] }
    : groupByFindings(findings, rows, jury);
  const witnesses = jury.witnesses.filter(({ column }) => !findings.some((finding) => finding.column === column));
  const runs = named ? undefined : findRuns(patients.groups.firsts, { ...jury, witnesses });
  if (runs) {
    patients.groups = joinGroups(patients.groups, runs);
    patients.alikeIn = runs.alikeIn;
  }
  const aliases = findings.filter((finding) => isAlias(finding, patients.groups));
  return { ...patients, identifiers: [...patients.identifiers, ...aliases.map(({ column }) => column)] };
}

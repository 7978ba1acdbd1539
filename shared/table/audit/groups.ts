import { range } from '../../core/numbers.ts';
import type { Notice } from '../../results/summary.ts';
import { counted, onLines, percent, quoted } from '../../text/messages.ts';
import { tally } from '../hashing.ts';
import type { Copies } from './copies.ts';
import type { Patients } from './patients.ts';
import type { View } from './sample.ts';

/** Numbers the sets of rows that a patient or a copy links, in order of first appearance. */
export function joinGroups(rows: number, patients?: Patients, copies?: Copies): Int32Array {
  const parents = range(rows);
  if (!patients && !copies) return parents;
  const rootOf = (start: number): number => {
    let row = start;
    while (parents[row] !== row) {
      parents[row] = parents[parents[row]];
      row = parents[row];
    }
    return row;
  };
  const link = (row: number, other: number): void => {
    const root = rootOf(other);
    parents[rootOf(row)] = root;
  };
  for (let row = 0; row < rows; row++) {
    if (patients) link(row, patients.firsts[patients.ids[row]]);
    if (copies) link(row, copies.originals[row]);
  }
  return tally(range(rows).map(rootOf)).ids;
}

/** How many groups have a row without the event, and how many have one with it. */
export function groupsByOutcome(groups: Int32Array, { rows, outcome }: View): [without: number, withEvent: number] {
  const seen = [new Uint8Array(groups.length), new Uint8Array(groups.length)];
  const counts: [number, number] = [0, 0];
  for (let at = 0; at < rows.length; at++) {
    const group = groups[rows[at]];
    counts[outcome[at]] += 1 - seen[outcome[at]][group];
    seen[outcome[at]][group] = 1;
  }
  return counts;
}

export function groupNotices(lines: Int32Array, patients?: Patients, copies?: Copies): Notice[] {
  const notices: Notice[] = [];
  if (copies) {
    const copied = lines.filter((_, row) => copies.originals[row] !== row);
    notices.push({
      code: 'duplicate-rows',
      message: `${counted(copies.count, 'row')} (${percent(copies.count / lines.length)}) ${copies.count === 1 ? 'is a copy of an earlier row' : 'are copies of earlier rows'} in every predictor, beyond what chance gives (${onLines(copied)}). A row and its copies are kept together, so that no model is tested on a row that it trained on. Remove them if they are not separate patients.`,
    });
  }
  if (patients && patients.counts.length < lines.length) {
    notices.push({
      code: 'repeated-patients',
      message: `${quoted([patients.column.name])} repeats: ${counted(lines.length, 'row')} come from ${counted(patients.counts.length, 'patient')}. Each patient's rows are kept together, in the folds and in the intervals. If another column identifies the patient, name it with --group.`,
      columns: [patients.column.name],
    });
  }
  return notices;
}

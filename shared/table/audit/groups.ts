import { range } from '../../core/numbers.ts';
import type { Notice } from '../../results/summary.ts';
import { counted, onLines, percent, quoted, typed } from '../../text/messages.ts';
import { type Tally, tally } from '../hashing.ts';
import type { Copies } from './copies.ts';
import type { Patients } from './patients.ts';
import type { View } from './sample.ts';

/** Each row's group, numbered in order of first appearance, and each group's first row. */
export type Groups = Pick<Tally, 'ids' | 'firsts'>;

export function ungrouped(rows: number): Groups {
  return { ids: range(rows), firsts: range(rows) };
}

/** Merges the groups that another grouping, of some of the rows, links. */
export function joinGroups(groups: Groups, other: Groups & { rows: Int32Array }): Groups {
  const parents = range(groups.firsts.length);
  const rootOf = (start: number): number => {
    let group = start;
    while (parents[group] !== group) {
      parents[group] = parents[parents[group]];
      group = parents[group];
    }
    return group;
  };
  const { rows, ids, firsts } = other;
  for (let at = 0; at < rows.length; at++) {
    const root = rootOf(groups.ids[rows[firsts[ids[at]]]]);
    parents[rootOf(groups.ids[rows[at]])] = root;
  }
  return tally(groups.ids.map(rootOf));
}

/** Each row's group, where copies go with their originals. */
export function withCopies(groups: Groups, copies?: Copies): Int32Array {
  if (!copies) return groups.ids;
  const rows = range(groups.ids.length);
  return joinGroups(groups, { rows, ids: copies.originals, firsts: rows }).ids;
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

export function copyNotices(lines: Int32Array, copies?: Copies): Notice[] {
  if (!copies) return [];
  const copied = lines.filter((_, row) => copies.originals[row] !== row);
  const are = copies.count === 1 ? 'is a copy of an earlier row' : 'are copies of earlier rows';
  const message = `${counted(copies.count, 'row')} (${percent(copies.count / lines.length)}) ${are} in every predictor, beyond what chance gives (${onLines(copied)}). A row and its copies are kept together, so that no model is tested on a row that it trained on. Remove them if they are not separate patients.`;
  return [{ code: 'duplicate-rows', message }];
}

export function patientNotices({ groups, column, alikeIn }: Patients): Notice[] {
  if (groups.firsts.length === groups.ids.length) return [];
  const [rows, patients] = [counted(groups.ids.length, 'row'), counted(groups.firsts.length, 'patient')];
  const kept = "Each patient's rows are kept together, in the folds and in the intervals.";
  if (column) {
    const message = `${quoted([column.name])} repeats: ${rows} come from ${patients}. ${kept} If another column identifies the patient, name it with --group; if this one is a predictor, use --keep ${typed(column.name)}.`;
    return [{ code: 'repeated-patients', message, columns: [column.name] }];
  }
  const names = alikeIn.map(({ name }) => name);
  const message = `Rows are as alike in ${quoted(names, 5)} as one patient's are, so ${rows} were taken to come from ${patients}. ${kept} To be exact, add the patients' identifier to the table.`;
  return [{ code: 'repeated-patients', message, columns: names }];
}

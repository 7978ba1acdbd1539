import { where } from '../core/numbers.ts';
import { type Random, shuffle } from '../core/random.ts';

/** Each row's fold. Rows of one group stay together, and events and non-events are each spread evenly. */
export function assignFolds(outcome: Uint8Array, groups: Int32Array, count: number, random: Random): Uint8Array {
  const groupCount = groups.reduce((highest, group) => Math.max(highest, group), -1) + 1;
  const sizes = [new Int32Array(groupCount), new Int32Array(groupCount)];
  for (let row = 0; row < outcome.length; row++) sizes[outcome[row]][groups[row]]++;
  const [others, events] = sizes;
  const order = shuffle(
    where(groupCount, (group) => others[group] + events[group] > 0),
    random,
  );
  // Large groups go first, so that the small ones can even the folds out.
  if (order.length < outcome.length) order.sort((a, b) => events[b] - events[a] || others[b] - others[a]);

  const [foldOthers, foldEvents] = [new Int32Array(count), new Int32Array(count)];
  const foldOfGroup = new Uint8Array(groupCount);
  for (const group of order) {
    const load = events[group] > 0 ? foldEvents : foldOthers;
    let emptiest = 0;
    for (let fold = 1; fold < count; fold++) if (load[fold] < load[emptiest]) emptiest = fold;
    foldOfGroup[group] = emptiest;
    foldEvents[emptiest] += events[group];
    foldOthers[emptiest] += others[group];
  }
  return outcome.map((_, row) => foldOfGroup[groups[row]]);
}

/** The rows outside and inside one fold. */
export function splitFold(folds: Uint8Array, fold: number): { train: Int32Array; test: Int32Array } {
  return {
    train: where(folds.length, (row) => folds[row] !== fold),
    test: where(folds.length, (row) => folds[row] === fold),
  };
}

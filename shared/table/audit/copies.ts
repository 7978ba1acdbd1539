import { sum } from '../../core/numbers.ts';
import { HASH_RANGE, hashNumber, type Tally, tally } from '../hashing.ts';

/** Rows that are alike in every predictor, beyond chance. */
export interface Copies {
  /** For each row, the first row that it is a copy of, or itself. */
  originals: Int32Array;
  count: number;
}

/** A pattern that chance gives fewer twins than this is evidence, one way or the other. */
const RARE = 0.05;
/** Columns depend on each other in more ways than the estimate knows, so chance gets this much room. */
const MARGIN = 4;
const SIGNIFICANCE = 0.01;

function addHashes(first: number, second: number): number {
  const total = first + second;
  return total >= HASH_RANGE ? total - HASH_RANGE : total;
}

/** A row's hash is the sum of its cells', so one column can be taken out again. */
export function hashRows(columns: Float64Array[]): Float64Array {
  const hashes = new Float64Array(columns[0].length);
  for (const [index, column] of columns.entries()) {
    for (let row = 0; row < column.length; row++) hashes[row] = addHashes(hashes[row], hashNumber(column[row], index));
  }
  return hashes;
}

/** How many other patients would share each pattern by chance, and how many near twins would come with each twin. */
interface Chance {
  twins: Float64Array;
  nearPerTwin: Float64Array;
}

function chanceIfIndependent(columns: Float64Array[], { firsts }: Tally): Chance {
  const rows = columns[0].length;
  const twins = new Float64Array(firsts.length).fill(rows);
  const nearPerTwin = new Float64Array(firsts.length);
  for (const column of columns) {
    const { ids, counts } = tally(column);
    for (let pattern = 0; pattern < firsts.length; pattern++) {
      const share = counts[ids[firsts[pattern]]] / rows;
      twins[pattern] *= share;
      nearPerTwin[pattern] += 1 / share - 1;
    }
  }
  return { twins, nearPerTwin };
}

/** Counts the patterns that differ from each in one column: where twins come by chance, near twins abound. */
function twinsByChance(columns: Float64Array[], hashes: Float64Array, { firsts }: Tally, chance: Chance): Float64Array {
  const nearTwins = new Float64Array(firsts.length);
  const without = new Float64Array(firsts.length);
  for (const [index, column] of columns.entries()) {
    for (let pattern = 0; pattern < firsts.length; pattern++) {
      const row = firsts[pattern];
      without[pattern] = addHashes(hashes[row], HASH_RANGE - hashNumber(column[row], index));
    }
    const near = tally(without);
    for (let pattern = 0; pattern < firsts.length; pattern++) nearTwins[pattern] += near.counts[near.ids[pattern]] - 1;
  }
  return chance.twins.map((twins, pattern) => Math.max(twins, nearTwins[pattern] / chance.nearPerTwin[pattern] || 0));
}

/** Chernoff's bound on a Poisson count being this high. */
function poissonTail(count: number, expected: number): number {
  return count <= expected ? 1 : Math.exp(count - expected + count * Math.log(expected / count));
}

/** A few copies show among the rarest patterns, and wholesale copying among the merely rare. */
function repeatBeyondChance(counts: Int32Array, twins: Float64Array): boolean {
  return [RARE / 1e4, RARE / 100, RARE].some((bound) => {
    let [repeated, expected] = [0, 0];
    for (let pattern = 0; pattern < counts.length; pattern++) {
      if (twins[pattern] >= bound) continue;
      expected += twins[pattern] / 2;
      if (counts[pattern] > 1) repeated++;
    }
    return poissonTail(repeated, MARGIN * expected) < SIGNIFICANCE;
  });
}

export function findCopies(columns: Float64Array[]): Copies | undefined {
  const hashes = hashRows(columns);
  const patterns = tally(hashes);
  const { ids, counts, firsts } = patterns;
  if (counts.length === ids.length) return undefined;
  const independent = chanceIfIndependent(columns, patterns);
  if (!repeatBeyondChance(counts, independent.twins)) return undefined;
  const chance = twinsByChance(columns, hashes, patterns, independent);
  if (!repeatBeyondChance(counts, chance)) return undefined;
  // A twin is taken for a copy where copying, at its rate among rare patterns, is about as likely a cause as chance.
  const rare = counts.filter((_, pattern) => chance[pattern] < RARE);
  const copyRate = sum(rare) / rare.length - 1;
  const originals = ids.map((pattern, row) => (chance[pattern] < 2 * copyRate ? firsts[pattern] : row));
  const count = originals.reduce((total, original, row) => total + Number(original !== row), 0);
  return count > 0 ? { originals, count } : undefined;
}

import { sum } from '../../core/numbers.ts';
import { HASH_RANGE, hashPair, type Tally, tally } from '../hashing.ts';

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
    const { ids } = tally(column);
    for (let row = 0; row < ids.length; row++) hashes[row] = addHashes(hashes[row], hashPair(index, ids[row]));
  }
  return hashes;
}

/**
 * For each pattern, how many other patients would share it by chance. One estimate takes the columns as independent.
 * The other counts the patterns that differ from it in one column: where twins come by chance, near twins abound.
 */
function twinsByChance(columns: Float64Array[], hashes: Float64Array, { firsts }: Tally): Float64Array {
  const rows = hashes.length;
  const independent = new Float64Array(firsts.length).fill(rows);
  const [nearTwins, nearPerTwin, without] = [0, 1, 2].map(() => new Float64Array(firsts.length));
  for (const [index, column] of columns.entries()) {
    const { ids, counts } = tally(column);
    for (let pattern = 0; pattern < firsts.length; pattern++) {
      const id = ids[firsts[pattern]];
      independent[pattern] *= counts[id] / rows;
      nearPerTwin[pattern] += rows / counts[id] - 1;
      without[pattern] = addHashes(hashes[firsts[pattern]], HASH_RANGE - hashPair(index, id));
    }
    const near = tally(without);
    for (let pattern = 0; pattern < firsts.length; pattern++) nearTwins[pattern] += near.counts[near.ids[pattern]] - 1;
  }
  return independent.map((twins, pattern) => Math.max(twins, nearTwins[pattern] / nearPerTwin[pattern] || 0));
}

/** Chernoff's bound on a Poisson count being this high. */
function poissonTail(count: number, expected: number): number {
  return count <= expected ? 1 : Math.exp(count - expected + count * Math.log(expected / count));
}

export function findCopies(columns: Float64Array[]): Copies | undefined {
  const hashes = hashRows(columns);
  const patterns = tally(hashes);
  const { ids, counts, firsts } = patterns;
  if (counts.length === ids.length) return undefined;
  const chance = twinsByChance(columns, hashes, patterns);
  // A few copies show among the rarest patterns, and wholesale copying among the merely rare.
  const beyondChance = [RARE / 1e4, RARE / 100, RARE].some((bound) => {
    let [repeated, expected] = [0, 0];
    for (let pattern = 0; pattern < counts.length; pattern++) {
      if (chance[pattern] >= bound) continue;
      expected += chance[pattern] / 2;
      if (counts[pattern] > 1) repeated++;
    }
    return poissonTail(repeated, MARGIN * expected) < SIGNIFICANCE;
  });
  if (!beyondChance) return undefined;
  // A twin is taken for a copy where copying, at its rate among rare patterns, is about as likely a cause as chance.
  const rare = counts.filter((_, pattern) => chance[pattern] < RARE);
  const copyRate = sum(rare) / rare.length - 1;
  const originals = ids.map((pattern, row) => (chance[pattern] < 2 * copyRate ? firsts[pattern] : row));
  const count = originals.reduce((total, original, row) => total + Number(original !== row), 0);
  return count > 0 ? { originals, count } : undefined;
}

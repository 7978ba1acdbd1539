import type { Trees } from './trees.ts';

/** Trees padded to one depth, so that a node's children follow from its number and no step asks for a leaf. */
export interface FullTrees {
  depth: number;
  /** Tree after tree, `2 ** depth` entries each. The root is entry 1, and entry `n` has `2n` and `2n + 1` below it. */
  slots: Int32Array;
  cuts: Float32Array;
  leaves: Float32Array;
}

/** Deeper trees are seldom balanced, and padding them would cost more than it saves. */
const MAX_DEPTH = 7;
export const TREES_AT_ONCE = 4;

function depthBelow(trees: Trees, node: number, most: number): number {
  if (trees.features[node] < 0) return 0;
  if (most === 0) return Number.POSITIVE_INFINITY;
  const left = trees.children[node];
  return 1 + Math.max(depthBelow(trees, left, most - 1), depthBelow(trees, left + 1, most - 1));
}

/** `null` where a tree is too deep. Padding compares slot 0, which never goes right, and ends in leaves of 0. */
export function padTrees(trees: Trees): FullTrees | null {
  const { roots, features, values, children } = trees;
  let depth = 2;
  for (let tree = 0; tree < roots.length && depth <= MAX_DEPTH; tree++) {
    depth = Math.max(depth, depthBelow(trees, roots[tree], MAX_DEPTH));
  }
  if (depth > MAX_DEPTH) return null;
  const size = 1 << depth;
  const length = Math.ceil(roots.length / TREES_AT_ONCE) * TREES_AT_ONCE * size;
  const [slots, cuts, leaves] = [new Int32Array(length), new Float32Array(length), new Float32Array(length)];
  function place(start: number, node: number, entry: number, below: number): void {
    if (features[node] < 0) {
      leaves[start + (entry << below) - size] = values[node];
      return;
    }
    slots[start + entry] = features[node] + 1;
    cuts[start + entry] = values[node];
    place(start, children[node], 2 * entry, below - 1);
    place(start, children[node] + 1, 2 * entry + 1, below - 1);
  }
  for (let tree = 0; tree < roots.length; tree++) place(tree * size, roots[tree], 1, depth);
  return { depth, slots, cuts, leaves };
}

function sumOfShallow({ slots, cuts, leaves }: FullTrees, row: Float32Array): number {
  let total = 0;
  for (let start = 0; start < leaves.length; start += 4) {
    const side = +(row[slots[start + 1]] > cuts[start + 1]);
    const entry = start + 2 + side;
    total += leaves[start + 2 * side + +(row[slots[entry]] > cuts[entry])];
  }
  return total;
}

/** Four trees descend side by side, so that none waits for its own last step. */
function sumOfDeeper({ depth, slots, cuts, leaves }: FullTrees, row: Float32Array): number {
  const size = 1 << depth;
  let total = 0;
  for (let first = 0; first < leaves.length; first += TREES_AT_ONCE * size) {
    const second = first + size;
    const third = second + size;
    const fourth = third + size;
    let a = 1;
    let b = 1;
    let c = 1;
    let d = 1;
    while (a < size) {
      a = (2 * a + +(row[slots[(first + a) | 0]] > cuts[(first + a) | 0])) | 0;
      b = (2 * b + +(row[slots[(second + b) | 0]] > cuts[(second + b) | 0])) | 0;
      c = (2 * c + +(row[slots[(third + c) | 0]] > cuts[(third + c) | 0])) | 0;
      d = (2 * d + +(row[slots[(fourth + d) | 0]] > cuts[(fourth + d) | 0])) | 0;
    }
    total += leaves[first + a - size];
    total += leaves[second + b - size];
    total += leaves[third + c - size];
    total += leaves[fourth + d - size];
  }
  return total;
}

export function sumOfFull(full: FullTrees, row: Float32Array): number {
  return full.depth === 2 ? sumOfShallow(full, row) : sumOfDeeper(full, row);
}

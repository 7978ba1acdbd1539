import { view } from '../../kernels/kernels.ts';
import type { Trees } from '../scoring/trees.ts';

const WORDS_PER_NODE = 4;

/** Copies the tree that a kernel has just grown. */
export function copyTree(address: number, nodeCount: number): Int32Array {
  return view(Int32Array, address, nodeCount * WORDS_PER_NODE).slice();
}

/** Adds a copied tree's splits to the count of each feature. */
export function countSplits(copy: Int32Array, uses: Int32Array): void {
  for (let word = 0; word < copy.length; word += WORDS_PER_NODE) if (copy[word] >= 0) uses[copy[word]]++;
}

/** Joins copied trees into the stored form. `featureAt` gives the feature at each place in the binned table. */
export function joinTrees(copies: Int32Array[], featureAt: Int32Array, base: number | null): Trees {
  const total = copies.reduce((words, copy) => words + copy.length, 0) / WORDS_PER_NODE;
  const afterLeaf = Int32Array.from([-1, ...featureAt]);
  const roots = new Int32Array(copies.length);
  const [features, valueBits, children] = [new Int32Array(total), new Int32Array(total), new Int32Array(total)];
  for (let tree = 0, node = 0; tree < copies.length; tree++) {
    const [copy, root] = [copies[tree], node];
    roots[tree] = root;
    for (let word = 0; word < copy.length; word += WORDS_PER_NODE, node++) {
      // Half of the nodes are leaves, so a branch here would be guessed wrongly half of the time.
      features[node] = afterLeaf[copy[word] + 1];
      valueBits[node] = copy[word + 1];
      children[node] = root + copy[word + 2];
    }
  }
  return { kind: 'trees', roots, features, values: new Float32Array(valueBits.buffer), children, base, derived: [] };
}

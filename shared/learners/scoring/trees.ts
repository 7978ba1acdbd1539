import type { Matrix } from '../../core/matrix.ts';
import { logit } from '../../core/numbers.ts';
import { type FullTrees, padTrees, sumOfFull } from './full-trees.ts';

export interface Trees {
  kind: 'trees';
  roots: Int32Array;
  /** Per node: the feature to compare, or -1 for a leaf. */
  features: Int32Array;
  /** Per node: the highest value that goes left, or the leaf's value. */
  values: Float32Array;
  /** Per node: the left child, which the right one follows. A leaf points to itself. */
  children: Int32Array;
  /** A booster adds its leaves to these log-odds. `null` for a forest, which averages shares of events. */
  base: number | null;
  /** Weighted sums of features, numbered after the row's own. */
  derived: { features: number[]; weights: number[] }[];
}

// A forest's unanimous vote is not certainty.
const MIN_SHARE = 0.002;

/** Turns sums of leaves into log-odds, in place. */
export function finishScores({ base, roots }: Trees, totals: Float64Array): Float64Array {
  if (base === null)
    for (let at = 0; at < totals.length; at++) totals[at] = logit(totals[at] / roots.length, MIN_SHARE);
  else for (let at = 0; at < totals.length; at++) totals[at] += base;
  return totals;
}

/** Writes what the trees compare into `row`: a slot that is below everything, the features, then the derived ones. */
export function loadRow({ derived }: Trees, { values, width }: Matrix, index: number, row: Float32Array): Float32Array {
  row[0] = Number.NEGATIVE_INFINITY;
  for (let feature = 0; feature < width; feature++) row[feature + 1] = values[index * width + feature];
  for (let extra = 0; extra < derived.length; extra++) {
    const { features: parts, weights } = derived[extra];
    let value = 0;
    for (let part = 0; part < parts.length; part++) value += weights[part] * row[parts[part] + 1];
    row[1 + width + extra] = value;
  }
  return row;
}

/** A leaf compares slot 0, which never goes right. So four trees descend side by side, without a branch for each. */
function sumOfLeaves({ roots, features, values, children }: Trees, row: Float32Array): number {
  const last = roots.length - 1;
  let total = 0;
  for (let tree = 0; tree <= last; tree += 4) {
    let a = roots[tree];
    let b = roots[Math.min(tree + 1, last)];
    let c = roots[Math.min(tree + 2, last)];
    let d = roots[Math.min(tree + 3, last)];
    while ((features[a] & features[b] & features[c] & features[d]) >= 0) {
      a = children[a] + +(row[features[a] + 1] > values[a]);
      b = children[b] + +(row[features[b] + 1] > values[b]);
      c = children[c] + +(row[features[c] + 1] > values[c]);
      d = children[d] + +(row[features[d] + 1] > values[d]);
    }
    total += values[a];
    if (tree + 1 <= last) total += values[b];
    if (tree + 2 <= last) total += values[c];
    if (tree + 3 <= last) total += values[d];
  }
  return total;
}

/** What scoring keeps for each fit: its padded form, and a row to load. */
const workspaces = new WeakMap<Trees, { full: FullTrees | null; row: Float32Array }>();

export function scoreTrees(trees: Trees, x: Matrix): Float64Array {
  const slots = 1 + x.width + trees.derived.length;
  let workspace = workspaces.get(trees);
  if (workspace?.row.length !== slots) {
    workspace = { full: padTrees(trees), row: new Float32Array(slots) };
    workspaces.set(trees, workspace);
  }
  const { full, row } = workspace;
  const scores = new Float64Array(x.rows);
  for (let index = 0; index < x.rows; index++) {
    loadRow(trees, x, index, row);
    scores[index] = full ? sumOfFull(full, row) : sumOfLeaves(trees, row);
  }
  return finishScores(trees, scores);
}

// One booster for three styles. Depth-wise and leaf-wise trees both split their best leaf next, and differ only in
// which limit stops them. A symmetric tree makes the same split in every leaf of a level.
import { computeGradients, pairs, sampledCount, sampledTotal, sampleRows, scale, startGradients } from './gradients';
import { addGains, directionOf, featureOf, fillHistogram, openFeatures, takeBestGain } from './histograms';
import { allocate } from './memory';
import { firstSlotOf, slotCount, subtractHistogram } from './slots';
import { addTreeValues, binsOf, nodeCount, partition, rowCount, setLeaf, setSplit, startTree } from './tree';

@unmanaged
class Leaf {
  total!: u64;
  /** From `takeBestGain`. */
  best!: u64;
  node!: u32;
  depth!: u32;
  rows!: usize;
  /** The same span in the other row buffer. */
  spare!: usize;
  count!: u32;
  histogram!: usize;
  /** The bounds of its step. */
  low!: f32;
  high!: f32;
}

// A leaf with almost no curvature would otherwise leap.
const MAX_STEP: f32 = 10;

let margins: usize = 0;
let maxDepth: u32 = 0;
let maxLeaves: u32 = 0;
let isSymmetric = false;
let ridge: f32 = 0;
let minHessian: f32 = 0;
let leaves: usize = 0;
let leafCount: u32 = 0;
let freeHistogram: usize = 0;
let histograms: usize = 0;
let rowBuffers: usize = 0;
let unsampled: usize = 0;

function leafAt(index: u32): Leaf {
  return changetype<Leaf>(leaves + index * offsetof<Leaf>());
}

/** Follows `startHistograms`. */
export function startBooster(
  logOdds: usize,
  rowWeights: usize,
  depthLimit: u32,
  leafLimit: u32,
  symmetric: bool,
  lambda: f32,
  minChildWeight: f32,
): void {
  margins = logOdds;
  maxDepth = depthLimit;
  maxLeaves = leafLimit;
  isSymmetric = symmetric;
  ridge = lambda;
  minHessian = minChildWeight;
  startGradients(rowWeights);
  leaves = allocate(leafLimit * offsetof<Leaf>());
  histograms = allocate(leafLimit * slotCount * 8);
  rowBuffers = allocate(rowCount * 8);
  unsampled = allocate(rowCount * 8);
}

/** At least one unit, so that no gain divides by zero. */
function scaledRidge(): f32 {
  return max<f32>(ridge * scale, 1);
}

function findSplit(leaf: Leaf): void {
  if (isSymmetric || <f32>(<i32>leaf.total) < 2 * minHessian * scale) return;
  addGains(leaf.histogram, leaf.total, scaledRidge(), max<f32>(minHessian * scale, 1));
  leaf.best = takeBestGain();
}

function newHistogram(leaf: Leaf): void {
  leaf.histogram = freeHistogram;
  freeHistogram += slotCount * 8;
  fillHistogram(leaf.histogram, leaf.rows, leaf.count, pairs, leaf.total);
}

function stepOf(leaf: Leaf): f32 {
  const step = -(<f32>(<i32>(leaf.total >> 32))) / (<f32>(<i32>leaf.total) + scaledRidge());
  return min<f32>(max<f32>(step, leaf.low), leaf.high);
}

/** Where a split has a direction, all that grows on one side stays below all that grows on the other. */
function shareBounds(left: Leaf, right: Leaf, direction: f32): void {
  right.low = left.low;
  right.high = left.high;
  if (direction === 0) return;
  const middle = (stepOf(left) + stepOf(right)) / 2;
  const lower = direction > 0 ? left : right;
  const upper = direction > 0 ? right : left;
  lower.high = middle;
  upper.low = middle;
}

/** The leaf becomes its own left child, and the right child joins the list. */
function splitLeaf(left: Leaf, slot: u32): void {
  const feature = featureOf(slot);
  const bin = <i32>(slot - firstSlotOf(feature));
  const start = left.rows;
  const other = left.spare;
  const leftBytes = partition<u32>(start, start + left.count * 4, other, binsOf(feature), bin);
  const right = leafAt(leafCount++);
  const histogram = left.histogram;
  right.total = left.total - load<u64>(histogram + slot * 8);
  right.count = left.count - leftBytes / 4;
  right.rows = other + leftBytes;
  right.spare = start + leftBytes;
  left.total -= right.total;
  left.count -= right.count;
  shareBounds(left, right, directionOf(slot));
  left.rows = other;
  left.spare = start;
  left.node = setSplit(left.node, feature, bin, bin + 1);
  right.node = left.node + 1;
  left.depth++;
  right.depth = left.depth;
  left.best = 0;
  right.best = 0;
  if (left.depth === maxDepth || leafCount === maxLeaves) return;

  const smaller = left.count < right.count ? left : right;
  const larger = left.count < right.count ? right : left;
  newHistogram(smaller);
  subtractHistogram(histogram, smaller.histogram);
  larger.histogram = histogram;
  findSplit(smaller);
  findSplit(larger);
}

function splitBestLeaves(): void {
  while (leafCount < maxLeaves) {
    let best = leafAt(0);
    for (let index: u32 = 1; index < leafCount; index++) if (leafAt(index).best > best.best) best = leafAt(index);
    if (best.best === 0) return;
    splitLeaf(best, <u32>best.best);
  }
}

function splitLevels(): void {
  for (let depth: u32 = 0; depth < maxDepth; depth++) {
    const level = leafCount;
    for (let index: u32 = 0; index < level; index++)
      addGains(leafAt(index).histogram, leafAt(index).total, scaledRidge(), 1);
    const best = takeBestGain();
    if (best === 0) return;
    for (let index: u32 = 0; index < level; index++) splitLeaf(leafAt(index), <u32>best);
  }
}

/** Grows one tree, adds it to the margins and returns its number of nodes. */
export function boostOnce(rate: f32, thinning: f32, topShare: f32, features: u32, seed: u32, round: u32): u32 {
  computeGradients(margins, topShare > 0 ? thinning : 1);
  sampleRows(rowBuffers, unsampled, thinning, topShare, seed);
  openFeatures(features, round);
  startTree();
  const root = leafAt(0);
  root.total = sampledTotal;
  root.best = 0;
  root.node = 0;
  root.depth = 0;
  root.low = -MAX_STEP;
  root.high = MAX_STEP;
  root.rows = rowBuffers;
  root.spare = rowBuffers + rowCount * 4;
  root.count = sampledCount;
  leafCount = 1;
  freeHistogram = histograms;
  newHistogram(root);
  findSplit(root);
  if (isSymmetric) splitLevels();
  else splitBestLeaves();

  const totals = margins;
  for (let index: u32 = 0; index < leafCount; index++) {
    const leaf = leafAt(index);
    const value = rate * stepOf(leaf);
    setLeaf(leaf.node, value);
    for (let at = leaf.rows, end = at + leaf.count * 4; at < end; at += 4) {
      const margin = totals + load<u32>(at) * 4;
      store<f32>(margin, load<f32>(margin) + value);
    }
  }
  addTreeValues(unsampled, rowCount - sampledCount, totals);
  return nodeCount;
}

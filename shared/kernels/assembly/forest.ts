import { bestCut, fillFromItems, startCuts, WEIGHTS } from './cuts';
import { startImpurity } from './impurity';
import { allocate, allocateZeros } from './memory';
import { below, mixed, RANDOM_STEP } from './numbers';
import { slotCount, subtractHistogram } from './slots';
import { addTreeValues, binsOf, nodeCount, outcome, partition, rowCount, setLeaf, setSplit, startTree } from './tree';

let features: usize = 0;
let usableFeatures: u32 = 0;
let triesPerSplit: u32 = 0;
let minLeaf: u32 = 1;
let maxDepth: u32 = 0;
let isEntropy = false;
let importance: usize = 0;
let weights: usize = 0;
let items: usize = 0;
let spareItems: usize = 0;
let histograms: usize = 0;
let random: u64 = 0;

/** `terms` is a table of n log n for the entropy criterion, or 0 for Gini. `gains` collects each feature's importance. */
export function startForest(
  list: usize,
  count: u32,
  tries: u32,
  leaf: u32,
  depth: u32,
  terms: usize,
  gains: usize,
): void {
  features = list;
  usableFeatures = count;
  triesPerSplit = tries;
  minLeaf = leaf;
  maxDepth = depth;
  isEntropy = terms !== 0;
  importance = gains;
  weights = allocateZeros(rowCount);
  items = allocate(rowCount * 8);
  spareItems = allocate(rowCount * 8);
  startImpurity(leaf, terms);
  startCuts(list, count, tries);
  // Only the smaller child takes a new histogram, and a node can be halved once for each bit of a row's number.
  histograms = allocate(26 * slotCount * 8);
}

/** Adds `draws` rows of the list, with replacement, to the next tree's bag. A draw is kept with its row's chance in 65,536. */
export function drawRows(rowList: usize, chances: usize, count: u32, draws: u32, seed: u32): void {
  const bag = weights;
  let state = <u64>seed;
  for (let left = draws; left > 0;) {
    state += RANDOM_STEP;
    const place = inline.always(below(state, count)) * 4;
    const isKept = u32(<u32>(inline.always(mixed(state)) & 65535) < load<u32>(chances + place));
    const weight = bag + load<u32>(rowList + place);
    store<u8>(weight, min<u32>(<u32>load<u8>(weight) + isKept, 255));
    left -= isKept;
  }
}

/** Makes the next tree's bag from a count for each row. */
export function setBag(counts: usize): void {
  memory.copy(weights, counts, rowCount);
}

function canSplit(total: u64, depth: u32): bool {
  const weight = <u32>total;
  const events = <u32>(total >> 32);
  return (u32(events !== 0) & u32(events !== weight) & u32(weight >= 2 * minLeaf) & u32(depth < maxDepth)) !== 0;
}

/** The first `constants` of the feature list are known not to vary here. `other` is this span in the other buffer. */
function growNode(
  node: u32,
  start: usize,
  bytes: u32,
  other: usize,
  total: u64,
  histogram: usize,
  constants: u32,
  depth: u32,
): void {
  const weight = <u32>total;
  let best: u64 = 0;
  let bestFeature: u32 = 0;
  if (inline.always(canSplit(total, depth))) {
    let tries = triesPerSplit;
    for (let undrawn = usableFeatures; tries > 0 && undrawn > constants;) {
      random += RANDOM_STEP;
      const drawn = features + (constants + inline.always(below(random, undrawn - constants))) * 4;
      const feature = load<u32>(drawn);
      const cut = inline.always(bestCut(feature, start, start + bytes, total, histogram));
      const parked = features + (cut ? --undrawn : constants++) * 4;
      store<u32>(drawn, load<u32>(parked));
      store<u32>(parked, feature);
      tries -= u32(cut !== 0);
      bestFeature = select(feature, bestFeature, cut >> 32 > best >> 32);
      best = select(cut, best, cut >> 32 > best >> 32);
    }
  }
  if (best >> 32 === 0) {
    setLeaf(node, <f32>(<u32>(total >> 32)) / <f32>weight);
    return;
  }
  const gain = <f64>reinterpret<f32>(<u32>(best >> 32));
  store<f64>(
    importance + bestFeature * 8,
    load<f64>(importance + bestFeature * 8) + (isEntropy ? gain : gain / weight),
  );

  const leftBin = <i32>(best >> 8) & 255;
  const child = setSplit(node, bestFeature, leftBin, <u32>best & 255);
  const leftBytes = partition<u64>(start, start + bytes, other, binsOf(bestFeature), leftBin);
  const isRightSmaller = u32(2 * leftBytes > bytes);
  const smallAt = leftBytes * isRightSmaller;
  const largeAt = leftBytes - smallAt;
  const smallBytes = min(leftBytes, bytes - leftBytes);
  let small: u64 = 0;
  for (let at = other + smallAt, end = at + smallBytes; at < end; at += 8) small += load<u64>(at) & WEIGHTS;
  const large = total - small;
  const next = histogram + slotCount * 8;
  depth++;
  if (inline.always(canSplit(small, depth)) | inline.always(canSplit(large, depth))) {
    fillFromItems(next, other + smallAt, other + smallAt + smallBytes);
    subtractHistogram(histogram, next);
  }
  growNode(child + isRightSmaller, other + smallAt, smallBytes, start + smallAt, small, next, constants, depth);
  const largeNode = child + 1 - isRightSmaller;
  growNode(largeNode, other + largeAt, bytes - smallBytes, start + largeAt, large, histogram, constants, depth);
}

/** Grows a tree on the bag and empties it. With `votes`, adds the tree's values and counts for the rows left out. */
export function growTree(seed: u32, votes: usize, voters: usize): u32 {
  random = seed;
  const bag = weights;
  const events = outcome;
  const rows = rowCount;
  let end = items;
  let total: u64 = 0;
  for (let row: u32 = 0; row < rows; row++) {
    const weight = <u64>load<u8>(bag + row);
    const tally = weight | ((weight * <u64>load<u8>(events + row)) << 32);
    store<u64>(end, ((<u64>row) << 40) | tally);
    end += u32(weight !== 0) * 8;
    total += tally;
  }
  startTree();
  fillFromItems(histograms, items, end);
  growNode(0, items, <u32>(end - items), spareItems, total, histograms, 0, 0);
  if (votes) {
    end = items;
    for (let row: u32 = 0; row < rows; row++) {
      const isOut = u32(load<u8>(bag + row) === 0);
      store<u32>(end, row);
      store<u32>(voters + row * 4, load<u32>(voters + row * 4) + isOut);
      end += isOut * 8;
    }
    addTreeValues(items, <u32>(end - items) / 8, votes);
  }
  memory.fill(bag, 0, rows);
  return nodeCount;
}

import { allocate, allocateZeros } from './memory';
import { below, RANDOM_STEP } from './numbers';
import { addTreeValues, binCountOf, binsOf, nodeCount, outcome, rowCount, setLeaf, setSplit, startTree } from './tree';

// An item packs a row (top 24 bits) with its weight (bits 0 to 7) and its event weight (bits 32 to 39).
// Masked, items add up to a node's tally: weight in the low half, event weight in the high half.
const WEIGHTS: u64 = ((<u64>255) << 32) | 255;
// Tells a feature that offers no cut from one that is constant.
const VARIES: u64 = 0x10000;
const HISTOGRAM = memory.data(2048, 64);
const OCCUPIED = memory.data(256, 64);

let features: usize = 0;
let usableFeatures: u32 = 0;
let triesPerSplit: u32 = 0;
let minLeaf: u32 = 1;
let maxDepth: u32 = 0;
let entropyTerms: usize = 0;
let importance: usize = 0;
let weights: usize = 0;
let items: usize = 0;
let spareItems: usize = 0;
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
  entropyTerms = terms;
  importance = gains;
  weights = allocateZeros(rowCount);
  items = allocate(rowCount * 8);
  spareItems = allocate(rowCount * 8);
}

/** Adds `draws` rows of the list, with replacement, to the next tree's bag. */
export function drawRows(rowList: usize, count: u32, draws: u32, seed: u32): void {
  const bag = weights;
  let state = <u64>seed;
  for (let draw: u32 = 0; draw < draws; draw++) {
    state += RANDOM_STEP;
    const weight = bag + load<u32>(rowList + inline.always(below(state, count)) * 4);
    store<u8>(weight, min<u32>(<u32>load<u8>(weight) + 1, 255));
  }
}

/** Puts every row of the list in the next tree's bag, and spreads `weight` over them as evenly as whole numbers can. */
export function weighRows(rowList: usize, count: u32, weight: u32): void {
  for (let index: u64 = 0; index < count; index++) {
    const share = ((index + 1) * weight) / count - (index * weight) / count;
    store<u8>(weights + load<u32>(rowList + <u32>index * 4), <u8>min<u64>(share, 255));
  }
}

function entropyOf(terms: usize, tally: u64): f64 {
  const weight = <u32>tally;
  const events = <u32>(tally >> 32);
  return load<f64>(terms + weight * 8) - load<f64>(terms + events * 8) - load<f64>(terms + (weight - events) * 8);
}

/** The bits of a split's gain, which order as the gains do; 0 where a side would be too small. */
function gainBits(left: u64, total: u64, leaf: u32, terms: usize): u64 {
  const leftWeight = <i32>left;
  const rightWeight = <i32>(total - left);
  let gain: f32;
  if (terms) {
    gain = <f32>abs(entropyOf(terms, total) - entropyOf(terms, left) - entropyOf(terms, total - left));
  } else {
    const difference = <f32>(<i64>(left >> 32) * <i64>(<u32>total) - <i64>(total >> 32) * <i64>leftWeight);
    gain = (difference * difference) / <f32>(<i64>leftWeight * <i64>rightWeight);
  }
  const tooSmall = ((leftWeight - <i32>leaf) | (rightWeight - <i32>leaf)) >> 31;
  return <u64>((reinterpret<u32>(gain) | 1) & ~tooSmall);
}

/** Gain in the high half; the last bin on the left and the first on the right in the low bytes. 0 if constant. */
function bestCut(feature: u32, start: usize, end: usize, total: u64): u64 {
  const column = binsOf(feature);
  const binCount = binCountOf(feature);
  const leaf = minLeaf;
  const terms = entropyTerms;
  if (binCount <= 2) {
    let right: u64 = 0;
    for (let at = start; at < end; at += 8) {
      const item = load<u64>(at);
      right += (item & WEIGHTS) * <u64>load<u8>(column + <u32>(item >> 40));
    }
    return right === 0 || right === total ? 0 : (inline.always(gainBits(right, total, leaf, terms)) << 32) | 1;
  }
  for (let at = start; at < end; at += 8) {
    const item = load<u64>(at);
    const bin = <u32>load<u8>(column + <u32>(item >> 40));
    store<u64>(bin * 8, load<u64>(bin * 8, HISTOGRAM) + (item & WEIGHTS), HISTOGRAM);
    store<u8>(bin, 255, OCCUPIED);
  }
  let best: u64 = 0;
  let left: u64 = 0;
  let bins: u32 = 0;
  let visited: u32 = 0;
  // Small nodes fill few bins, so only the occupied ones are visited.
  for (let first: u32 = 0; first < binCount; first += 64) {
    let occupied =
      <u64>i8x16.bitmask(v128.load(first, OCCUPIED)) |
      ((<u64>i8x16.bitmask(v128.load(first + 16, OCCUPIED))) << 16) |
      ((<u64>i8x16.bitmask(v128.load(first + 32, OCCUPIED))) << 32) |
      ((<u64>i8x16.bitmask(v128.load(first + 48, OCCUPIED))) << 48);
    visited += <u32>popcnt(occupied);
    for (; occupied; occupied &= occupied - 1) {
      const bin = first + <u32>ctz(occupied);
      bins = ((bins & 255) << 8) | bin;
      best = max(best, (inline.always(gainBits(left, total, leaf, terms)) << 32) | bins);
      left += load<u64>(bin * 8, HISTOGRAM);
      store<u64>(bin * 8, 0, HISTOGRAM);
      store<u8>(bin, 0, OCCUPIED);
    }
  }
  return visited < 2 ? 0 : best | VARIES;
}

/** The first `constants` of the feature list are known not to vary here. `other` is this span in the other buffer. */
function growNode(node: u32, start: usize, bytes: u32, other: usize, total: u64, constants: u32, depth: u32): void {
  const weight = <u32>total;
  const events = <u32>(total >> 32);
  let best: u64 = 0;
  let bestFeature: u32 = 0;
  if (events !== 0 && events !== weight && weight >= 2 * minLeaf && depth < maxDepth) {
    let tries = triesPerSplit;
    for (let undrawn = usableFeatures; tries > 0 && undrawn > constants; ) {
      random += RANDOM_STEP;
      const drawn = features + (constants + inline.always(below(random, undrawn - constants))) * 4;
      const feature = load<u32>(drawn);
      const cut = bestCut(feature, start, start + bytes, total);
      const parked = features + (cut ? --undrawn : constants++) * 4;
      store<u32>(drawn, load<u32>(parked));
      store<u32>(parked, feature);
      tries -= u32(cut !== 0);
      bestFeature = select(feature, bestFeature, cut >> 32 > best >> 32);
      best = select(cut, best, cut >> 32 > best >> 32);
    }
  }
  if (best >> 32 === 0) {
    setLeaf(node, <f32>events / <f32>weight);
    return;
  }
  const gain = <f64>reinterpret<f32>(<u32>(best >> 32));
  store<f64>(
    importance + bestFeature * 8,
    load<f64>(importance + bestFeature * 8) + (entropyTerms ? gain : gain / weight),
  );

  // Each item is written to both ends of the other buffer, and only one end moves on.
  const leftBin = <i32>(best >> 8) & 255;
  const column = binsOf(bestFeature);
  let low = other;
  let high = other + bytes - 8;
  let right: u64 = 0;
  for (let at = start, end = start + bytes; at < end; at += 8) {
    const item = load<u64>(at);
    const goesRight = (leftBin - <i32>load<u8>(column + <u32>(item >> 40))) >> 31;
    store<u64>(low, item);
    store<u64>(high, item);
    low += 8 & ~goesRight;
    high -= 8 & goesRight;
    right += item & WEIGHTS & <u64>(<i64>goesRight);
  }
  const child = setSplit(node, bestFeature, leftBin, <u32>best & 255);
  const leftBytes = <u32>(low - other);
  growNode(child, other, leftBytes, start, total - right, constants, depth + 1);
  growNode(child + 1, low, bytes - leftBytes, start + leftBytes, right, constants, depth + 1);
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
  growNode(0, items, <u32>(end - items), spareItems, total, 0, 0);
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

// A forest's search for the best cut of one feature in one node.
import { bestOffer, offerCut, onlyCut } from './impurity';
import { allocate } from './memory';
import { addRow, clearHistogram, commonBinOf, firstSlotOf, rowBytes, rowSlots, startSlots } from './slots';
import { binCountOf, binsOf } from './tree';

// An item packs a row (top 24 bits) with its weight (bits 0 to 7) and its event weight (bits 32 to 39).
// Masked, items add up to a node's tally: weight in the low half, event weight in the high half.
export const WEIGHTS: u64 = ((<u64>255) << 32) | 255;
const HISTOGRAM = memory.data(2048, 64);
const OCCUPIED = memory.data(256, 64);
const FEW_BINS: u32 = 16;

/**
 * Flags and scores get slots, which every node keeps up to date: most rows have their commonest value, and only the
 * smaller child is counted. That pays unless there are very many more of them than a split tries.
 */
export function startCuts(features: usize, count: u32, tries: u32): void {
  const chosen = allocate(count * 4);
  let found: u32 = 0;
  for (let place: u32 = 0; place < count && found < min<u32>(16 * tries, 2048); place++) {
    const feature = load<u32>(features + place * 4);
    store<u32>(chosen + found * 4, feature);
    found += u32(binCountOf(feature) <= FEW_BINS);
  }
  startSlots(chosen, found);
}

export function fillFromItems(histogram: usize, start: usize, end: usize): void {
  clearHistogram(histogram);
  const slots = rowSlots;
  const stride = rowBytes;
  for (let at = start; at < end; at += 8) {
    const item = load<u64>(at);
    inline.always(addRow(histogram, slots + <u32>(item >> 40) * stride, stride, item & WEIGHTS));
  }
}

/** One bit for each of 16 bins, whose marks are then cleared. */
function takeOccupied(first: u32): u64 {
  const marks = v128.load(first, OCCUPIED);
  v128.store(first, i64x2.splat(0), OCCUPIED);
  return <u64>i8x16.bitmask(marks);
}

function cutFromItems(feature: u32, start: usize, end: usize, total: u64): u64 {
  const column = binsOf(feature);
  const binCount = binCountOf(feature);
  for (let at = start; at < end; at += 8) {
    const item = load<u64>(at);
    const bin = <u32>load<u8>(column + <u32>(item >> 40));
    store<u64>(bin * 8, load<u64>(bin * 8, HISTOGRAM) + (item & WEIGHTS), HISTOGRAM);
    store<u8>(bin, 255, OCCUPIED);
  }
  let left: u64 = 0;
  let count: u32 = 0;
  // Small nodes fill few bins, so only the occupied ones are visited.
  for (let first: u32 = 0; first < binCount; first += 64) {
    let occupied =
      inline.always(takeOccupied(first)) |
      (inline.always(takeOccupied(first + 16)) << 16) |
      (inline.always(takeOccupied(first + 32)) << 32) |
      (inline.always(takeOccupied(first + 48)) << 48);
    for (; occupied; occupied &= occupied - 1) {
      const bin = first + <u32>ctz(occupied);
      left += load<u64>(bin * 8, HISTOGRAM);
      store<u64>(bin * 8, 0, HISTOGRAM);
      inline.always(offerCut(count++, bin, left));
    }
  }
  return inline.always(bestOffer(count, total));
}

function cutFromSlots(feature: u32, slots: usize, total: u64): u64 {
  const binCount = binCountOf(feature);
  // The commonest bin's slot stays empty.
  if (binCount === 2) return inline.always(onlyCut(load<u64>(slots) + load<u64>(slots, 8), total));
  let common = total;
  for (let bin: u32 = 0; bin < binCount; bin++) common -= load<u64>(slots + bin * 8);
  if (common === total) return 0;
  const commonBin = commonBinOf(feature);
  let left: u64 = 0;
  let count: u32 = 0;
  for (let bin: u32 = 0; bin < binCount; bin++) {
    const own = select(common, load<u64>(slots + bin * 8), bin === commonBin);
    left += own;
    inline.always(offerCut(count, bin, left));
    count += u32(own !== 0);
  }
  return bestOffer(count, total);
}

/** In the form of `bestOffer`. */
export function bestCut(feature: u32, start: usize, end: usize, total: u64, histogram: usize): u64 {
  const slot = firstSlotOf(feature);
  return slot < 0
    ? cutFromItems(feature, start, end, total)
    : inline.always(cutFromSlots(feature, histogram + slot * 8, total));
}

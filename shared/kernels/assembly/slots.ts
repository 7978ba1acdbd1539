// Histograms of many features at once. A slot is one bin of one feature, and holds two whole numbers that are added up
// as one. So a child's histogram is exactly its parent's less its sibling's.
import { allocate, allocateZeros } from './memory';
import { binCountOf, binsOf, featureCount, rowCount } from './tree';

const COUNTS = memory.data(1024, 64);

/** Padded to whole vectors. */
export let slotCount: u32 = 0;
let firstSlots: usize = 0;
let commonBins: usize = 0;
// Each row lists its slots, leaving out each feature's commonest bin, which follows from the total.
export let rowSlots: usize = 0;
export let rowBytes: u32 = 0;

/** Negative for a feature that has no slots. */
export function firstSlotOf(feature: u32): i32 {
  return load<i32>(firstSlots + feature * 4);
}

export function commonBinOf(feature: u32): u32 {
  return load<u32>(commonBins + feature * 4);
}

/** A sample is enough: any bin would give the same sums. */
function commonestBin(feature: u32): u32 {
  const column = binsOf(feature);
  memory.fill(COUNTS, 0, 1024);
  let commonest: u32 = 0;
  for (let row: u32 = 0, stride = rowCount / 256 + 1; row < rowCount; row += stride) {
    const bin = <u32>load<u8>(column + row);
    store<u32>(bin * 4, load<u32>(bin * 4, COUNTS) + 1, COUNTS);
    if (load<u32>(bin * 4, COUNTS) > load<u32>(commonest * 4, COUNTS)) commonest = bin;
  }
  return commonest;
}

/** Gives slots to the listed features. */
export function startSlots(features: usize, count: u32): void {
  const rows = rowCount;
  firstSlots = allocate(featureCount * 4);
  memory.fill(firstSlots, 255, featureCount * 4);
  commonBins = allocate(featureCount * 4);
  const used = allocateZeros(rows * 4);
  let slots: u32 = 0;
  for (let place: u32 = 0; place < count; place++) {
    const feature = load<u32>(features + place * 4);
    const column = binsOf(feature);
    const common = commonestBin(feature);
    store<u32>(firstSlots + feature * 4, slots);
    store<u32>(commonBins + feature * 4, common);
    slots += binCountOf(feature);
    for (let row: u32 = 0; row < rows; row++) {
      store<u32>(used + row * 4, load<u32>(used + row * 4) + u32(<u32>load<u8>(column + row) !== common));
    }
  }
  let longest: u32 = 1;
  for (let row: u32 = 0; row < rows; row++) longest = max(longest, load<u32>(used + row * 4));
  const stride = ((longest + 1) & ~1) * 2;
  rowBytes = stride;
  rowSlots = allocate(rows * stride);
  // Short rows are padded with spare slots, in turn, so that no one slot is waited for.
  slotCount = (slots + 16 + 3) & ~3;
  for (let entry: u32 = 0; entry < (rows * stride) / 2; entry++) store<u16>(rowSlots + entry * 2, slots + (entry % 13));
  for (let row: u32 = 0; row < rows; row++) store<u32>(used + row * 4, rowSlots + row * stride);

  for (let place: u32 = 0; place < count; place++) {
    const feature = load<u32>(features + place * 4);
    const column = binsOf(feature);
    const first = firstSlotOf(feature);
    const common = commonBinOf(feature);
    for (let row: u32 = 0; row < rows; row++) {
      const bin = <u32>load<u8>(column + row);
      const next = load<u32>(used + row * 4);
      store<u16>(select<usize>(next, COUNTS, bin !== common), first + bin);
      store<u32>(used + row * 4, next + u32(bin !== common) * 2);
    }
  }
}

function addToSlot(histogram: usize, slot: u32, pair: u64): void {
  store<u64>(histogram + slot * 8, load<u64>(histogram + slot * 8) + pair);
}

/** `entry` is where the row's slots start. */
export function addRow(histogram: usize, entry: usize, bytes: u32, pair: u64): void {
  const last = entry + bytes;
  do {
    inline.always(addToSlot(histogram, load<u16>(entry), pair));
    inline.always(addToSlot(histogram, load<u16>(entry, 2), pair));
    entry += 4;
  } while (entry < last);
}

// For so few bytes, `memory.fill` would spend longer on leaving WebAssembly than on filling.
export function clearHistogram(histogram: usize): void {
  for (let at = histogram, end = at + slotCount * 8; at < end; at += 32) {
    v128.store(at, i64x2.splat(0));
    v128.store(at, i64x2.splat(0), 16);
  }
}

export function subtractHistogram(histogram: usize, part: usize): void {
  for (let at: u32 = 0, end = slotCount * 8; at < end; at += 16) {
    v128.store(histogram + at, i64x2.sub(v128.load(histogram + at), v128.load(part + at)));
  }
}

import { allocate, releaseTo, stackTop } from './memory';

/** Float bits that compare as unsigned integers. The mapping is undone by `valueOfKey`. */
function keyOfValue(value: f32): u32 {
  const bits = reinterpret<i32>(value + 0.0);
  return <u32>(bits ^ ((bits >> 31) | i32.MIN_VALUE));
}

function valueOfKey(key: u32): f32 {
  return reinterpret<f32>(<i32>key ^ ((~(<i32>key) >> 31) | i32.MIN_VALUE));
}

/** Radix sort of 8-byte items by their upper half. Returns the buffer that holds the result. */
function sortItems(items: usize, spare: usize, count: u32, varyingBits: u32): usize {
  const starts = allocate(1024);
  for (let digit: u32 = 0; digit < 4; digit++) {
    if (((varyingBits >> (digit * 8)) & 255) === 0) continue;
    const end = items + count * 8;
    memory.fill(starts, 0, 1024);
    for (let item = items; item < end; item += 8) {
      const counter = starts + <u32>load<u8>(item + digit, 4) * 4;
      store<u32>(counter, load<u32>(counter) + 8);
    }
    let next = <u32>spare;
    for (let counter = starts; counter < starts + 1024; counter += 4) {
      const bytes = load<u32>(counter);
      store<u32>(counter, next);
      next += bytes;
    }
    for (let item = items; item < end; item += 8) {
      const counter = starts + <u32>load<u8>(item + digit, 4) * 4;
      const target = load<u32>(counter);
      store<u64>(target, load<u64>(item));
      store<u32>(counter, target + 8);
    }
    const sorted = spare;
    spare = items;
    items = sorted;
  }
  return items;
}

/** Cuts sorted items into bins of about equal size. Equal values share a bin, and a common value has its own. */
function cutSorted(items: usize, rows: u32, maxBins: u32, bins: usize, bounds: usize): u32 {
  let distinct: u32 = 1;
  for (let at: u32 = 1; at < rows; at++)
    distinct += u32(load<u32>(items + at * 8, 4) !== load<u32>(items + at * 8 - 4));
  let bin: u32 = 0;
  let filled: u32 = 0;
  let quota: u32 = distinct <= maxBins ? 1 : rows / maxBins;
  store<f32>(bounds, valueOfKey(load<u32>(items, 4)));
  for (let start: u32 = 0; start < rows; distinct--) {
    const key = load<u32>(items + start * 8, 4);
    let end = start + 1;
    while (end < rows && load<u32>(items + end * 8, 4) === key) end++;
    if (filled > 0 && bin + 1 < maxBins && (filled >= quota || end - start >= quota)) {
      bin++;
      filled = 0;
      quota = distinct <= maxBins - bin ? 1 : (rows - start) / (maxBins - bin);
      store<f32>(bounds + bin * 8, valueOfKey(key));
    }
    store<f32>(bounds + bin * 8, valueOfKey(key), 4);
    filled += end - start;
    for (; start < end; start++) store<u8>(bins + load<u32>(items + start * 8), bin);
  }
  return bin + 1;
}

/**
 * Bins one feature of some rows of a row-major matrix. Writes each row's bin, and each bin's lowest and highest value.
 * Returns the number of bins.
 */
export function binFeature(
  values: usize,
  width: u32,
  rowList: usize,
  rows: u32,
  maxBins: u32,
  bins: usize,
  bounds: usize,
): u32 {
  const mark = stackTop();
  const items = allocate(rows * 8);
  let lowest = u32.MAX_VALUE;
  let highest: u32 = 0;
  let anyBits: u32 = 0;
  let allBits = u32.MAX_VALUE;
  for (let row: u32 = 0; row < rows; row++) {
    const key = keyOfValue(load<f32>(values + load<u32>(rowList + row * 4) * width * 4));
    store<u64>(items + row * 8, ((<u64>key) << 32) | row);
    lowest = min(lowest, key);
    highest = max(highest, key);
    anyBits |= key;
    allBits &= key;
  }
  // Most clinical columns are flags, which need no sorting.
  let row: u32 = 0;
  for (; row < rows; row++) {
    const key = load<u32>(items + row * 8, 4);
    if (u32(key !== lowest) & u32(key !== highest)) break;
    store<u8>(bins + row, key !== lowest);
  }
  let count: u32 = lowest === highest ? 1 : 2;
  if (row < rows) {
    count = cutSorted(sortItems(items, allocate(rows * 8), rows, anyBits ^ allBits), rows, maxBins, bins, bounds);
  } else {
    v128.store(bounds, f32x4(valueOfKey(lowest), valueOfKey(lowest), valueOfKey(highest), valueOfKey(highest)));
  }
  releaseTo(mark);
  return count;
}

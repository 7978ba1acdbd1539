// What each feature alone could add to a booster, so that a wide table's trees need look at only some of them.
import { computeGradients, pairs, scale, startGradients } from './gradients';
import { binCountOf, binsOf, featureCount, rowCount } from './tree';

const SUMS = memory.data(2048, 64);

function worthOf(pair: u64, ridge: f32): f32 {
  const gradient = <f32>(<i32>(pair >> 32));
  return (gradient * gradient) / (<f32>(<i32>pair) + ridge);
}

/** A flag's rows would each wait for the last to be added to the same sum, so they are masked and added two at a time. */
function sumFlagged(bins: usize): u64 {
  const ones = i8x16.splat(1);
  let low = i64x2.splat(0);
  let high = low;
  let row: u32 = 0;
  for (; row + 4 <= rowCount; row += 4) {
    const masks = i8x16.eq(v128.load32_zero(bins + row), ones);
    const first = i8x16.shuffle(masks, masks, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
    const second = i8x16.shuffle(masks, masks, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3);
    low = i64x2.add(low, v128.and(first, v128.load(pairs + row * 8)));
    high = i64x2.add(high, v128.and(second, v128.load(pairs + row * 8, 16)));
  }
  const both = i64x2.add(low, high);
  let flagged = <u64>(i64x2.extract_lane(both, 0) + i64x2.extract_lane(both, 1));
  for (; row < rowCount; row++) flagged += load<u64>(pairs + row * 8) * load<u8>(bins + row);
  return flagged;
}

/** Sums the rows of every bin but the first. */
function sumBins(feature: u32): void {
  const bins = binsOf(feature);
  if (binCountOf(feature) === 2) {
    store<u64>(8, sumFlagged(bins), SUMS);
    return;
  }
  for (let bin: u32 = 0; bin < binCountOf(feature); bin++) store<u64>(bin * 8, 0, SUMS);
  for (let at = bins, last = at + rowCount, pair = pairs; at < last; at++, pair += 8) {
    const bin = <u32>load<u8>(at) * 8;
    store<u64>(bin, load<u64>(bin, SUMS) + load<u64>(pair), SUMS);
  }
}

/** Writes each feature's best split of all rows, as the worth of its two sides. */
export function screenFeatures(margins: usize, weights: usize, lambda: f32, out: usize): void {
  startGradients(weights);
  computeGradients(margins, 1);
  const ridge = max<f32>(lambda * scale, 1);
  let total: u64 = 0;
  for (let row: u32 = 0; row < rowCount; row++) total += load<u64>(pairs + row * 8);
  for (let feature: u32 = 0; feature < featureCount; feature++) {
    sumBins(feature);
    let right: u64 = 0;
    let best: f32 = 0;
    for (let bin = binCountOf(feature) - 1; bin > 0; bin--) {
      right += load<u64>(bin * 8, SUMS);
      best = max(best, worthOf(right, ridge) + worthOf(total - right, ridge));
    }
    store<f32>(out + feature * 4, best);
  }
}

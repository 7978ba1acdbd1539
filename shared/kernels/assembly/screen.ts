// What each feature alone could add to a booster, so that a wide table's trees need look at only some of them.
import { computeGradients, pairs, scale, startGradients } from './gradients';
import { binCountOf, binsOf, featureCount, rowCount } from './tree';

const SUMS = memory.data(2048, 64);

function worthOf(pair: u64, ridge: f32): f32 {
  const gradient = <f32>(<i32>(pair >> 32));
  return (gradient * gradient) / (<f32>(<i32>pair) + ridge);
}

/** Writes each feature's best split of all rows, as the worth of its two sides. */
export function screenFeatures(margins: usize, weights: usize, lambda: f32, out: usize): void {
  startGradients(weights);
  computeGradients(margins, 1);
  const ridge = max<f32>(lambda * scale, 1);
  for (let feature: u32 = 0; feature < featureCount; feature++) {
    const end = binCountOf(feature) * 8;
    for (let bin: u32 = 0; bin < end; bin += 8) store<u64>(bin, 0, SUMS);
    let total: u64 = 0;
    for (let at = binsOf(feature), last = at + rowCount, pair = pairs; at < last; at++, pair += 8) {
      const bin = <u32>load<u8>(at) * 8;
      store<u64>(bin, load<u64>(bin, SUMS) + load<u64>(pair), SUMS);
      total += load<u64>(pair);
    }
    let left: u64 = 0;
    let best: f32 = 0;
    for (let bin: u32 = 0; bin < end; bin += 8) {
      left += load<u64>(bin, SUMS);
      best = max(best, worthOf(left, ridge) + worthOf(total - left, ridge));
    }
    store<f32>(out + feature * 4, best);
  }
}

// Gradient histograms for boosting. A slot holds the hessian in its low half and the gradient in its high half, summed
// over that bin and all below it.
import { allocate, allocateZeros } from './memory';
import { below, mixed, RANDOM_STEP } from './numbers';
import { addRow, clearHistogram, commonBinOf, firstSlotOf, rowBytes, rowSlots, slotCount, startSlots } from './slots';
import { binCountOf } from './tree';

let usable: usize = 0;
let usableCount: u32 = 0;
let slotFeatures: usize = 0;
let openSlots: usize = 0;
let gains: usize = 0;
let slotDirections: usize = 0;

export function featureOf(slot: u32): u32 {
  return load<u32>(slotFeatures + slot * 4);
}

/** 1 where a split's right side must not be the lower, -1 where it must not be the higher, and otherwise 0. */
export function directionOf(slot: u32): f32 {
  return load<f32>(slotDirections + slot * 4);
}

function usableAt(place: u32): u32 {
  return load<u32>(usable + place * 4);
}

/** Trees may split on the listed features alone. `directions` has one for each feature of the table. */
export function startHistograms(features: usize, count: u32, directions: usize): void {
  usable = features;
  usableCount = count;
  startSlots(features, count);
  slotFeatures = allocate(slotCount * 4);
  slotDirections = allocateZeros(slotCount * 4);
  for (let place: u32 = 0; place < usableCount; place++) {
    const feature = usableAt(place);
    for (let slot = <u32>firstSlotOf(feature), end = slot + binCountOf(feature); slot < end; slot++) {
      store<u32>(slotFeatures + slot * 4, feature);
      store<f32>(slotDirections + slot * 4, load<f32>(directions + feature * 4));
    }
  }
  openSlots = allocateZeros(slotCount * 4);
  gains = allocateZeros(slotCount * 4);
}

/** Opens `count` features to the next tree. They take turns by one scrambled timetable, so that no fit is luckier than another. */
export function openFeatures(count: u32, round: u32): void {
  let state = ~mixed(<u64>round + 1);
  for (let place: u32 = 0; place < usableCount; place++) {
    state += RANDOM_STEP;
    const feature = usableAt(place);
    const isOpen = below(state, usableCount - place) < count;
    memory.fill(openSlots + firstSlotOf(feature) * 4, isOpen ? 255 : 0, (binCountOf(feature) - 1) * 4);
    count -= u32(isOpen);
  }
}

export function fillHistogram(histogram: usize, rowList: usize, count: u32, pairs: usize, total: u64): void {
  clearHistogram(histogram);
  const slots = rowSlots;
  const stride = rowBytes;
  for (let at = rowList, end = rowList + count * 4; at < end; at += 4) {
    const row = load<u32>(at);
    inline.always(addRow(histogram, slots + row * stride, stride, load<u64>(pairs + row * 8)));
  }
  for (let place: u32 = 0; place < usableCount; place++) {
    const feature = usableAt(place);
    const first = histogram + firstSlotOf(feature) * 8;
    const common = first + commonBinOf(feature) * 8;
    let running: u64 = 0;
    for (let slot = first; slot < common; slot += 8) {
      running += load<u64>(slot);
      store<u64>(slot, running);
    }
    running = total;
    for (let slot = first + binCountOf(feature) * 8 - 8; slot >= common; slot -= 8) {
      const own = load<u64>(slot);
      store<u64>(slot, running);
      running -= own;
    }
  }
}

/** Adds what each split of one leaf would gain. A symmetric tree adds up a whole level before it chooses. */
export function addGains(histogram: usize, total: u64, ridge: f32, minHessian: f32): void {
  const hessian = <f32>(<i32>total);
  const gradient = <f32>(<i32>(total >> 32));
  const unsplit = f32x4.splat((gradient * gradient) / (hessian + ridge));
  const hessians = f32x4.splat(hessian + ridge + ridge);
  const gradients = f32x4.splat(gradient);
  const ridges = f32x4.splat(ridge);
  const least = f32x4.splat(minHessian + ridge);
  const toDirection = slotDirections - gains;
  for (let gain = gains, end = gains + slotCount * 4; gain < end; gain += 16, histogram += 32) {
    const low = v128.load(histogram);
    const high = v128.load(histogram, 16);
    const leftHessian = f32x4.add(f32x4.convert_i32x4_s(v128.shuffle<i32>(low, high, 0, 2, 4, 6)), ridges);
    const leftGradient = f32x4.convert_i32x4_s(v128.shuffle<i32>(low, high, 1, 3, 5, 7));
    const rightHessian = f32x4.sub(hessians, leftHessian);
    const rightGradient = f32x4.sub(gradients, leftGradient);
    const leftPull = f32x4.mul(leftGradient, rightHessian);
    const rightPull = f32x4.mul(rightGradient, leftHessian);
    const both = f32x4.add(f32x4.mul(leftGradient, leftPull), f32x4.mul(rightGradient, rightPull));
    const gained = f32x4.sub(f32x4.div(both, f32x4.mul(leftHessian, rightHessian)), unsplit);
    const rise = f32x4.mul(f32x4.sub(leftPull, rightPull), v128.load(gain + toDirection));
    const isLargeEnough = f32x4.ge(f32x4.pmin(leftHessian, rightHessian), least);
    const allowed = v128.and(isLargeEnough, f32x4.ge(rise, f32x4.splat(0)));
    v128.store(gain, f32x4.add(v128.load(gain), v128.and(gained, allowed)));
  }
}

/** The bits of the best gain in the high half and its slot in the low half; 0 if nothing gains. Clears the gains. */
export function takeBestGain(): u64 {
  // Positive floats order as their bits do.
  let best = i32x4.splat(0);
  let bestSlots = best;
  let slots = i32x4(0, 1, 2, 3);
  const zeros = best;
  const four = i32x4.splat(4);
  for (let gain = gains, open = openSlots, end = gains + slotCount * 4; gain < end; gain += 16, open += 16) {
    const bits = v128.and(v128.load(gain), v128.load(open));
    bestSlots = i32x4.max_s(bestSlots, v128.and(slots, i32x4.gt_s(bits, best)));
    best = i32x4.max_s(best, bits);
    slots = i32x4.add(slots, four);
    v128.store(gain, zeros);
  }
  const low = v128.shuffle<i32>(bestSlots, best, 0, 4, 1, 5);
  const high = v128.shuffle<i32>(bestSlots, best, 2, 6, 3, 7);
  return max<u64>(
    max<u64>(i64x2.extract_lane(low, 0), i64x2.extract_lane(low, 1)),
    max<u64>(i64x2.extract_lane(high, 0), i64x2.extract_lane(high, 1)),
  );
}

// Each boosting round's gradients of the log loss, as whole numbers, and the rows that the round learns from.
import { allocate, allocateZeros } from './memory';
import { mixed, RANDOM_STEP, sigmoid4, sumLanes } from './numbers';
import { outcome, rowCount } from './tree';

const BUCKETS = memory.data(1024, 64);

/** Per row: the hessian, then the gradient, both multiplied by `scale`. */
export let pairs: usize = 0;
export let scale: f32 = 0;
export let sampledCount: u32 = 0;
export let sampledTotal: u64 = 0;
let targets: usize = 0;
let weights: usize = 0;

export function startGradients(rowWeights: usize): void {
  pairs = allocate(rowCount * 8);
  targets = allocateZeros(rowCount * 4);
  weights = rowWeights;
  for (let row: u32 = 0; row < rowCount; row++) store<f32>(targets + row * 4, <f32>load<u8>(outcome + row));
}

/** Scales so that the sum of any rows fits in 31 bits, even after they are multiplied by `headroom`. */
export function computeGradients(margins: usize, headroom: f32): void {
  const bytes = rowCount * 4;
  const out = pairs;
  let sizes = f32x4.splat(1e-9);
  for (let at: u32 = 0; at < bytes; at += 16) {
    const risk = inline.always(sigmoid4(v128.load(margins + at)));
    const weight = v128.load(weights + at);
    const gradient = f32x4.mul(weight, f32x4.sub(risk, v128.load(targets + at)));
    const hessian = f32x4.mul(weight, f32x4.mul(risk, f32x4.sub(f32x4.splat(1), risk)));
    v128.store(out + at * 2, v128.shuffle<f32>(hessian, gradient, 0, 4, 1, 5));
    v128.store(out + at * 2, v128.shuffle<f32>(hessian, gradient, 2, 6, 3, 7), 16);
    // A hessian is never larger than its gradient, so one scale serves both.
    sizes = f32x4.add(sizes, f32x4.abs(gradient));
  }
  scale = <f32>(1e9 / (max(sumLanes(sizes), 1) * headroom));
  const scales = f32x4.splat(scale);
  for (let at = out, end = out + bytes * 2; at < end; at += 16) {
    v128.store(at, i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(v128.load(at), scales))));
  }
}

/** About the gradient size that `share` of the rows exceed. */
function largeGradient(share: f32): i32 {
  memory.fill(BUCKETS, 0, 1024);
  let seen: u32 = 0;
  for (let row: u32 = 0, stride = rowCount / 2048 + 1; row < rowCount; row += stride, seen++) {
    // Eight buckets for each doubling.
    const bucket = (reinterpret<u32>(<f32>(abs(load<i32>(pairs + row * 8, 4)) + 1)) >> 20) - 127 * 8;
    store<u32>(bucket * 4, load<u32>(bucket * 4, BUCKETS) + 1, BUCKETS);
  }
  let bucket: u32 = 247;
  for (let above: u32 = 0; bucket > 0; bucket--) {
    above += load<u32>(bucket * 4, BUCKETS);
    if (<f32>above > share * <f32>seen) break;
  }
  return <i32>reinterpret<f32>((bucket + 1 + 127 * 8) << 20);
}

function magnifySmall(start: usize, end: usize, large: i32, thinning: f32): void {
  const boost = i64(thinning * f32(256));
  for (let at = start; at < end; at += 4) {
    const pair = pairs + load<u32>(at) * 8;
    const gradient = load<i32>(pair, 4);
    const factor = boost + ((256 - boost) & -i64(abs(gradient) >= large));
    store<u64>(pair, (((<i64>gradient * factor) >> 8) << 32) + ((<i64>load<i32>(pair) * factor) >> 8));
  }
}

/**
 * Lists the round's rows, and the others in the form that `addTreeValues` takes. Keeps each row with probability
 * `1 / thinning`. With `topShare`, the rows with the largest gradients are all kept and the others count for more.
 */
export function sampleRows(sampled: usize, others: usize, thinning: f32, topShare: f32, seed: u32): void {
  const rows = rowCount;
  const all = pairs;
  let next = sampled;
  if (thinning === 1) {
    for (let row: u32 = 0; row < rows; row++, next += 4) store<u32>(next, row);
  } else {
    const large = topShare > 0 ? largeGradient(topShare) : i32.MAX_VALUE;
    const chance = i32(f32(65536) / thinning);
    let state = <u64>seed;
    let bits: u64 = 0;
    for (let row: u32 = 0; row < rows; row++, bits >>= 16) {
      // One draw serves four rows.
      if ((row & 3) === 0) {
        state += RANDOM_STEP;
        bits = inline.always(mixed(state));
      }
      const isKept = i32(abs(load<i32>(all + row * 8, 4)) >= large) | i32((<i32>bits & 65535) < chance);
      store<u32>(next, row);
      store<u32>(others, row);
      next += isKept * 4;
      others += (isKept ^ 1) * 8;
    }
    if (topShare > 0) magnifySmall(sampled, next, large, thinning);
  }
  let total: u64 = 0;
  for (let at = sampled; at < next; at += 4) total += load<u64>(all + load<u32>(at) * 8);
  sampledCount = <u32>(next - sampled) / 4;
  sampledTotal = total;
}

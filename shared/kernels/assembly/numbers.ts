/** The step of SplitMix64, whose state a hot loop keeps in a register. */
export const RANDOM_STEP: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;
const RANDOM_MIX: u64 = ((<u64>0xd6e8feb8) << 32) | 0x6659fd93;

/** 64 random bits, from the next state of the generator. */
export function mixed(state: u64): u64 {
  let bits = (state ^ (state >> 32)) * RANDOM_MIX;
  bits = (bits ^ (bits >> 32)) * RANDOM_MIX;
  return bits ^ (bits >> 32);
}

/** A whole number below `bound`. */
export function below(state: u64, bound: u32): u32 {
  return <u32>(((inline.always(mixed(state)) >> 32) * <u64>bound) >> 32);
}

/** e^x in four lanes, to about seven digits. */
export function exp4(x: v128): v128 {
  const kept = f32x4.pmin(f32x4.pmax(x, f32x4.splat(-60)), f32x4.splat(60));
  const power = f32x4.mul(kept, f32x4.splat(<f32>Math.LOG2E));
  // Adding 1.5 × 2^23 leaves the nearest whole number in the low bits.
  const shifted = f32x4.add(power, f32x4.splat(12582912));
  const rest = f32x4.mul(f32x4.sub(power, f32x4.sub(shifted, f32x4.splat(12582912))), f32x4.splat(<f32>Math.LN2));
  let series = f32x4.add(f32x4.mul(rest, f32x4.splat(1.0 / 720)), f32x4.splat(1.0 / 120));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1.0 / 24));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1.0 / 6));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(0.5));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1));
  return i32x4.add(series, i32x4.shl(shifted, 23));
}

export function sigmoid4(logOdds: v128): v128 {
  return f32x4.div(f32x4.splat(1), f32x4.add(f32x4.splat(1), inline.always(exp4(f32x4.neg(logOdds)))));
}

export function sumLanes(lanes: v128): f64 {
  const low = <f64>f32x4.extract_lane(lanes, 0) + <f64>f32x4.extract_lane(lanes, 1);
  return low + <f64>f32x4.extract_lane(lanes, 2) + <f64>f32x4.extract_lane(lanes, 3);
}

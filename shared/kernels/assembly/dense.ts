// Dense arithmetic on columns of `length` floats, where `length` is a multiple of 8.
import { exp4, sigmoid4, sumLanes } from './numbers';

function addProduct(total: v128, a: v128, b: v128): v128 {
  return f32x4.add(total, f32x4.mul(a, b));
}

/** Output column j is the sum over k of `weights[j][k]` × input column k. `outputs` is a multiple of 4. */
export function multiply(weights: usize, outputs: u32, columns: usize, inputs: u32, length: u32, out: usize): void {
  const stride = length * 4;
  const weightStride = inputs * 4;
  for (let at: u32 = 0; at < stride; at += 32) {
    for (let output: u32 = 0; output < outputs; output += 4) {
      let a0 = f32x4.splat(0);
      let a1 = a0;
      let b0 = a0;
      let b1 = a0;
      let c0 = a0;
      let c1 = a0;
      let d0 = a0;
      let d1 = a0;
      let column = columns + at;
      for (let weight = weights + output * weightStride, end = weight + weightStride; weight < end; weight += 4) {
        const x0 = v128.load(column);
        const x1 = v128.load(column, 16);
        let factor = v128.load32_splat(weight);
        a0 = addProduct(a0, factor, x0);
        a1 = addProduct(a1, factor, x1);
        factor = v128.load32_splat(weight + weightStride);
        b0 = addProduct(b0, factor, x0);
        b1 = addProduct(b1, factor, x1);
        factor = v128.load32_splat(weight + weightStride * 2);
        c0 = addProduct(c0, factor, x0);
        c1 = addProduct(c1, factor, x1);
        factor = v128.load32_splat(weight + weightStride * 3);
        d0 = addProduct(d0, factor, x0);
        d1 = addProduct(d1, factor, x1);
        column += stride;
      }
      const target = out + output * stride + at;
      storePair(target, a0, a1);
      storePair(target + stride, b0, b1);
      storePair(target + stride * 2, c0, c1);
      storePair(target + stride * 3, d0, d1);
    }
  }
}

function storePair(target: usize, first: v128, second: v128): void {
  v128.store(target, first);
  v128.store(target, second, 16);
}

/** Adds `weights[k]` × column k, for each k, to `out`. */
export function addColumns(weights: usize, columns: usize, count: u32, length: u32, out: usize): void {
  const stride = length * 4;
  let index: u32 = 0;
  for (; index + 4 <= count; index += 4) {
    const a = v128.load32_splat(weights + index * 4);
    const b = v128.load32_splat(weights + index * 4, 4);
    const c = v128.load32_splat(weights + index * 4, 8);
    const d = v128.load32_splat(weights + index * 4, 12);
    for (let at = out, end = out + stride, column = columns + index * stride; at < end; at += 16, column += 16) {
      const near = addProduct(addProduct(v128.load(at), a, v128.load(column)), b, v128.load(column + stride));
      const far = addProduct(f32x4.mul(c, v128.load(column + stride * 2)), d, v128.load(column + stride * 3));
      v128.store(at, f32x4.add(near, far));
    }
  }
  for (; index < count; index++) {
    const a = v128.load32_splat(weights + index * 4);
    for (let at = out, end = out + stride, column = columns + index * stride; at < end; at += 16, column += 16) {
      v128.store(at, addProduct(v128.load(at), a, v128.load(column)));
    }
  }
}

export function dot(a: usize, b: usize, length: u32): f64 {
  let total: f64 = 0;
  // Single precision is summed in short runs only, so that long columns stay accurate.
  for (let start: u32 = 0, bytes = length * 4; start < bytes; start += 4096) {
    let even = f32x4.splat(0);
    let odd = even;
    for (let at = start, end = min(start + 4096, bytes); at < end; at += 32) {
      even = addProduct(even, v128.load(a + at), v128.load(b + at));
      odd = addProduct(odd, v128.load(a + at, 16), v128.load(b + at, 16));
    }
    total += sumLanes(f32x4.add(even, odd));
  }
  return total;
}

export function square(values: usize, count: u32): void {
  for (let at = values, end = values + count * 4; at < end; at += 16)
    v128.store(at, f32x4.mul(v128.load(at), v128.load(at)));
}

export function exponentiate(values: usize, count: u32): void {
  for (let at = values, end = values + count * 4; at < end; at += 16)
    v128.store(at, inline.always(exp4(v128.load(at))));
}

/**
 * The first and second derivative of each row's loss at `margins + step × direction`, the second times the direction.
 * `signs` holds each row's weight, negative for a non-event. The loss is logistic, or the squared hinge.
 */
export function differentiate(
  margins: usize,
  direction: usize,
  step: f32,
  signs: usize,
  length: u32,
  isHinge: bool,
  slopes: usize,
  curves: usize,
): void {
  const steps = f32x4.splat(step);
  const ones = f32x4.splat(1);
  const zeros = f32x4.splat(0);
  for (let at: u32 = 0, end = length * 4; at < end; at += 16) {
    const along = v128.load(direction + at);
    const signed = v128.load(signs + at);
    const agreement = v128.xor(addProduct(v128.load(margins + at), steps, along), v128.and(signed, f32x4.splat(-0.0)));
    let pull: v128;
    let curve: v128;
    if (isHinge) {
      pull = f32x4.pmax(f32x4.sub(ones, agreement), zeros);
      curve = v128.and(ones, f32x4.gt(pull, zeros));
    } else {
      pull = inline.always(sigmoid4(f32x4.neg(agreement)));
      curve = f32x4.mul(pull, f32x4.sub(ones, pull));
    }
    v128.store(slopes + at, f32x4.neg(f32x4.mul(signed, pull)));
    v128.store(curves + at, f32x4.mul(f32x4.mul(f32x4.abs(signed), curve), along));
  }
}

/** Writes the indices of the `count` lowest of `length` distances, nearest first. `kept` is scratch for their values. */
export function selectNearest(distances: usize, length: u32, count: u32, out: usize, kept: usize): void {
  for (let rank: u32 = 0; rank < count; rank++) store<f32>(kept + rank * 4, Infinity);
  let worst = f32x4.splat(Infinity);
  for (let first: u32 = 0; first < length; first += 4) {
    let nearer = i32x4.bitmask(f32x4.lt(v128.load(distances + first * 4), worst));
    for (; nearer; nearer &= nearer - 1) {
      const index = first + ctz(nearer);
      const distance = load<f32>(distances + index * 4);
      let rank = count - 1;
      if (distance >= load<f32>(kept + rank * 4)) continue;
      for (; rank > 0 && load<f32>(kept + rank * 4 - 4) > distance; rank--) {
        store<f32>(kept + rank * 4, load<f32>(kept + rank * 4 - 4));
        store<u32>(out + rank * 4, load<u32>(out + rank * 4 - 4));
      }
      store<f32>(kept + rank * 4, distance);
      store<u32>(out + rank * 4, index);
      worst = v128.load32_splat(kept + count * 4 - 4);
    }
  }
}

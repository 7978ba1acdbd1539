// Makes the columns that the dense kernels work on. Each is `length` floats, a multiple of 8.

const ROWS_AT_ONCE: u32 = 16;

/** Copies some rows and features of a row-major matrix. A few rows at a time, so that they stay in the cache. */
export function gatherColumns(
  values: usize,
  width: u32,
  rowList: usize,
  rows: u32,
  features: usize,
  count: u32,
  length: u32,
  out: usize,
): void {
  for (let first: u32 = 0; first < rows; first += ROWS_AT_ONCE) {
    const end = min(first + ROWS_AT_ONCE, rows) * 4;
    for (let place: u32 = 0; place < count; place++) {
      const source = values + load<u32>(features + place * 4) * 4;
      const column = out + place * length * 4;
      for (let at = first * 4; at < end; at += 4) {
        store<f32>(column + at, load<f32>(source + load<u32>(rowList + at) * width * 4));
      }
    }
  }
  for (let place: u32 = 0; place < count; place++) {
    for (let row = rows; row < length; row++) store<f32>(out + (place * length + row) * 4, 0);
  }
}

/** Adds `weight × (value - knot)³` to `out`, where the value is above the knot. */
export function addCubes(values: usize, length: u32, knot: f32, weight: f32, out: usize): void {
  const knots = f32x4.splat(knot);
  const weights = f32x4.splat(weight);
  const zeros = f32x4.splat(0);
  for (let at: u32 = 0; at < length * 4; at += 16) {
    const beyond = f32x4.pmax(f32x4.sub(v128.load(values + at), knots), zeros);
    const cube = f32x4.mul(f32x4.mul(beyond, beyond), f32x4.mul(beyond, weights));
    v128.store(out + at, f32x4.add(v128.load(out + at), cube));
  }
}

/** Adds the products of two columns to `out`, row by row. */
export function addProducts(a: usize, b: usize, length: u32, out: usize): void {
  for (let at: u32 = 0; at < length * 4; at += 16) {
    v128.store(out + at, f32x4.add(v128.load(out + at), f32x4.mul(v128.load(a + at), v128.load(b + at))));
  }
}

/** Writes `intercept + slope × value`. */
export function writeLine(values: usize, length: u32, intercept: f32, slope: f32, out: usize): void {
  const intercepts = f32x4.splat(intercept);
  const slopes = f32x4.splat(slope);
  for (let at: u32 = 0; at < length * 4; at += 16) {
    v128.store(out + at, f32x4.add(intercepts, f32x4.mul(slopes, v128.load(values + at))));
  }
}

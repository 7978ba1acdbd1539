// Rows between two others, for SMOTE. All tables here are row-major.

/** Rounds step numbers back to values. `stepped` lists pairs of a feature and the address of its steps. */
export function restoreSteps(values: usize, rows: u32, width: u32, stepped: usize, count: u32): void {
  for (let pair = stepped; pair < stepped + count * 8; pair += 8) {
    const steps = load<u32>(pair, 4);
    for (let at = values + load<u32>(pair) * 4, end = values + rows * width * 4; at < end; at += width * 4) {
      // Adding 2^23 leaves the nearest whole number in the low bits.
      store<f32>(at, load<f32>(steps + (reinterpret<u32>(load<f32>(at) + 8388608) & 0xffff) * 4));
    }
  }
}

/** Features whose word in `numbers` is all ones are interpolated. The others come from the nearer parent. */
export function blendRows(
  table: usize,
  width: u32,
  numbers: usize,
  firsts: usize,
  seconds: usize,
  shares: usize,
  count: u32,
  out: usize,
): void {
  const bytes = width * 4;
  for (let child: u32 = 0; child < count; child++, out += bytes) {
    const first = table + load<u32>(firsts + child * 4) * bytes;
    const second = table + load<u32>(seconds + child * 4) * bytes;
    const share = v128.load32_splat(shares + child * 4);
    const isSecondNearer = f32x4.ge(share, f32x4.splat(0.5));
    for (let at: u32 = 0; at < bytes; at += 16) {
      const from = v128.load(first + at);
      const to = v128.load(second + at);
      const between = f32x4.add(from, f32x4.mul(share, f32x4.sub(to, from)));
      v128.store(out + at, v128.bitselect(between, v128.bitselect(to, from, isSecondNearer), v128.load(numbers + at)));
    }
  }
}

// What a forest's cuts gain. A tally has the weight in its low half, and the event weight in its high half.
// A gain is given as its bits, which order as the gains do, and is 0 where a side would be too small.

// With room to pad 256 offers to whole vectors.
const LEFTS = memory.data(2080, 64);
const BINS = memory.data(256, 64);
// Tells a feature that offers no cut from one that is constant.
const VARIES: u64 = 0x10000;

let minLeaf: i32 = 1;
let entropyTerms: usize = 0;

/** `terms` is a table of n log n for the entropy criterion, or 0 for Gini. */
export function startImpurity(leaf: u32, terms: usize): void {
  minLeaf = leaf;
  entropyTerms = terms;
}

function entropyOf(tally: u64): f64 {
  const weight = <u32>tally;
  const events = <u32>(tally >> 32);
  const terms = entropyTerms;
  return load<f64>(terms + weight * 8) - load<f64>(terms + events * 8) - load<f64>(terms + (weight - events) * 8);
}

function entropyGain(left: u64, total: u64): i32 {
  if (min(<i32>left, <i32>(total - left)) < minLeaf) return 0;
  return reinterpret<i32>(<f32>abs(entropyOf(total) - entropyOf(left) - entropyOf(total - left))) | 256;
}

/** Four cuts at once, each multiplied by the node's weight. */
function giniGains(leftWeights: v128, leftEvents: v128, weight: v128, events: v128, leaf: v128): v128 {
  const left = f32x4.convert_i32x4_s(leftWeights);
  const right = f32x4.sub(weight, left);
  const difference = f32x4.sub(f32x4.mul(f32x4.convert_i32x4_s(leftEvents), weight), f32x4.mul(events, left));
  const gains = f32x4.div(f32x4.mul(difference, difference), f32x4.mul(left, right));
  return v128.and(v128.or(gains, i32x4.splat(256)), f32x4.ge(f32x4.pmin(left, right), leaf));
}

function spread(value: i32): v128 {
  return f32x4.convert_i32x4_s(i32x4.splat(value));
}

/** Lists an occupied bin, with the tally of it and all below it. */
export function offerCut(index: u32, bin: u32, left: u64): void {
  store<u64>(index * 8, left, LEFTS);
  store<u8>(index, bin, BINS);
}

/** Gain in the high half; the last bin on the left and the first on the right in the low bytes. 0 if constant. */
export function bestOffer(count: u32, total: u64): u64 {
  if (count < 2) return 0;
  // An offer's number takes the place of its gain's last eight bits.
  let best = 0;
  if (entropyTerms) {
    for (let index: u32 = 0; index < count; index++)
      best = max(best, (entropyGain(load<u64>(index * 8, LEFTS), total) & ~255) | index);
  } else {
    v128.store(count * 8, i64x2.splat(0), LEFTS);
    const weight = spread(<i32>total);
    const events = spread(<i32>(total >> 32));
    const leaf = spread(minLeaf);
    const four = i32x4.splat(4);
    const lastBits = i32x4.splat(255);
    let bests = i32x4.splat(0);
    let indices = i32x4(0, 1, 2, 3);
    for (let at: u32 = 0, end = count * 8 - 8; at < end; at += 32) {
      const low = v128.load(at, LEFTS);
      const high = v128.load(at + 16, LEFTS);
      const weights = v128.shuffle<i32>(low, high, 0, 2, 4, 6);
      const gains = inline.always(giniGains(weights, v128.shuffle<i32>(low, high, 1, 3, 5, 7), weight, events, leaf));
      bests = i32x4.max_s(bests, v128.or(v128.andnot(gains, lastBits), indices));
      indices = i32x4.add(indices, four);
    }
    bests = i32x4.max_s(bests, v128.shuffle<i32>(bests, bests, 2, 3, 0, 1));
    best = max(i32x4.extract_lane(bests, 0), i32x4.extract_lane(bests, 1));
  }
  const bins = ((<u32>load<u8>(best & 255, BINS)) << 8) | load<u8>((best & 255) + 1, BINS);
  return ((<u64>(best & ~255)) << 32) | VARIES | bins;
}

/** The same for a flag, given the tally of either side. */
export function onlyCut(side: u64, total: u64): u64 {
  if (u32(side === 0) | u32(side === total)) return 0;
  const weights = i32x4.splat(<i32>side);
  const events = i32x4.splat(<i32>(side >> 32));
  const gain = entropyTerms
    ? entropyGain(side, total)
    : i32x4.extract_lane(
        inline.always(giniGains(weights, events, spread(<i32>total), spread(<i32>(total >> 32)), spread(minLeaf))),
        0,
      );
  return ((<u64>(gain & ~255)) << 32) | 1;
}

import type { NumberField } from '../core/cohort.ts';
import { clamp, firstAtLeast } from '../core/numbers.ts';
import type { FieldProfile, Quantiles } from '../model/profile.ts';

const STAND_INS = 2000;

const NORMAL: Quantiles = {
  shares: [0.005, 0.025, 0.1, 0.25, 0.5, 0.75, 0.9, 0.975, 0.995],
  values: [-2.576, -1.96, -1.282, -0.674, 0, 0.674, 1.282, 1.96, 2.576],
};

/** All that a model of format 1 allows: a log-normal for a quantity that is never negative, and otherwise a normal. */
function fromMoments(mean: number, deviation: number, isPositive: boolean): Quantiles {
  const spread = Math.sqrt(Math.log1p((deviation / mean) ** 2));
  const valueAt = (z: number): number =>
    isPositive ? mean * Math.exp(spread * z - spread ** 2 / 2) : mean + deviation * z;
  return { shares: NORMAL.shares, values: NORMAL.values.map(valueAt) };
}

/**
 * Sorted values that have a number's profiled distribution, and are no patient's. Beyond the outermost quantiles they
 * run to the ends of `seen`. There are none where the profile had too few values.
 */
export function standIns(
  { mean, deviation = 0, quantiles }: FieldProfile,
  { seen }: Pick<NumberField, 'seen'>,
): Float64Array {
  if (mean === undefined) return new Float64Array(0);
  const known = quantiles?.shares.length ? quantiles : fromMoments(mean, deviation, seen[0] >= 0 && mean > 0);
  const shares = [0, ...known.shares, 1];
  const values = [Math.min(seen[0], known.values[0]), ...known.values, Math.max(seen[1], ...known.values)];
  return Float64Array.from({ length: STAND_INS }, (_, place) => {
    const share = (place + 0.5) / STAND_INS;
    const above = clamp(firstAtLeast(shares, share), 1, shares.length - 1);
    const along = (share - shares[above - 1]) / (shares[above] - shares[above - 1]);
    return values[above - 1] + along * (values[above] - values[above - 1]);
  });
}

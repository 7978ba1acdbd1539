import { quantile, standardDeviation } from '../core/numbers.ts';
import type { Estimate } from '../results/summary.ts';
import type { Draws } from './bootstrap.ts';

/** A point of a curve, with the 95% interval of its height. */
export interface CurvePoint extends Estimate {
  x: number;
}

export type Point = Pick<CurvePoint, 'x' | 'value'>;

export const Z_95 = 1.959964;

export function resampledVariance({ resampled }: Pick<Draws, 'resampled'>): number {
  const defined = resampled.filter(Number.isFinite);
  return defined.length < 2 ? 0 : standardDeviation(defined) ** 2;
}

/** The 95% percentile interval, which always holds the value. Resamples in which the figure is undefined are left out. */
export function interval({ value, resampled, trainingVariance = 0 }: Draws): Estimate {
  const defined = resampled.filter(Number.isFinite).sort();
  if (defined.length < 2) return { value, low: value, high: value };
  // The (B + 1)p-th of B resamples: interpolating between the first and the last would narrow the interval.
  const tail = Math.max(0, (0.025 * (defined.length + 1) - 1) / (defined.length - 1));
  const reach = (distance: number): number => Math.hypot(Math.max(0, distance), Z_95 * Math.sqrt(trainingVariance));
  return {
    value,
    low: value - reach(value - quantile(defined, tail)),
    high: value + reach(quantile(defined, 1 - tail) - value),
  };
}

/** As `interval`, for a figure that cannot be negative. */
export function positiveInterval(draws: Draws): Estimate {
  const estimate = interval(draws);
  return { ...estimate, low: Math.max(0, estimate.low) };
}

/**
 * For observed/expected, whose percentiles fall short upwards where the events are few: normal on the logarithm.
 * Training adds nothing, as the level of the risks is learned from the event rate, whose error the resamples have.
 */
export function ratioInterval({ value, resampled }: Draws): Estimate {
  const variance = resampledVariance({ resampled: resampled.map(Math.log) });
  const factor = Math.exp(Z_95 * Math.sqrt(variance));
  return { value, low: value / factor, high: value * factor };
}

/**
 * For a figure from 0 to 1: Wilson's interval, for as many trials as would give the same variance. Percentiles fall
 * short on the side away from the nearer end. At an end every resample agrees, so the bound is Clopper and Pearson's.
 */
export function shareInterval(draws: Draws, patients: () => number): Estimate {
  const { value, trainingVariance = 0 } = draws;
  const spread = value * (1 - value);
  if (spread < 1e-12) {
    const bound = 0.025 ** (1 / patients());
    return value > 0.5 ? { value: 1, low: bound, high: 1 } : { value: 0, low: 0, high: 1 - bound };
  }
  const pull = (Z_95 ** 2 * (resampledVariance(draws) + trainingVariance)) / spread;
  const centre = (value + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * spread + pull ** 2 / 4) / (1 + pull);
  return { value, low: Math.min(value, centre - reach), high: Math.max(value, centre + reach) };
}

/** The paired interval of `first` minus `second`, over the resamples that both were measured on. */
export function difference(first: Draws, second: Draws): Estimate {
  const shared = first.resampled.subarray(0, second.resampled.length);
  const paired = {
    value: first.value - second.value,
    resampled: shared.map((value, resample) => value - second.resampled[resample]),
  };
  // Models of the same rows share most accidents of training, and what they do not share can at most double the variance.
  const apart = (first.trainingVariance ?? 0) + (second.trainingVariance ?? 0);
  return interval({ ...paired, trainingVariance: Math.min(apart, resampledVariance(paired)) });
}

/** The points at which the height is defined. */
export function curve(xs: ArrayLike<number>, heights: Draws[]): CurvePoint[] {
  return heights.flatMap((height, point) =>
    Number.isFinite(height.value) ? [{ x: xs[point], ...interval(height) }] : [],
  );
}

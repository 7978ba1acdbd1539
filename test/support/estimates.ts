import { expect } from 'vitest';

/** The references are normal approximations or other resamples, so a bound may differ by a small share of the interval's width. */
export function expectEstimate(estimate, [value, low, high], share = 0.08) {
  expect(estimate.value).toBeCloseTo(value, 6);
  expect(Math.abs(estimate.low - low)).toBeLessThan(share * (high - low));
  expect(Math.abs(estimate.high - high)).toBeLessThan(share * (high - low));
}

/** The share of the estimates whose interval holds the truth. */
export function coverage(estimates, truthOf) {
  const holds = ({ low, high }, place) => low <= truthOf(place) && truthOf(place) <= high;
  return estimates.filter(holds).length / estimates.length;
}

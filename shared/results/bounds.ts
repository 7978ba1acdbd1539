import type { Metrics } from './summary.ts';

export const CHANCE_AUC = 0.5;

/** Where the calibration slope and observed/expected are near enough to 1. */
export const CALIBRATED = { low: 0.8, high: 1.25 };

type Judged = Pick<Metrics, 'auc' | 'observedToExpected' | 'calibrationSlope'>;

export function beatsChance({ auc }: Pick<Metrics, 'auc'>): boolean {
  return auc.low > CHANCE_AUC;
}

/** What is clearly wrong with the size of the risks, if anything. The gate and the report both go by this. */
export function calibrationFault(metrics: Judged): string | undefined {
  const { observedToExpected, calibrationSlope } = metrics;
  if (observedToExpected.high < CALIBRATED.low) return 'too high';
  if (observedToExpected.low > CALIBRATED.high) return 'too low';
  // Risks that are all nearly alike, and rightly so, have a slope of 0 or less.
  if (!calibrationSlope || !beatsChance(metrics)) return undefined;
  if (calibrationSlope.high < CALIBRATED.low) return 'too extreme';
  if (calibrationSlope.low > CALIBRATED.high) return 'too close together';
  return undefined;
}

/** Whether the intervals rule out an error that would matter. */
export function isCalibrated({ observedToExpected, calibrationSlope }: Judged): boolean {
  return [observedToExpected, calibrationSlope].every(
    (estimate) => estimate && estimate.low >= CALIBRATED.low && estimate.high <= CALIBRATED.high,
  );
}

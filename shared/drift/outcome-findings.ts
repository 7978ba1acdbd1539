import { isHidden, roundedCount } from '../evaluate/disclosure.ts';
import { Z_95 } from '../evaluate/intervals.ts';
import type { Model } from '../model/model.ts';
import { CALIBRATED, calibrationFault } from '../results/bounds.ts';
import type { Estimate, Metrics, Notice } from '../results/summary.ts';
import { decimals, withInterval } from '../text/figures.ts';
import { type EventCount, zOfEvents } from './event-rate.ts';
import { referenceOf } from './reference.ts';

/** A fall in events is harder to show than a rise, having fewer to count, so it gets most of the false alarms. */
const MIN_Z_OF_FALL = 2.3;
const MIN_Z = 3;
const MIN_FALL_IN_AUC = 0.05;
const INTERVAL_IN_ERRORS = 2 * Z_95;

const RECALIBRATE = 'If the outcomes are complete, run "strokecast recalibrate" on this file.';

/** The figure from training is uncertain too, and a model that never was exact has not changed. */
function clearlyDiffers(now: Estimate | undefined, before: Estimate | undefined): boolean {
  if (!now || !before) return false;
  const error = Math.hypot(now.high - now.low, before.high - before.low) / INTERVAL_IN_ERRORS;
  return Math.abs(now.value - before.value) >= MIN_Z * error;
}

function rateFault(model: Model, count: EventCount): string | undefined {
  const { events, patients } = referenceOf(model);
  const ownVariance = count.expected ** 2 * (1 / events - 1 / patients);
  const z = zOfEvents(count, ownVariance);
  if (z > -MIN_Z_OF_FALL && z < MIN_Z) return undefined;
  const ratio = count.observed / count.expected;
  if (ratio >= CALIBRATED.low && ratio <= CALIBRATED.high) return undefined;
  const per100 = Math.round((100 * roundedCount(count.observed)) / count.expected);
  const occurred = isHidden(count.observed) ? `far ${ratio < 1 ? 'fewer' : 'more'}` : per100;
  return `The risks are too ${ratio < 1 ? 'high' : 'low'}: for every 100 events predicted, ${occurred} occurred.`;
}

function slopeFault({ metrics: before }: Model, metrics: Metrics): string | undefined {
  const { calibrationSlope } = metrics;
  const fault = calibrationFault({ ...metrics, observedToExpected: { value: 1, low: 1, high: 1 } });
  if (!fault || !calibrationSlope || !clearlyDiffers(calibrationSlope, before.calibrationSlope)) return undefined;
  return `The risks are ${fault}: the calibration slope is ${withInterval(calibrationSlope, decimals(2))}, where 1 is ideal.`;
}

/** What the outcomes show to have changed. Without `metrics`, there were too few events for more than their count. */
export function outcomeFindings(model: Model, count: EventCount, metrics: Metrics | null): Notice[] {
  const findings: Notice[] = [];
  const fault = rateFault(model, count) ?? (metrics && slopeFault(model, metrics));
  if (fault) findings.push({ code: 'miscalibrated', message: `${fault} ${RECALIBRATE}` });

  const before = model.metrics.auc;
  if (metrics && before.value - metrics.auc.value >= MIN_FALL_IN_AUC && clearlyDiffers(metrics.auc, before)) {
    findings.push({
      code: 'lower-auc',
      message: `The model ranks patients less well: its AUC is ${withInterval(metrics.auc)}, against ${withInterval(before)} when it was made. Recalibrating cannot mend that: check the export, then train on recent patients.`,
    });
  }
  return findings;
}

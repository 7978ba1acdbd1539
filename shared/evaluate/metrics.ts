import { type Confusion, type Rates, rates } from '../core/metrics.ts';
import { take } from '../core/numbers.ts';
import type { Estimate, Metrics } from '../results/summary.ts';
import { countPatients, type Draws, interval, measure, type Resamples, tally } from './bootstrap.ts';
import { measureFit, measureSlope } from './calibration.ts';
import { FEWEST_PATIENTS } from './disclosure.ts';
import { measureRanking } from './ranking.ts';

/** A model's answers beside the truth, one entry per row. */
export interface Scored {
  outcome: Uint8Array;
  groups: Int32Array;
  risk: Float64Array;
  flagged: Uint8Array;
}

export function scoredRows({ outcome, groups, risk, flagged }: Scored, rows: ArrayLike<number>): Scored {
  return {
    outcome: take(outcome, rows),
    groups: take(groups, rows),
    risk: take(risk, rows),
    flagged: take(flagged, rows),
  };
}

export function hasEnoughOfEach({ outcome, groups }: Scored): boolean {
  return [0, 1].every((value) => countPatients(groups, (row) => outcome[row] === value) >= FEWEST_PATIENTS);
}

const RATE_NAMES = ['accuracy', 'precision', 'recall', 'specificity', 'f1'] as const;

function confusionOf(counts: Int32Array): Confusion {
  return { trueNegatives: counts[0], falsePositives: counts[1], falseNegatives: counts[2], truePositives: counts[3] };
}

/** Every resample repeats a rate of 0 or 1, which would claim certainty, so these get Clopper and Pearson's bound. */
function withExactEdge(rate: Estimate, patients: () => number): Estimate {
  if (rate.value > 0 && rate.value < 1) return rate;
  const bound = 0.025 ** (1 / patients());
  return rate.value === 1 ? { value: 1, low: bound, high: 1 } : { value: 0, low: 0, high: 1 - bound };
}

function estimateRates({ outcome, groups, flagged }: Scored, resamples: Resamples): Record<keyof Rates, Estimate> {
  const count = tally(outcome.length, 4, (row) => 2 * outcome[row] + flagged[row]);
  const [accuracy, precision, recall, specificity, f1] = measure((weights) => {
    const all = rates(confusionOf(count(weights)));
    return RATE_NAMES.map((name) => all[name]);
  }, resamples).map(interval);
  return {
    accuracy: withExactEdge(accuracy, () => countPatients(groups)),
    precision: withExactEdge(precision, () => countPatients(groups, (row) => flagged[row] === 1)),
    recall: withExactEdge(recall, () => countPatients(groups, (row) => outcome[row] === 1)),
    specificity: withExactEdge(specificity, () => countPatients(groups, (row) => outcome[row] === 0)),
    f1,
  };
}

/** The ten metrics with their intervals. `auc` and `brier` keep their draws, for paired differences. */
export function measureMetrics(scored: Scored, resamples: Resamples): { metrics: Metrics; auc: Draws; brier: Draws } {
  const { outcome, risk } = scored;
  const { auc, averagePrecision } = measureRanking(outcome, risk, resamples);
  const { brier, observedToExpected } = measureFit(outcome, risk, resamples);
  const metrics = {
    auc: interval(auc),
    averagePrecision: interval(averagePrecision),
    brier: interval(brier),
    calibrationSlope: interval(measureSlope(outcome, risk, resamples)),
    observedToExpected: interval(observedToExpected),
    ...estimateRates(scored, resamples),
  };
  return { metrics, auc, brier };
}

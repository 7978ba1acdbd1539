import type { MetricName } from '../results/summary.ts';
import { decimals, type Format, finePercent } from '../text/figures.ts';

export const METRICS: Record<MetricName, { label: string; meaning: string; format: Format }> = {
  auc: { label: 'AUC', meaning: 'ranking; 0.5 is chance and 1 is perfect', format: decimals(3) },
  averagePrecision: { label: 'Average precision', meaning: 'chance gives the event rate', format: decimals(3) },
  brier: { label: 'Brier score', meaning: 'mean squared error; lower is better', format: decimals(4) },
  calibrationSlope: { label: 'Calibration slope', meaning: 'under 1, risks are too extreme', format: decimals(2) },
  observedToExpected: { label: 'Observed / expected', meaning: 'under 1, risks are too high', format: decimals(2) },
  accuracy: { label: 'Accuracy', meaning: 'patients rightly flagged or passed', format: finePercent },
  precision: { label: 'Precision', meaning: 'flagged patients who have the event', format: finePercent },
  recall: { label: 'Sensitivity', meaning: 'events that are flagged (recall)', format: finePercent },
  specificity: { label: 'Specificity', meaning: 'non-events that are not flagged', format: finePercent },
  f1: { label: 'F1', meaning: 'harmonic mean of precision and sensitivity', format: decimals(3) },
};

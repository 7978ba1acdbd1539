import { EXACT_NEIGHBOUR_ROWS } from '../kernels/distances.ts';
import { forest } from '../learners/forest.ts';
import { svm } from '../learners/svm.ts';
import type { DataSummary, Notice } from '../results/summary.ts';
import { MAX_FITNESS_PATIENTS } from '../select/fitness.ts';
import type { Settings } from '../settings/settings.ts';
import { MAX_TRAINING_ROWS } from './fold.ts';

/** Says where a large table was sampled or its neighbours approximated. */
export function samplingNotices({ rows, events }: DataSummary, { members, resampler, selector }: Settings): Notice[] {
  const rarer = Math.min(events, rows - events);
  const count = (limit: number | null): string => Number(limit).toLocaleString('en-US');
  const resampledRows = resampler === 'none' || resampler === 'weights' ? rows : 2 * (rows - rarer);
  const shortcuts = [
    rows > MAX_TRAINING_ROWS &&
      `the members learned from a sample of ${count(MAX_TRAINING_ROWS)} rows, and the risks are corrected for it`,
    resampler === 'smote' &&
      rarer > EXACT_NEIGHBOUR_ROWS &&
      'SMOTE sought neighbours within blocks of similar patients',
    members.includes('svm') &&
      resampledRows > svm.defaults.maxRows &&
      `the SVM learned from ${count(svm.defaults.maxRows)} rows`,
  ].filter(Boolean);
  if (shortcuts.length === 0) return [];
  if (members.includes('forest'))
    shortcuts.push(`each tree of the forest drew at most ${count(forest.defaults.maxDraws)} rows`);
  if (selector !== 'none') shortcuts.push(`columns were selected on at most ${count(MAX_FITNESS_PATIENTS)} patients`);
  return [
    { code: 'sampled', message: `The table is large, so ${shortcuts.join('; ')}. The figures come from every row.` },
  ];
}

import { EXACT_NEIGHBOUR_ROWS } from '../kernels/distances.ts';
import { forest } from '../learners/forest.ts';
import { kernelLogistic, svm } from '../learners/kernel-machines.ts';
import type { DataSummary, Notice } from '../results/summary.ts';
import type { Settings } from '../settings/settings.ts';
import { grouped } from '../text/figures.ts';
import { MAX_TRAINING_ROWS } from './fold.ts';
import { isChallenger, MAX_CHALLENGER_ROWS, membersOf, roleOf, searchOf } from './roles.ts';

/** Says where a large table was sampled or its neighbours approximated. */
export function samplingNotices({ rows, events }: DataSummary, settings: Settings): Notice[] {
  const { resampler, selector } = settings;
  const members = membersOf(settings);
  const rarer = Math.min(events, rows - events);
  const resampledRows = resampler === 'none' || resampler === 'weights' ? rows : 2 * (rows - rarer);
  const isTrusted = (name: string): boolean => members.includes(name) && !isChallenger(name, settings);
  const [svmRows, kernelRows] = [svm, kernelLogistic].map(({ defaults }) => defaults.maxRows);
  const shortcuts = [
    rows > MAX_TRAINING_ROWS &&
      `the members learned from a sample of ${grouped(MAX_TRAINING_ROWS)} rows, and the risks are corrected for it`,
    resampler === 'smote' &&
      rarer > EXACT_NEIGHBOUR_ROWS &&
      'SMOTE sought neighbours within blocks of similar patients',
    isTrusted('svm') && resampledRows > svmRows && `the SVM learned from ${grouped(svmRows)} rows`,
    isTrusted('kernel') && rows > kernelRows && `the kernel member learned from ${grouped(kernelRows)} rows`,
  ].filter(Boolean);
  if (shortcuts.length === 0) return [];
  if (members.some((name) => isChallenger(name, settings) && roleOf(name, settings).rows === 'oversampled')) {
    shortcuts.push(`the members on resampled rows learned from ${grouped(MAX_CHALLENGER_ROWS)} of them`);
  }
  if (isTrusted('forest'))
    shortcuts.push(`each tree of the forest drew at most ${grouped(Number(forest.defaults.maxDraws))} rows`);
  if (selector !== 'none')
    shortcuts.push(`columns were selected on at most ${grouped(searchOf(settings).maxPatients)} patients`);
  return [
    { code: 'sampled', message: `The table is large, so ${shortcuts.join('; ')}. The figures come from every row.` },
  ];
}

import type { Cohort } from '../core/cohort.ts';
import type { Line } from '../core/line.ts';
import { range, take } from '../core/numbers.ts';
import { createRandom } from '../core/random.ts';
import type { ThresholdRule } from '../ensemble/threshold.ts';
import { countPatients } from '../evaluate/scored.ts';
import { targetOf } from '../outcome/target-of.ts';
import { assignFolds, splitFold } from '../splits/folds.ts';
import { adjusted, fitRecalibration, localThreshold } from './recalibration-line.ts';

const FOLDS = 10;

/** Local patients, with the risks and the threshold of the model that is to be adjusted to them. */
export interface Adjustable {
  cohort: Cohort;
  risk: Float64Array;
  threshold: number;
  settings: ThresholdRule & { seed: number };
}

/** From the given rows alone, their censoring weights included. */
export function adjustTo(
  { cohort, risk, threshold, settings }: Adjustable,
  rows: Int32Array = range(risk.length),
): { line: Line; threshold: number } {
  const rowsPerPatient = rows.length / countPatients(take(cohort.groups, rows));
  const local = { ...targetOf(cohort, rows), risk: take(risk, rows), rowsPerPatient };
  const line = fitRecalibration(local);
  return { line, threshold: localThreshold(settings, local, line, threshold) };
}

/** Each row's risk and flag from an adjustment that never saw its patient. */
export function crossValidate(adjustable: Adjustable): { risk: Float64Array; flagged: Uint8Array } {
  const { outcome, groups } = adjustable.cohort;
  const folds = assignFolds(outcome, groups, FOLDS, createRandom(adjustable.settings.seed, 'recalibrate'));
  const risk = new Float64Array(outcome.length);
  const flagged = new Uint8Array(outcome.length);
  for (const fold of new Set(folds)) {
    const { train, test } = splitFold(folds, fold);
    const { line, threshold } = adjustTo(adjustable, train);
    for (const row of test) {
      risk[row] = adjusted(line, adjustable.risk[row]);
      flagged[row] = Number(risk[row] >= threshold);
    }
  }
  return { risk, flagged };
}

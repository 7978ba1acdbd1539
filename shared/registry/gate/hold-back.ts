import { beatsChance, CALIBRATED, CHANCE_AUC, calibrationFault } from '../../results/bounds.ts';
import type { Metrics, Notice } from '../../results/summary.ts';
import type { Settings } from '../../settings/settings.ts';
import { withInterval } from '../../text/figures.ts';
import type { KeptVersion, VersionFacts } from '../versions.ts';
import { clashes, isComparable, type Proposal } from './clashes.ts';
import { sameName } from './sameness.ts';

/** What the gate knows of a finished model. */
export interface Candidate extends Proposal {
  version: VersionFacts;
}

/** Every reason not to serve the candidate in place of the served version, the order of uploads aside. */
export function reasonsToHoldBack(candidate: Candidate, served: KeptVersion | undefined): Notice[] {
  const { version, settings } = candidate;
  return [
    ...noBetterThanChance(version.metrics),
    ...miscalibrated(version.metrics),
    ...(served && isComparable(version, served) ? clearlyWorse(candidate, served) : []),
    ...clashes(candidate, served),
    ...leftToAPerson(settings, served),
  ];
}

function noBetterThanChance(metrics: Metrics): Notice[] {
  if (beatsChance(metrics)) return [];
  const message = `The model may be no better than chance: its AUC is ${withInterval(metrics.auc)}, and the lower bound must be above ${CHANCE_AUC}. Check the outcome column, or add patients or stronger predictors.`;
  return [{ code: 'no-better-than-chance', message }];
}

function miscalibrated(metrics: Metrics): Notice[] {
  const fault = calibrationFault(metrics);
  if (!fault) return [];
  const { calibrationSlope, observedToExpected } = metrics;
  const slope = calibrationSlope ? ` and the calibration slope is ${withInterval(calibrationSlope)}` : '';
  const message = `The risks are ${fault}: observed/expected is ${withInterval(observedToExpected)}${slope}, where each should be from ${CALIBRATED.low} to ${CALIBRATED.high}. See the report's calibration curve, then add patients or leave out weak columns.`;
  return [{ code: 'miscalibrated', message }];
}

/** Compares stored intervals: the served model trained on most of the new export, so scoring it there would flatter it. */
function clearlyWorse({ version, settings }: Candidate, served: KeptVersion): Notice[] {
  const isLeftOut = ({ name }: { name: string }): boolean =>
    settings.ignore.some((ignored) => sameName(ignored, name)) ||
    settings.predictors?.some((pinned) => sameName(pinned, name)) === false;
  // Dropping a column on purpose, such as one that leaked the outcome, is meant to lower the figures.
  if (served.fields.some(isLeftOut) || version.metrics.auc.high >= served.metrics.auc.low) return [];
  const message = `The model is clearly worse than the served one: its AUC is ${withInterval(version.metrics.auc)} against ${withInterval(served.metrics.auc)}. Check the export for lost, blank or shuffled columns.`;
  return [{ code: 'clearly-worse', message }];
}

function leftToAPerson({ promotion }: Settings, served: KeptVersion | undefined): Notice[] {
  if (promotion === 'manual') {
    const message = 'The settings ask for manual promotion. Read the report, then promote the version.';
    return [{ code: 'manual', message }];
  }
  if (promotion === 'first' && served) {
    return [{ code: 'manual', message: 'Another version is served. Compare the two, then choose.' }];
  }
  return [];
}

import { CALIBRATED, LEAST_AUC } from '../../evaluate/bounds.ts';
import type { DataSummary, Estimate, Metrics, Notice } from '../../results/summary.ts';
import type { Settings } from '../../settings/settings.ts';
import { eventRate, withInterval } from '../../text/figures.ts';
import { quoted, typed } from '../../text/messages.ts';
import type { VersionRecord } from '../versions.ts';
import { callerBreaks, outcomeChange } from './callers.ts';
import { sameName } from './sameness.ts';

/** What the gate knows of a finished run. */
export interface Candidate {
  settings: Settings;
  data: DataSummary;
  warnings: Notice[];
  version: VersionRecord;
}

const POPULATION_RATIO = 2;
const Z_95 = 1.96;

/** Every reason not to serve the candidate in place of the served version, the order of uploads aside. */
export function reasonsToHoldBack(candidate: Candidate, served: VersionRecord | undefined): Notice[] {
  const { version, settings } = candidate;
  // The figures of models for different outcomes say nothing about each other.
  const comparable = served && !outcomeChange(served, version);
  return [
    noBetterThanChance(version.metrics),
    miscalibrated(version.metrics),
    ...outcomeProxies(candidate),
    ...(served ? callerBreaks(served, version) : []),
    comparable && clearlyWorse(candidate, served),
    comparable && differentPopulation(version, served),
    settings.promotion === 'manual' && {
      code: 'manual',
      message: 'The settings ask for manual promotion. Read the report, then promote the version.',
    },
  ].filter((reason): reason is Notice => Boolean(reason));
}

function noBetterThanChance({ auc }: Metrics): Notice | undefined {
  if (auc.low >= LEAST_AUC) return undefined;
  return {
    code: 'no-better-than-chance',
    message: `The model may be no better than chance: its AUC is ${withInterval(auc)}, and the lower bound must reach ${LEAST_AUC}. Check the outcome column, or add patients or stronger predictors.`,
  };
}

function miscalibrated({ calibrationSlope, observedToExpected }: Metrics): Notice | undefined {
  const isOff = ({ low, high }: Estimate): boolean => high < CALIBRATED.low || low > CALIBRATED.high;
  const faults = Object.entries({ 'calibration slope': calibrationSlope, 'observed/expected': observedToExpected })
    .filter(([, estimate]) => isOff(estimate))
    .map(([label, estimate]) => `${label} is ${withInterval(estimate)}`);
  if (faults.length === 0) return undefined;
  return {
    code: 'miscalibrated',
    message: `The risks are miscalibrated: ${faults.join(' and ')}, wholly outside ${CALIBRATED.low} to ${CALIBRATED.high}. See the report's calibration curve, then add patients or leave out weak columns.`,
  };
}

function outcomeProxies({ warnings, data, settings }: Candidate): Notice[] {
  const suspects = new Set(warnings.flatMap(({ code, columns = [] }) => (code === 'outcome-proxy' ? columns : [])));
  return data.predictors
    .filter(({ name }) => suspects.has(name) && !settings.keep.some((kept) => sameName(kept, name)))
    .map(({ name }) => ({
      code: 'outcome-proxy',
      message: `${quoted([name])} may give the outcome away. If it is known only after the event, train again with --ignore ${typed(name)}; if it is known at the time of prediction, with --keep ${typed(name)}.`,
      columns: [name],
    }));
}

/** Compares stored intervals: the served model trained on most of the new export, so scoring it there would flatter it. */
function clearlyWorse({ version, settings }: Candidate, served: VersionRecord): Notice | undefined {
  const isLeftOut = ({ name }: { name: string }): boolean =>
    settings.ignore.some((ignored) => sameName(ignored, name)) ||
    settings.predictors?.some((pinned) => sameName(pinned, name)) === false;
  // Dropping a column on purpose, such as one that leaked the outcome, is meant to lower the figures.
  if (served.fields.some(isLeftOut) || version.metrics.auc.high >= served.metrics.auc.low) return undefined;
  return {
    code: 'clearly-worse',
    message: `The model is clearly worse than the served one: its AUC is ${withInterval(version.metrics.auc)} against ${withInterval(served.metrics.auc)}. Check the export for lost, blank or shuffled columns.`,
  };
}

function differentPopulation(version: VersionRecord, served: VersionRecord): Notice | undefined {
  const [now, before] = [version.training, served.training];
  const ratio = (now.events * before.rows) / (before.events * now.rows);
  // The standard error of a log risk ratio.
  const error = Math.sqrt(1 / now.events - 1 / now.rows + 1 / before.events - 1 / before.rows);
  if (Math.max(ratio, 1 / ratio) < POPULATION_RATIO || Math.abs(Math.log(ratio)) <= Z_95 * error) return undefined;
  return {
    code: 'different-population',
    message: `This looks like a different population: the event rate is ${eventRate(now)} against the served version's ${eventRate(before)}, so the same patient's risk would change as much. Check how the rows were chosen, or train under another name.`,
  };
}

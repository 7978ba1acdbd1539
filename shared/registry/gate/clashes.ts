import { unitChanges } from '../../drift/unit-changes.ts';
import { Z_95 } from '../../evaluate/intervals.ts';
import type { DataSummary, Notice } from '../../results/summary.ts';
import type { Settings } from '../../settings/settings.ts';
import { eventRate } from '../../text/figures.ts';
import { counted, quoted, typed } from '../../text/messages.ts';
import type { KeptVersion, VersionFacts } from '../versions.ts';
import { type Contract, callerBreaks, outcomeChange } from './callers.ts';
import type { Patients } from './flags.ts';
import { sameName } from './sameness.ts';

/** What the gate knows of a model before it is trained. */
export interface Proposal {
  settings: Settings;
  data: DataSummary;
  warnings: Notice[];
  patients: Patients;
  version: Contract & Pick<VersionFacts, 'training' | 'parent'>;
}

type Counts = VersionFacts['training'];

const MAX_RATE_RATIO = 2;
const MIN_SHARE_OF_SERVED_COHORT = 0.5;

/** Every reason to hold a model back that lies in its table and its settings. */
export function clashes(proposal: Proposal, served: KeptVersion | undefined): Notice[] {
  const reasons = [...outcomeProxies(proposal), ...gravestWarnings(proposal, served)];
  if (!served) return reasons;
  const { version } = proposal;
  reasons.push(...callerBreaks(served, version));
  if (!isComparable(version, served)) return reasons;
  return [
    ...reasons,
    ...differentPopulation(version.training, served.training),
    ...smallerCohort(version.training, served.training),
  ];
}

/**
 * The figures of models for different outcomes say nothing about each other. Nor do those of a recalibration and its
 * parent: it ranks patients in the same way, and other patients are its purpose.
 */
export function isComparable(version: Proposal['version'], served: KeptVersion): boolean {
  const isRecalibration = version.parent !== undefined && [served.version, served.parent].includes(version.parent);
  return !isRecalibration && !outcomeChange(served, version);
}

function outcomeProxies({ warnings, data, settings }: Proposal): Notice[] {
  const suspects = new Set(warnings.flatMap(({ code, columns = [] }) => (code === 'outcome-proxy' ? columns : [])));
  return data.predictors
    .filter(({ name }) => suspects.has(name) && !settings.keep.some((kept) => sameName(kept, name)))
    .map(({ name }) => ({
      code: 'outcome-proxy',
      message: `${quoted([name])} may give the outcome away. If it is known only after the event, train again with --ignore ${typed(name)}; if it is known at the time of prediction, with --keep ${typed(name)}.`,
      columns: [name],
      answers: [
        { label: 'It is known only after the event', settings: { ignore: [name] } },
        { label: 'It is known at the time of prediction', settings: { keep: [name] } },
      ],
    }));
}

/** The table's own warnings, and one for each further column whose unit is not the served version's. */
export function warningsAgainst(
  { warnings, patients, settings }: Omit<Proposal, 'version'>,
  served?: KeptVersion,
): Notice[] {
  if (!served?.model) return warnings;
  const mixed = warnings.flatMap(({ code, columns = [] }) => (code === 'unit-change' ? columns : []));
  return [...warnings, ...unitChanges(served.model, patients, [...settings.keep, ...mixed])];
}

/** The warnings which say that the risks would be wrong. Each has its remedy already. */
function gravestWarnings({ warnings, version }: Proposal, served: KeptVersion | undefined): Notice[] {
  const holdsBack: Record<string, boolean> = {
    oversampled: true,
    'unit-change': true,
    // Once a version is served its event is settled, and another would break callers.
    'assumed-event': !served && version.parent === undefined,
    'unequal-follow-up': Boolean(version.outcome.period),
  };
  return warnings.filter(({ code }) => holdsBack[code]);
}

function differentPopulation(now: Counts, before: Counts): Notice[] {
  const ratio = (now.events * before.rows) / (before.events * now.rows);
  // The standard error of a log risk ratio.
  const error = Math.sqrt(1 / now.events - 1 / now.rows + 1 / before.events - 1 / before.rows);
  if (Math.max(ratio, 1 / ratio) < MAX_RATE_RATIO || Math.abs(Math.log(ratio)) <= Z_95 * error) return [];
  const message = `This looks like a different population: the event rate is ${eventRate(now)} against the served version's ${eventRate(before)}, so the same patient's risk would change as much. Check how the rows were chosen, or train under another name.`;
  return [{ code: 'different-population', message }];
}

/** A small cohort's intervals are wide, so that its model is never clearly worse. */
function smallerCohort(now: Counts, before: Counts): Notice[] {
  const share = Math.min(now.rows / before.rows, now.events / before.events);
  if (now.rows >= before.rows || share >= MIN_SHARE_OF_SERVED_COHORT) return [];
  const size = ({ rows, events }: Counts): string => `${counted(rows, 'row')} with ${counted(events, 'event')}`;
  const message = `The cohort is much smaller: ${size(now)}, where the served version learned from ${size(before)}. Export the earlier patients too, or use these to adjust the served version with "strokecast recalibrate".`;
  return [{ code: 'smaller-cohort', message }];
}

import { boundsOf } from '../../evaluate/disclosure.ts';
import type { FlaggedGroup } from '../../evaluate/group.ts';
import { calibrationFault } from '../../results/bounds.ts';
import type { Figures } from '../figures.ts';
import { shareText, wholePercent } from '../format.ts';
import { servedRow } from '../sections/thresholds.ts';
import type { Answer } from './comparisons.ts';

const MAX_WEAK_SPOTS = 4;
const NEARLY_ALL = 0.85;

function findingsOf({ metrics, recall, flagged }: FlaggedGroup, figures: Figures): string[] {
  const overall = servedRow(figures);
  const catchesFew = boundsOf(metrics?.recall ?? recall).high < boundsOf(overall.recall).low / 2;
  // A flag that nearly all of a group get tells its patients apart no better than their being in it.
  const flagsAll = boundsOf(flagged).low >= NEARLY_ALL && boundsOf(overall.flagged).high < NEARLY_ALL;
  const fault = metrics && calibrationFault(metrics);
  return [
    catchesFew &&
      `${typeof recall === 'number' ? 'only' : 'at most'} ${wholePercent(boundsOf(recall).high)} of events are caught`,
    flagsAll && `nearly everyone is flagged (${shareText(flagged, wholePercent)})`,
    fault && fault !== calibrationFault(figures.performance.metrics) && `the risks are ${fault}`,
  ].filter((finding) => typeof finding === 'string');
}

export function weakSpots(figures: Figures): Answer[] {
  const spots = figures.subgroups.flatMap((column) =>
    column.groups.flatMap((group) => {
      const findings = findingsOf(group, figures);
      return findings.length > 0 ? [`Where ${column.label} is ${group.label}, ${findings.join(' and ')}.`] : [];
    }),
  );
  if (spots.length === 0) return [];
  const more = spots.length > MAX_WEAK_SPOTS ? ' There are more under Subgroups.' : '';
  return [['Weak spots', spots.slice(0, MAX_WEAK_SPOTS).join(' ') + more]];
}

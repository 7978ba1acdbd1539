import type { Cohort } from '../core/cohort.ts';
import { logit, mean, sigmoid } from '../core/numbers.ts';
import { eventRate } from '../core/target.ts';
import type { Comparisons, Estimate, Metrics } from '../results/summary.ts';
import { MIN_PATIENTS, mapEstimate, rounded } from './disclosure.ts';
import { canJudge, onTheirOwn } from './follow-up.ts';
import { type Group, measureGroup, shownGroup } from './group.ts';
import { Z_95 } from './intervals.ts';
import { atNewSite, type Finding } from './new-site.ts';
import { countPatients, eventCount, patientsWith, rowCount, rowsByPart, type Scored, scoredRows } from './scored.ts';

export interface SiteFigures {
  count: number;
  /** The sites of ten patients or more, largest first. */
  groups: Group[];
  /** The sites' average with its 95% prediction interval; `null` where under three sites can be measured. */
  newSite: Record<'auc' | 'observedToExpected', Estimate | null>;
}

interface Site {
  name: string;
  scored: Scored;
  /** Whether enough of its patients were followed to the horizon. */
  isFollowed: boolean;
  metrics: Metrics | null;
}

// An AUC of 1 has no log-odds.
const AUC_FLOOR = 0.001;

function aucFinding({ metrics }: Site): Finding[] {
  if (!metrics) return [];
  const { value, low, high } = mapEstimate(metrics.auc, (auc) => logit(auc, AUC_FLOOR));
  return high > low ? [{ value, variance: ((high - low) / (2 * Z_95)) ** 2 }] : [];
}

/** A site counts by the events expected of it. Going by those seen would drop just the sites that have far too few. */
function ratioFinding({ scored, isFollowed }: Site): Finding[] {
  const expected = mean(scored.risk, scored.weight);
  const patients = countPatients(scored.groups);
  if (!isFollowed || !(expected * patients >= MIN_PATIENTS / 2)) return [];
  // Half an event keeps the logarithm finite.
  const observed = (eventRate(scored) * patients + 0.5) / (patients + 1);
  return [{ value: Math.log(observed / expected), variance: (1 - observed) / (patientsWith(scored, 1) + 0.5) }];
}

function predicted(findings: Finding[], back: (value: number) => number): Estimate | null {
  const estimate = atNewSite(findings);
  return estimate && mapEstimate(estimate, (value) => rounded(back(value)));
}

export function assessSites(
  scored: Scored,
  cohort: Cohort,
  seed: number,
): { summary: Comparisons['sites']; figures: SiteFigures } | undefined {
  if (!cohort.sites) return undefined;
  const { names, ofRow } = cohort.sites;
  const sites = rowsByPart(ofRow, names.length).flatMap((rows, site): Site[] => {
    if (rows.length === 0) return [];
    const own = onTheirOwn(scoredRows(scored, rows), cohort, rows);
    const isFollowed = canJudge(cohort, rows);
    return [{ name: names[site], scored: own, isFollowed, metrics: isFollowed ? measureGroup(own, seed) : null }];
  });
  const shown = sites.filter((site) => countPatients(site.scored.groups) >= MIN_PATIENTS);
  return {
    summary: sites.map((site) => ({
      name: site.name,
      rows: rowCount(site.scored),
      events: eventCount(site.scored),
      metrics: site.metrics,
    })),
    figures: {
      count: sites.length,
      groups: shown.map((site) => shownGroup(site.name, site.scored, site.metrics)).sort((a, b) => b.rows - a.rows),
      newSite: {
        auc: predicted(sites.flatMap(aucFinding), sigmoid),
        observedToExpected: predicted(sites.flatMap(ratioFinding), Math.exp),
      },
    },
  };
}

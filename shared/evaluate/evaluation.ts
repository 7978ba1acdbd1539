import type { Cohort } from '../core/cohort.ts';
import { take } from '../core/numbers.ts';
import { targetOf } from '../outcome/target-of.ts';
import type { Comparisons, Metrics, Notice } from '../results/summary.ts';
import { latestFifth } from '../splits/splits.ts';
import { assessBaseline, type BaselineFigures, notCompared } from './baseline.ts';
import { type Resamples, resamplePatients } from './bootstrap.ts';
import { describeFollowUp, type FollowUpFigures } from './follow-up.ts';
import { type Measured, measureMetrics } from './metrics.ts';
import { describePerformance, type Performance } from './performance.ts';
import { flagsAt, type Scored } from './scored.ts';
import { assessSites, type SiteFigures } from './sites.ts';
import { assessSubgroups, type Subgroups } from './subgroups.ts';
import { assessLatest, type Latest, type TemporalFigures } from './temporal.ts';

/** What a report may show of how a model did. The optional parts are there where the cohort has their column. */
export interface EvaluationFigures {
  performance: Performance;
  subgroups: Subgroups[];
  followUp?: FollowUpFigures;
  sites?: SiteFigures;
  temporal?: TemporalFigures;
  baseline?: BaselineFigures;
}

/** `metrics` and `comparisons` are exact, for a summary. `figures` hide small counts. */
export interface Evaluation {
  metrics: Metrics;
  comparisons: Comparisons;
  figures: EvaluationFigures;
  warnings: Notice[];
  /** For comparing other models with this one, in pairs. */
  measured: Measured;
  resamples: Resamples;
}

interface Context {
  cohort: Cohort;
  /** The served model's. */
  threshold: number;
  settings: { seed: number; subgroups: string[] };
}

export function evaluateScored(scored: Scored, { cohort, threshold, settings }: Context, latest?: Latest): Evaluation {
  const { seed } = settings;
  const resamples = resamplePatients(scored.groups, seed);
  const measured = measureMetrics(scored, resamples);
  const performance = describePerformance(scored, measured, threshold, resamples);
  const thresholds = performance.thresholds.map((row) => row.threshold);
  const sites = assessSites(scored, cohort, seed);
  const temporal = latest && assessLatest(latest, cohort, seed);
  const baseline = assessBaseline(scored, cohort, { threshold, thresholds, seed });
  return {
    metrics: measured.metrics,
    comparisons: {
      ...(sites && { sites: sites.summary }),
      ...(temporal && { temporal: temporal.summary }),
      ...(baseline && { baseline: baseline.summary }),
    },
    figures: {
      performance,
      subgroups: assessSubgroups({ ...scored, flagged: flagsAt(scored.risk, threshold) }, cohort, settings),
      followUp: cohort.followUp && describeFollowUp(scored, cohort.followUp),
      sites: sites?.figures,
      temporal: temporal?.figures,
      baseline: baseline?.figures,
    },
    warnings: cohort.baseline && !baseline ? [notCompared(cohort.baseline.name)] : [],
    measured,
    resamples,
  };
}

/** How a model that is taken as given did on a cohort. By default its risks rank the rows, and `threshold` flags them. */
export function evaluate(request: Context & Pick<Scored, 'risk' | 'score'> & { flagged?: Uint8Array }): Evaluation {
  const { cohort, risk, score, threshold, flagged = flagsAt(risk, threshold) } = request;
  const scored = { ...targetOf(cohort), groups: cohort.groups, risk, flagged, score };
  const fifth = cohort.dates && latestFifth(cohort.dates);
  // Where all rows have one date, none is later than another.
  const latest = fifth?.rows.length
    ? { ...fifth, risk: take(risk, fifth.rows), flagged: take(flagged, fifth.rows) }
    : undefined;
  return evaluateScored(scored, request, latest);
}

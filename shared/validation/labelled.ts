import { cohortRows } from '../core/cohort.ts';
import { sum, take } from '../core/numbers.ts';
import { judgeInputs } from '../drift/input-findings.ts';
import { columnsOf } from '../drift/readings.ts';
import { resamplePatients } from '../evaluate/bootstrap.ts';
import { type Measured, measureMetrics } from '../evaluate/metrics.ts';
import { countPatients, flagsAt, type Scored } from '../evaluate/scored.ts';
import { createScorer } from '../model/scorer.ts';
import { targetOf } from '../outcome/target-of.ts';
import type { Notice } from '../results/summary.ts';
import { summariseFollowUp } from '../table/columns/follow-up.ts';
import { summariseReading } from '../table/describe.ts';
import { type ReadCohort, readCohortAs } from '../table/read-cohort.ts';
import type { CheckRequest } from './request.ts';
import { watchTable } from './watch-table.ts';

/** A table with outcomes, as a model reads and scores it. */
export interface Labelled extends ReadCohort {
  risk: Float64Array;
  /** How its inputs differ from what the model expects. */
  findings: Notice[];
}

export async function readLabelled(request: CheckRequest): Promise<Labelled> {
  const { model, source, settings } = request;
  const read = await readCohortAs(source, model, settings);
  const { columns, groups } = read.cohort;
  const scorer = createScorer(model);
  const risk = scorer.risks(columns);
  // The rows that were left out may be the very ones in another unit.
  const hasRefusals = read.warnings.some(({ code }) => code === 'refused-rows');
  const raw = hasRefusals ? columnsOf((await watchTable(request)).sample, model.fields) : columns;
  const recent = { columns, risk, patients: countPatients(groups) };
  const { findings } = judgeInputs({ model, scorer, keep: settings.keep }, recent, raw);
  return { ...read, risk, findings };
}

export function labelledRows(all: Labelled, rows: Int32Array): Labelled {
  const cohort = cohortRows(all.cohort, rows);
  const { data } = summariseReading(cohort, all.data, []);
  const followUp = cohort.followUp && data.followUp && summariseFollowUp(cohort.followUp, data.followUp.time);
  const counts = { rows: rows.length, events: sum(cohort.outcome), followUp };
  return { ...all, cohort, risk: take(all.risk, rows), data: { ...data, ...counts } };
}

export function scoredOf({ cohort, risk }: Pick<Labelled, 'cohort' | 'risk'>, threshold: number): Scored {
  return { ...targetOf(cohort), groups: cohort.groups, risk, flagged: flagsAt(risk, threshold) };
}

export function measured(scored: Scored, seed: number): Measured {
  return measureMetrics(scored, resamplePatients(scored.groups, seed));
}

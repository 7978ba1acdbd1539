import { describeShift } from '../drift/shift.ts';
import { evaluate } from '../evaluate/evaluation.ts';
import { hasEnoughOfEach } from '../evaluate/scored.ts';
import { commonFigures, type ValidationFigures } from '../report/figures.ts';
import { renderReport } from '../report/report.ts';
import { verdictText } from '../report/verdict/verdict.ts';
import type { DataSummary, Notice } from '../results/summary.ts';
import { counted } from '../text/messages.ts';
import { labelledRows, measured, readLabelled, scoredOf } from './labelled.ts';
import { findNewPatients, overlapNotices, readFingerprints } from './new-patients.ts';
import type { CheckRequest } from './request.ts';
import type { ValidationSummary } from './summaries.ts';

export interface Validation {
  summary: ValidationSummary;
  figures: ValidationFigures;
  /** The HTML page. */
  report: string;
}

/** Collins, Ogundimu and Altman (Stat Med 2016;35:214) ask for at least this many events. */
const ADVISED_EVENTS = 100;

function sizeNotices({ rows, events }: DataSummary): Notice[] {
  if (Math.min(events, rows - events) >= ADVISED_EVENTS) return [];
  const message = `The figures rest on ${counted(events, 'event')} and ${counted(rows - events, 'non-event')}. A validation needs about ${ADVISED_EVENTS} of each to be precise, so go by the intervals.`;
  return [{ code: 'too-few-events', message }];
}

/** Scores a saved model on another labelled cohort. With shared patients, the report is of the others. It writes nothing. */
export async function validateModel(request: CheckRequest): Promise<Validation> {
  const { model, source, settings, name } = request;
  const { threshold } = model;
  const all = await readLabelled(request);
  const fresh = findNewPatients(await readFingerprints(request), all.cohort);
  const others = fresh.shared > 0 ? labelledRows(all, fresh.rows) : undefined;
  const shown = others && hasEnoughOfEach(scoredOf(others, threshold)) ? others : all;
  const { cohort, risk, data } = shown;

  const consequence =
    shown === all
      ? 'That flatters the figures, and too few other patients are left to judge by. Validate on patients who were not in training.'
      : `They would flatter the model, so judge it by the other ${counted(data.rows, 'row')}.`;
  const evaluation = evaluate({ cohort, risk, threshold, settings });
  const warnings = [
    ...overlapNotices(fresh, consequence),
    ...all.findings,
    ...all.warnings,
    ...evaluation.warnings,
    ...sizeNotices(data),
  ];
  const ofAll = shown === all ? null : measured(scoredOf(all, threshold), settings.seed);
  const overlap = { checked: fresh.checked, rows: fresh.shared };
  const figures: ValidationFigures = {
    kind: 'validation',
    ...commonFigures({ model, name, file: source.name, dataHash: all.dataHash, data, warnings, cohort, risk }),
    ...evaluation.figures,
    settings: { seed: settings.seed, subgroups: settings.subgroups },
    training: { ...model.training, metrics: model.metrics },
    shift: describeShift(model.fields, model.profile ?? [], cohort.columns),
    overlap: { ...overlap, shown: ofAll ? 'new' : 'all', all: ofAll?.shown ?? null },
  };
  const summary: ValidationSummary = {
    name,
    version: model.version,
    threshold,
    verdict: verdictText(figures).headline,
    data: all.data,
    metrics: (ofAll ?? evaluation).metrics,
    ...evaluation.comparisons,
    overlap: { ...overlap, metrics: ofAll && evaluation.metrics },
    warnings,
  };
  return { summary, figures, report: renderReport(figures) };
}

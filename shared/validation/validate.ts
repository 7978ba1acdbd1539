import { fromBytes } from '../core/bytes.ts';
import { type Cohort, cohortRows } from '../core/cohort.ts';
import { take, where } from '../core/numbers.ts';
import { describeShift } from '../drift/shift.ts';
import { evaluate } from '../evaluate/evaluation.ts';
import { hasEnoughOfEach } from '../evaluate/scored.ts';
import type { Model } from '../model/model.ts';
import { createScorer } from '../model/scorer.ts';
import { targetOf } from '../outcome/target-of.ts';
import { commonFigures, type Overlap, type ValidationFigures } from '../report/figures.ts';
import { renderReport } from '../report/report.ts';
import type { DataSummary, Metrics, Notice } from '../results/summary.ts';
import type { Settings } from '../settings/settings.ts';
import { keys } from '../store/keys.ts';
import type { Store } from '../store/store.ts';
import { readCohortAs, type TableSource } from '../table/read-cohort.ts';
import { grouped } from '../text/figures.ts';
import { counted } from '../text/messages.ts';
import type { Fingerprints } from './fingerprints.ts';
import { findOverlap } from './overlap.ts';

export interface ValidationRequest {
  model: Model;
  source: TableSource;
  settings: Settings;
  name: string;
  /** Where the model was trained. Without it, overlap with the training table is not checked. */
  store?: Store;
}

/** What `validate --json` prints, apart from the paths. */
export interface ValidationSummary {
  name: string;
  version: string;
  threshold: number;
  data: DataSummary;
  metrics: Metrics;
  /** `metrics` are those of the rows that match no training patient, where some do and enough do not. */
  overlap: { checked: boolean; rows: number; metrics: Metrics | null };
  warnings: Notice[];
}

export interface Validation {
  summary: ValidationSummary;
  figures: ValidationFigures;
  /** The HTML page. */
  report: string;
}

/** Collins, Ogundimu and Altman (Stat Med 2016;35:214) ask for at least this many events. */
const ADVISED_EVENTS = 100;

/** `unseen` are the rows of new patients, where some rows are not and enough are. */
type Shared = Pick<Overlap, 'checked' | 'rows'> & { unseen?: Int32Array };

function unchecked(cause: string): [Shared, Notice[]] {
  const message = `Overlap with the training table was not checked: ${cause} If the model was trained on some of these patients, the figures flatter it.`;
  return [{ checked: false, rows: 0 }, [{ code: 'overlap-not-checked', message }]];
}

async function checkOverlap({ model, name, store }: ValidationRequest, cohort: Cohort): Promise<[Shared, Notice[]]> {
  if (!store)
    return unchecked('a model file holds no fingerprints. Add --store and --name to say where it was trained.');
  const stored = await store.read(keys.fingerprints(name, model.version));
  if (!stored) return unchecked(`the store has no fingerprints for version ${model.version} of "${name}".`);
  const matched = findOverlap(fromBytes<Fingerprints>(stored), cohort);
  if (!matched) return unchecked('its rows are too alike to tell one patient from another.');
  if (matched.length === 0) return [{ checked: true, rows: 0 }, []];

  const seen = new Set(matched);
  const others = where(cohort.outcome.length, (row) => !seen.has(row));
  const unseen = hasEnoughOfEach({ ...targetOf(cohort, others), groups: take(cohort.groups, others) })
    ? others
    : undefined;
  const remedy = unseen
    ? `Rely on the figures without them, for the other ${counted(unseen.length, 'row')}.`
    : 'Too few other patients are left to judge it by. Validate on patients who were not in the training table.';
  const message = `${grouped(matched.length)} of ${counted(cohort.outcome.length, 'row')} match patients in the training table, more than chance explains, so the figures for all rows flatter the model. ${remedy}`;
  return [{ checked: true, rows: matched.length, unseen }, [{ code: 'overlaps-training', message }]];
}

function sizeNotices({ rows, events }: DataSummary): Notice[] {
  if (Math.min(events, rows - events) >= ADVISED_EVENTS) return [];
  const message = `The cohort has ${counted(events, 'event')} and ${counted(rows - events, 'non-event')}. A validation needs about ${ADVISED_EVENTS} of each to be precise, so go by the intervals.`;
  return [{ code: 'too-few-events', message }];
}

/** Scores a saved model on another labelled cohort. It writes nothing. */
export async function validateModel(request: ValidationRequest): Promise<Validation> {
  const { model, source, settings, name } = request;
  const { cohort, data, dataHash, warnings: audit } = await readCohortAs(source, model, settings);
  const risk = createScorer(model).risks(cohort.columns);
  const [{ unseen, ...overlap }, overlapNotices] = await checkOverlap(request, cohort);
  const warnings = [...overlapNotices, ...audit, ...sizeNotices(data)];
  const { threshold } = model;
  const judged = unseen ? { cohort: cohortRows(cohort, unseen), risk: take(risk, unseen) } : { cohort, risk };
  const evaluation = evaluate({ ...judged, threshold, settings });
  const all = unseen && evaluate({ cohort, risk, threshold, settings });
  const figures: ValidationFigures = {
    kind: 'validation',
    ...commonFigures({ model, name, file: source.name, dataHash, data, warnings, ...judged }),
    settings: { seed: settings.seed, subgroups: settings.subgroups },
    training: { ...model.training, metrics: model.metrics },
    shift: describeShift(model.fields, model.profile ?? [], cohort.columns),
    overlap: { ...overlap, shown: all ? 'new' : 'all', all: all?.figures.performance.metrics ?? null },
    ...evaluation.figures,
  };
  const summary = {
    name,
    version: model.version,
    threshold,
    data,
    metrics: (all ?? evaluation).metrics,
    ...evaluation.comparisons,
    overlap: { ...overlap, metrics: all ? evaluation.metrics : null },
    warnings,
  };
  return { summary, figures, report: renderReport(figures) };
}

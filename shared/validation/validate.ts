import { fromBytes } from '../core/bytes.ts';
import type { Cohort } from '../core/cohort.ts';
import { where } from '../core/numbers.ts';
import { describeShift } from '../drift/shift.ts';
import { resamplePatients } from '../evaluate/bootstrap.ts';
import { describeCohort } from '../evaluate/describe.ts';
import { describeEffects } from '../evaluate/effects.ts';
import { hasEnoughOfEach, type Scored, scoredRows } from '../evaluate/metrics.ts';
import { assess, type Performance } from '../evaluate/performance.ts';
import { assessSubgroups } from '../evaluate/subgroups.ts';
import type { Model } from '../model/model.ts';
import { createScorer } from '../model/scorer.ts';
import { figuresOfModel, type Overlap, type ValidationFigures } from '../report/figures.ts';
import { grouped } from '../report/format.ts';
import { renderReport } from '../report/report.ts';
import type { DataSummary, Metrics, Notice } from '../results/summary.ts';
import type { Settings } from '../settings/settings.ts';
import { keys } from '../store/keys.ts';
import type { Store } from '../store/store.ts';
import { readCohortAs, type TableSource } from '../table/read-cohort.ts';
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

function performanceOf(scored: Scored, seed: number): Performance {
  return assess(scored, resamplePatients(scored.groups, seed)).performance;
}

function unchecked(cause: string): [Overlap, Notice[]] {
  const message = `Overlap with the training table was not checked: ${cause} If the model was trained on some of these patients, the figures flatter it.`;
  return [{ checked: false, rows: 0, without: null }, [{ code: 'overlap-not-checked', message }]];
}

async function checkOverlap(
  { model, name, store, settings }: ValidationRequest,
  cohort: Cohort,
  scored: Scored,
): Promise<[Overlap, Notice[]]> {
  if (!store)
    return unchecked('a model file holds no fingerprints. Add --store and --name to say where it was trained.');
  const stored = await store.read(keys.fingerprints(name, model.version));
  if (!stored) return unchecked(`the store has no fingerprints for version ${model.version} of "${name}".`);
  const matched = findOverlap(fromBytes<Fingerprints>(stored), cohort);
  if (!matched) return unchecked('its rows are too alike to tell one patient from another.');
  if (matched.length === 0) return [{ checked: true, rows: 0, without: null }, []];

  const seen = new Set(matched);
  const others = scoredRows(
    scored,
    where(scored.risk.length, (row) => !seen.has(row)),
  );
  const without = hasEnoughOfEach(others) ? performanceOf(others, settings.seed) : null;
  const remedy = without
    ? `Rely on the figures without them, for the other ${counted(without.rows, 'row')}.`
    : 'Too few other patients are left to judge it by. Validate on patients who were not in the training table.';
  const message = `${grouped(matched.length)} of ${counted(scored.risk.length, 'row')} match patients in the training table, more than chance explains, so the figures for all rows flatter the model. ${remedy}`;
  return [{ checked: true, rows: matched.length, without }, [{ code: 'overlaps-training', message }]];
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
  const scorer = createScorer(model);
  const risk = scorer.risks(cohort.columns);
  const flagged = Uint8Array.from(risk, (value) => Number(value >= model.threshold));
  const scored = { outcome: cohort.outcome, groups: cohort.groups, risk, flagged };
  const [overlap, overlapNotices] = await checkOverlap(request, cohort, scored);
  const warnings = [...overlapNotices, ...audit, ...sizeNotices(data)];
  const figures: ValidationFigures = {
    kind: 'validation',
    ...figuresOfModel(model, name),
    file: source.name,
    dataHash,
    settings: { seed: settings.seed, subgroups: settings.subgroups },
    data,
    warnings,
    cohort: describeCohort(cohort),
    training: { ...model.training, metrics: model.metrics },
    shift: describeShift(model.fields, model.profile ?? [], cohort.columns),
    overlap,
    performance: performanceOf(scored, settings.seed),
    subgroups: assessSubgroups(scored, cohort, settings),
    effects: describeEffects(scorer, model.fields, cohort.columns, risk),
  };
  const summary = {
    name,
    version: model.version,
    threshold: model.threshold,
    data,
    metrics: figures.performance.metrics,
    overlap: { checked: overlap.checked, rows: overlap.rows, metrics: overlap.without?.metrics ?? null },
    warnings,
  };
  return { summary, figures, report: renderReport(figures) };
}

import { toBytes } from '../core/bytes.ts';
import type { Cohort } from '../core/cohort.ts';
import { InputError } from '../core/errors.ts';
import type { Line } from '../core/line.ts';
import { mean } from '../core/numbers.ts';
import { profileCohort } from '../drift/profile-cohort.ts';
import { evaluate } from '../evaluate/evaluation.ts';
import { difference } from '../evaluate/intervals.ts';
import { measureMetrics } from '../evaluate/metrics.ts';
import { patientsWith } from '../evaluate/scored.ts';
import { sealModel } from '../model/file.ts';
import type { Model, TrainedModel } from '../model/model.ts';
import { recalibrated } from '../model/recalibration.ts';
import { publishVersion } from '../registry/publish.ts';
import { commonFigures, type RecalibrationFigures } from '../report/figures.ts';
import { renderReport } from '../report/report.ts';
import type { Settings } from '../settings/settings.ts';
import { keys } from '../store/keys.ts';
import { checkModelName } from '../store/names.ts';
import { newRunId } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import { decimals, finePercent, grouped } from '../text/figures.ts';
import { counted } from '../text/messages.ts';
import { type Fingerprints, takeFingerprints } from './fingerprints.ts';
import { type Labelled, labelledRows, readLabelled, scoredOf } from './labelled.ts';
import { findNewPatients, overlapNotices, readFingerprints } from './new-patients.ts';
import { adjustTo, crossValidate } from './recalibrate-folds.ts';
import { adjusted, NO_CHANGE } from './recalibration-line.ts';
import { type CheckRequest, checkSettings } from './request.ts';
import type { RecalibrationSummary } from './summaries.ts';

/** Each fold must learn from a patient with the event and from one without. Few of them simply change nothing. */
const MIN_OF_EACH = 2;

export interface RecalibrationRequest extends CheckRequest {
  store: Store;
  /** The name that gets the new version. Default: `name`. */
  as?: string;
}

/** The patients who were not in training. Those of an earlier recalibration taught two numbers, and may teach them again. */
async function localPatients(request: CheckRequest, fingerprints: Fingerprints | string): Promise<Labelled> {
  const all = await readLabelled(request);
  const units = all.findings.filter(({ code }) => code === 'unit-change');
  if (units.length > 0)
    throw new InputError(`Nothing was recalibrated. ${units.map(({ message }) => message).join(' ')}`);

  const ofTraining = typeof fingerprints === 'string' ? fingerprints : { ...fingerprints, recalibrations: [] };
  const fresh = findNewPatients(ofTraining, all.cohort);
  const overlap = overlapNotices(fresh, 'They were left out.');
  const local = fresh.shared > 0 ? labelledRows(all, fresh.rows) : all;
  const scored = scoredOf(local, request.model.threshold);
  const [without, withEvent] = [0, 1].map((value) => patientsWith(scored, value));
  if (Math.min(without, withEvent) >= MIN_OF_EACH) return { ...local, warnings: [...overlap, ...all.warnings] };
  const cause = fresh.shared > 0 ? `${overlap[0].message} That leaves` : 'The table has';
  throw new InputError(
    `${cause} ${counted(withEvent, 'patient')} with the event and ${grouped(without)} without, which is too few. Recalibrate on patients who were not in training, with about 100 events or more.`,
  );
}

/** From now on, monitoring compares patients with the local ones. */
function adjustedModel(
  parent: Model,
  line: Line,
  threshold: number,
  local: Labelled,
  settings: Settings,
): TrainedModel {
  const model = recalibrated(parent, line, threshold);
  const risks = local.risk.map((risk) => adjusted(line, risk));
  const { profile, reference } = profileCohort(model, local.cohort, risks, settings);
  return { ...model, reference: { ...reference, inputs: profile } };
}

function verdictOf(line: Line, before: Float64Array): string {
  if (line === NO_CHANGE) return 'The outcomes give no reason to change the risks';
  const after = before.map((risk) => adjusted(line, risk));
  const slope = line.slope === 1 ? '' : `, and their log-odds spread ${decimals(2)(line.slope)} times as far`;
  return `These patients' risks go from ${finePercent(mean(before))} to ${finePercent(mean(after))} on average${slope}`;
}

/** A version that knew only the local patients would take those of training for new ones, so it gets both or neither. */
async function keepFingerprints(
  store: Store,
  key: string,
  earlier: Fingerprints | string,
  cohort: Cohort,
): Promise<void> {
  if (typeof earlier === 'string') return;
  const recalibrations = [...(earlier.recalibrations ?? []), takeFingerprints(cohort)];
  await store.create(key, toBytes({ ...earlier, recalibrations }));
}

/** Adjusts a model to labelled local patients, and offers the result to the gate as a new version. */
export async function recalibrateModel(request: RecalibrationRequest): Promise<RecalibrationSummary> {
  const { model: parent, source, settings, store } = request;
  const name = checkModelName(request.as ?? request.name);
  const uploadedAt = new Date().toISOString();
  const fingerprints = await readFingerprints(request);
  const local = await localPatients(request, fingerprints);
  const { cohort, data, dataHash, warnings } = local;

  const adjustable = { cohort, risk: local.risk, threshold: parent.threshold, settings };
  const { line, threshold } = adjustTo(adjustable);
  const heldOut = crossValidate(adjustable);
  const after = evaluate({ cohort, ...heldOut, score: local.risk, threshold, settings });
  const before = measureMetrics(scoredOf(local, parent.threshold), after.resamples);
  const brierGain = difference(before.brier, after.measured.brier);
  const model = sealModel(adjustedModel(parent, line, threshold, local, settings), after.metrics);

  const file = source.name;
  const figures: RecalibrationFigures = {
    kind: 'recalibration',
    ...commonFigures({ model, name, file, dataHash, data, warnings, cohort, risk: heldOut.risk }),
    ...after.figures,
    settings: { seed: settings.seed, sensitivity: settings.sensitivity, ...model.reference?.rule },
    parent: parent.version,
    adjustment: line,
    before: before.shown,
    brierGain,
  };
  await keepFingerprints(store, keys.fingerprints(name, model.version), fingerprints, cohort);
  // Another name's own wish for manual promotion holds too.
  const isOwnRule = name === request.name || settings.promotion !== 'automatic';
  const { promotion } = isOwnRule ? settings : await checkSettings(store, name);
  const published = await publishVersion(store, name, {
    model,
    runId: newRunId(uploadedAt),
    file,
    uploadedAt,
    settings: { ...settings, promotion },
    data,
    warnings,
    patients: cohort,
    report: renderReport(figures),
  });
  return {
    name,
    ...published,
    parent: parent.version,
    verdict: verdictOf(line, local.risk),
    threshold,
    line,
    data,
    before: before.metrics,
    metrics: after.metrics,
    brierGain,
  };
}

import { DEFAULT_NAME, DEFAULT_STORE } from '../cli/defaults.ts';
import { chosenModel } from '../cli/inputs.ts';
import type { Model } from '../shared/model/model.ts';
import type { Prediction } from '../shared/predict/prediction.ts';
import { createPredictor } from '../shared/predict/predictor.ts';
import type { Summary } from '../shared/results/summary.ts';
import type { SettingsInput } from '../shared/settings/settings.ts';
import type { ModelChoice, StoredModel, Table } from './options.ts';

export { summaryText } from '../cli/runner/summary-text.ts';
export type { Field } from '../shared/core/cohort.ts';
export { isInputError } from '../shared/core/errors.ts';
export type { Estimate, Metrics, Notice } from '../shared/results/summary.ts';
export { createSample, type SampleOptions, type SamplePatient, sampleCsv } from '../shared/sample/sample.ts';
export type { MonitorSummary, RecalibrationSummary, ValidationSummary } from '../shared/validation/summaries.ts';
export { monitor, recalibrate, validate } from './checks.ts';
export type { CheckOptions, RecalibrateOptions, StoredModel, Table } from './options.ts';
export type { Prediction, SettingsInput as Settings, Summary };

export interface TrainOptions {
  /** Laid over the store's `settings/NAME.json`. */
  settings?: SettingsInput;
  /** A folder. Default: `.strokecast`. */
  store?: string;
  /** The model's name in the store. Default: `default`. */
  name?: string;
  threads?: number;
  /** Told of the stage that is under way, in words. */
  onProgress?: (text: string) => void;
  /** Stops the run. Training again on the same table and settings resumes it. */
  signal?: AbortSignal;
}

/** Runs the whole workflow on a file, or on a file's content, and resolves also when the model is held back. */
export async function train(table: Table, options: TrainOptions = {}): Promise<Summary> {
  const { store = DEFAULT_STORE, name = DEFAULT_NAME, settings = {}, threads, onProgress, signal } = options;
  // Imported here, so that a program which only scores never loads the training code.
  const { trainLocally } = await import('../cli/runner/train-locally.ts');
  const source = typeof table === 'string' ? table : { name: table.name, bytes: Buffer.from(table.content) };
  return trainLocally({ table: source, store, name, settings, threads, onProgress, signal });
}

/** A patient's values by field name. Letter case, order and further fields do not matter. */
export type Patient = object;

/** One patient gives one prediction, and a list gives a list in the same order. */
export interface Score {
  (patients: readonly Patient[]): Prediction[];
  (patient: Patient): Prediction;
}

export interface LoadedModel
  extends Pick<Model, 'version' | 'parent' | 'outcome' | 'fields' | 'threshold' | 'metrics'> {
  /** A patient who cannot be scored gets a null `risk` and an `error`. */
  predict: Score;
  /** As `predict`, with a `baseline` and `contributions` that add up to the risk. */
  explain: Score;
}

/** Opens a model file, or a store's served version. */
export async function loadModel(source: string | StoredModel = {}): Promise<LoadedModel> {
  const choice: ModelChoice = typeof source === 'string' ? { model: source } : source;
  const { store = DEFAULT_STORE, name = DEFAULT_NAME } = choice;
  const model = await chosenModel({ ...choice, store, name });
  const predictor = createPredictor(model);
  const score = (explain: boolean): Score =>
    ((input: Patient) =>
      Array.isArray(input)
        ? predictor.predict(input, { explain })
        : predictor.predict([input], { explain })[0]) as Score;
  const { version, parent, outcome, fields, threshold, metrics } = model;
  return { version, parent, outcome, fields, threshold, metrics, predict: score(false), explain: score(true) };
}

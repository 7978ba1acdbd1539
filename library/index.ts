import { chosenModel } from '../cli/inputs.ts';
import { InputError } from '../shared/core/errors.ts';
import type { Model } from '../shared/model/model.ts';
import type { Prediction } from '../shared/predict/prediction.ts';
import { createPredictor } from '../shared/predict/predictor.ts';
import { hasBeenServed, readModel } from '../shared/registry/served.ts';
import type { Summary } from '../shared/results/summary.ts';
import type { SettingsInput } from '../shared/settings/settings.ts';
import { openStore } from '../shared/store/open.ts';

export { summaryText } from '../cli/runner/summary-text.ts';
export type { Field } from '../shared/core/cohort.ts';
export { isInputError } from '../shared/core/errors.ts';
export type { Estimate, Metrics, Notice } from '../shared/results/summary.ts';
export { createSample, type SampleOptions, type SamplePatient, sampleCsv } from '../shared/sample/sample.ts';
export type { Prediction, SettingsInput as Settings, Summary };

const DEFAULTS = { store: '.strokecast', name: 'default' };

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
export async function train(
  table: string | { name: string; content: string | Uint8Array },
  options: TrainOptions = {},
): Promise<Summary> {
  const { store = DEFAULTS.store, name = DEFAULTS.name, settings = {}, threads, onProgress, signal } = options;
  // Imported here, so that a program which only scores never loads the training code.
  const { trainLocally } = await import('../cli/runner/train-locally.ts');
  const source = typeof table === 'string' ? table : { name: table.name, bytes: Buffer.from(table.content) };
  return trainLocally({ table: source, store, name, settings, threads, onProgress, signal });
}

export interface StoredModel {
  /** A folder or `s3://BUCKET`. Default: `.strokecast`. */
  store?: string;
  /** Default: `default`. */
  name?: string;
  /** A version that is or has been served. Default: the served one. */
  version?: string;
}

/** A patient's values by field name. Letter case, order and further fields do not matter. */
export type Patient = object;

/** One patient gives one prediction, and a list gives a list in the same order. */
export interface Score {
  (patients: readonly Patient[]): Prediction[];
  (patient: Patient): Prediction;
}

export interface LoadedModel extends Pick<Model, 'version' | 'outcome' | 'fields' | 'threshold' | 'metrics'> {
  /** A patient who cannot be scored gets a null `risk` and an `error`. */
  predict: Score;
  /** As `predict`, with a `baseline` and `contributions` that add up to the risk. */
  explain: Score;
}

/** Opens a model file, or a store's served version. */
export async function loadModel(source: string | StoredModel = {}): Promise<LoadedModel> {
  const model =
    typeof source === 'string' ? await chosenModel({ ...DEFAULTS, model: source }) : await fromStore(source);
  const predictor = createPredictor(model);
  const score = (explain: boolean): Score =>
    ((input: Patient) =>
      Array.isArray(input)
        ? predictor.predict(input, { explain })
        : predictor.predict([input], { explain })[0]) as Score;
  const { version, outcome, fields, threshold, metrics } = model;
  return { version, outcome, fields, threshold, metrics, predict: score(false), explain: score(true) };
}

async function fromStore({ store = DEFAULTS.store, name = DEFAULTS.name, version }: StoredModel): Promise<Model> {
  if (version === undefined) return chosenModel({ store, name });
  const opened = await openStore(store);
  if (await hasBeenServed(opened, name, version)) return (await readModel(opened, name, version)) as Model;
  throw new InputError(`"${name}" has never served version "${version}". "strokecast models" lists its versions.`);
}

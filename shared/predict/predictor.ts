import { countPatient, type PredictionCounts } from '../drift/counts.ts';
import { columnsOf, isSound } from '../drift/readings.ts';
import { createExplainer, type Explainer } from '../explain/explainer.ts';
import type { TrainedModel } from '../model/model.ts';
import { createScorer } from '../model/scorer.ts';
import { createPatientReader, type PatientReading } from '../table/patient.ts';
import type { Prediction } from './prediction.ts';

/** Cells read and scored in one step, which then takes a millisecond or two. */
const CELLS_PER_STEP = 640;

/** An interval is rounded outwards to seven decimals, which are quicker to write than seventeen. */
const INTERVAL_STEPS = 1e7;

const NOT_A_RECORD: PatientReading = {
  values: new Float64Array(0),
  imputed: [],
  warnings: [],
  faults: [{ field: '', message: 'A patient must be an object of field names and values.' }],
};

export interface PredictOptions {
  explain?: boolean;
  /** The patients are added to these. */
  counts?: PredictionCounts;
}

/** Short steps of work, each of which gives the predictions that it finished, if any. */
export type Steps = Generator<Prediction[], void>;

export interface Predictor {
  /** One prediction per record, in order. A record that cannot be scored does not stop the others. */
  predict(patients: readonly unknown[], options?: PredictOptions): Prediction[];
  predictInSteps(patients: readonly unknown[], options?: PredictOptions): Steps;
  /** For patients who have been read already, as a file's are. `ids` has one entry for each. */
  predictReadings(readings: PatientReading[], ids: Prediction['id'][], options?: PredictOptions): Steps;
  /** Built on first use. */
  explainer(): Explainer;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The member `id`, or else the one named like the training table's identifier. */
function idOf(patient: unknown, identifier: string | null): Prediction['id'] {
  if (!isRecord(patient)) return undefined;
  const id = patient.id ?? patient[identifier ?? 'id'];
  // A longer number has lost digits on its way, and could be another patient's.
  return typeof id === 'string' || Number.isSafeInteger(id) ? (id as string | number) : undefined;
}

function refusal({ faults }: PatientReading): Prediction {
  return {
    risk: null,
    riskLow: null,
    riskHigh: null,
    flagged: null,
    imputed: [],
    warnings: [],
    error: faults.map(({ message }) => message).join(' '),
    faults: faults.filter(({ field }) => field !== ''),
  };
}

/** Turns patients into predictions. Build it once per model. */
export function createPredictor(model: TrainedModel): Predictor {
  const { fields, threshold } = model;
  const scorer = createScorer(model);
  const readPatient = createPatientReader(fields, model.format);
  const patientsPerStep = Math.ceil(CELLS_PER_STEP / fields.length);
  const hangsOn = fields.map(({ name }) => `"${name}" is missing, and its value could change the flag.`);
  let built: Explainer | undefined;
  const explainer = (): Explainer => {
    built ??= createExplainer(model, scorer);
    return built;
  };

  function score(readings: PatientReading[], ids: Prediction['id'][]): Prediction[] {
    const sound = readings.filter(isSound);
    const assessed = sound.length > 0 ? scorer.assess(columnsOf(sound, fields)) : undefined;
    let scored = 0;
    return readings.map((reading, row) => {
      const id = ids[row];
      if (!assessed || !isSound(reading)) return id === undefined ? refusal(reading) : { id, ...refusal(reading) };
      const at = scored++;
      const risk = assessed.risk[at];
      const riskLow = assessed.low && Math.floor(assessed.low[at] * INTERVAL_STEPS) / INTERVAL_STEPS;
      const riskHigh = assessed.high && Math.ceil(assessed.high[at] * INTERVAL_STEPS) / INTERVAL_STEPS;
      const flagged = risk >= threshold;
      const { imputed } = reading;
      const doubts = assessed.flagHangsOn[at];
      const warnings =
        doubts.length > 0 ? [...reading.warnings, ...doubts.map((field) => hangsOn[field])] : reading.warnings;
      // Spelled out twice, since spreading an object for each row of a large file is slow.
      return id === undefined
        ? { risk, riskLow, riskHigh, flagged, imputed, warnings }
        : { id, risk, riskLow, riskHigh, flagged, imputed, warnings };
    });
  }

  function* explained(prediction: Prediction, { values }: PatientReading): Steps {
    if (prediction.risk === null) return yield [prediction];
    const steps = explainer().explainInSteps(values);
    let step = steps.next();
    for (; !step.done; step = steps.next()) yield [];
    const { baseline, contributions, approximate } = step.value;
    const byName = Object.fromEntries(fields.map(({ name }, at) => [name, contributions[at]]));
    yield [{ ...prediction, baseline, contributions: byName, approximate }];
  }

  function* predictReadings(readings: PatientReading[], ids: Prediction['id'][], options: PredictOptions = {}): Steps {
    const { explain, counts } = options;
    const predictions = score(readings, ids);
    for (let at = 0; counts && at < readings.length; at++)
      countPatient(counts, readings[at], predictions[at].flagged === true);
    if (!explain) return yield predictions;
    for (const [at, prediction] of predictions.entries()) yield* explained(prediction, readings[at]);
  }

  function* predictInSteps(patients: readonly unknown[], options?: PredictOptions): Steps {
    for (let first = 0; first < patients.length; first += patientsPerStep) {
      const some = patients.slice(first, first + patientsPerStep);
      const readings = some.map((patient) => (isRecord(patient) ? readPatient(patient) : NOT_A_RECORD));
      const ids = some.map((patient) => idOf(patient, model.identifier));
      yield* predictReadings(readings, ids, options);
    }
  }

  return {
    explainer,
    predictReadings,
    predictInSteps,
    predict: (patients, options) => [...predictInSteps(patients, options)].flat(),
  };
}

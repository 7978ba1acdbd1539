import { createExplainer, type Explainer } from '../explain/explainer.ts';
import type { TrainedModel } from '../model/model.ts';
import { createScorer } from '../model/scorer.ts';
import { createPatientReader, type FieldFault, type PatientReading } from '../table/patient.ts';

/** Cells read and scored in one step, which then takes a millisecond or two. */
const CELLS_PER_STEP = 640;

export interface Prediction {
  /** `null` for a patient who cannot be scored. */
  risk: number | null;
  flagged: boolean | null;
  imputed: string[];
  warnings: string[];
  /** Why the patient cannot be scored, in one text. */
  error?: string;
  /** The same, field by field. */
  faults?: FieldFault[];
  baseline?: number;
  /** By column name. With `baseline` they add up to `risk`. */
  contributions?: Record<string, number>;
  /** Whether the contributions are sampled. */
  approximate?: boolean;
}

export interface PredictOptions {
  explain?: boolean;
}

export interface Predictor {
  /** One prediction per record, in order. A record that cannot be scored does not stop the others. */
  predict(patients: readonly unknown[], options?: PredictOptions): Prediction[];
  /** The same work in short steps, each of which gives the predictions that it finished, if any. */
  predictInSteps(patients: readonly unknown[], options?: PredictOptions): Generator<Prediction[], void>;
  /** Built on first use. */
  explainer(): Explainer;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Turns patient records into predictions. Build it once per model. */
export function createPredictor(model: TrainedModel): Predictor {
  const { fields, threshold } = model;
  const scorer = createScorer(model);
  const readPatient = createPatientReader(fields);
  const patientsPerStep = Math.ceil(CELLS_PER_STEP / fields.length);
  let built: Explainer | undefined;
  const explainer = (): Explainer => {
    built ??= createExplainer(model, scorer);
    return built;
  };

  function score(readings: (PatientReading | undefined)[]): Prediction[] {
    const sound = readings.filter((reading) => reading?.faults.length === 0) as PatientReading[];
    const risks = sound.length > 0 ? scorer.risks(fields.map((_, at) => sound.map(({ values }) => values[at]))) : [];
    let scored = 0;
    return readings.map((reading) => {
      if (!reading) return refusal('A patient must be an object of field names and values.', []);
      const { faults, imputed, warnings } = reading;
      if (faults.length > 0) return refusal(faults.map(({ message }) => message).join(' '), faults);
      const risk = risks[scored++];
      return { risk, flagged: risk >= threshold, imputed, warnings };
    });
  }

  function* withExplanation(prediction: Prediction, values: Float64Array): Generator<Prediction[], Prediction> {
    const steps = explainer().explainInSteps(values);
    let step = steps.next();
    for (; !step.done; step = steps.next()) yield [];
    const { baseline, contributions, approximate } = step.value;
    const byName = Object.fromEntries(fields.map(({ name }, at) => [name, contributions[at]]));
    return { ...prediction, baseline, contributions: byName, approximate };
  }

  function* predictInSteps(patients: readonly unknown[], options: PredictOptions = {}): Generator<Prediction[], void> {
    for (let first = 0; first < patients.length; first += patientsPerStep) {
      const readings = patients
        .slice(first, first + patientsPerStep)
        .map((patient) => (isRecord(patient) ? readPatient(patient) : undefined));
      const predictions = score(readings);
      if (!options.explain) {
        yield predictions;
        continue;
      }
      for (const [at, prediction] of predictions.entries()) {
        const reading = readings[at];
        yield [reading && prediction.risk !== null ? yield* withExplanation(prediction, reading.values) : prediction];
      }
    }
  }

  return { explainer, predictInSteps, predict: (patients, options) => [...predictInSteps(patients, options)].flat() };
}

function refusal(error: string, faults: FieldFault[]): Prediction {
  return { risk: null, flagged: null, imputed: [], warnings: [], error, faults };
}

import type { Prediction } from '../predict/predictor.ts';
import { MOST_ANSWER_BYTES, MOST_PATIENTS, mostExplainedPatients } from './limits.ts';
import type { LoadedModel } from './model-cache.ts';
import type { PredictionRequest } from './request.ts';
import { faultAt, Problem, type RequestFault } from './responses.ts';
import { inTurns } from './turns.ts';

/** A 422 lists the faults of whole patients until it has this many. */
const MOST_LISTED_FAULTS = 100;

export function mostPatients({ model, predictor }: LoadedModel, explain: boolean): number {
  return explain ? mostExplainedPatients(predictor.explainer().rowsPerPatient, model.background.width) : MOST_PATIENTS;
}

/** The answer to a prediction request, as JSON text. It is written step by step, from one version throughout. */
export async function answerPredictions(
  loaded: LoadedModel,
  { patients, explain }: PredictionRequest,
  callerHasGone: () => boolean,
): Promise<string> {
  const most = mostPatients(loaded, explain);
  if (patients.length > most) {
    throw tooMany(
      `One request may ${explain ? 'explain' : 'score'} ${most} patients, and this has ${patients.length}.`,
    );
  }

  const parts: string[] = [];
  const errors: RequestFault[] = [];
  let [answered, scored, bytes] = [0, 0, 0];
  const take = (predictions: Prediction[]): void => {
    if (predictions.length === 0) return;
    for (const prediction of predictions) {
      if (prediction.risk !== null) scored++;
      else if (errors.length < MOST_LISTED_FAULTS) errors.push(...faultsOf(prediction, answered));
      answered++;
    }
    // Past the limit, only a request in which nobody is scored is worth finishing: its 422 is short and says why.
    if (bytes <= MOST_ANSWER_BYTES) {
      const part = JSON.stringify(predictions).slice(1, -1);
      bytes += Buffer.byteLength(JSON.stringify(part));
      parts.push(part);
    }
    if (bytes > MOST_ANSWER_BYTES && scored > 0) {
      throw tooMany(`With its warnings and errors, the answer would be over ${MOST_ANSWER_BYTES / 1e6} MB.`);
    }
  };
  await inTurns(loaded.predictor.predictInSteps(patients, { explain }), take, callerHasGone);

  if (scored === 0) throw new Problem(422, `No patient could be scored. ${errors[0].detail}`, { errors });
  const { version, threshold } = loaded.model;
  return `{"version":${JSON.stringify(version)},"threshold":${threshold},"predictions":[${parts.join(',')}]}`;
}

function faultsOf({ error = '', faults = [] }: Prediction, patient: number): RequestFault[] {
  if (faults.length === 0) return [faultAt(['patients', patient], error)];
  return faults.map(({ field, message }) => faultAt(['patients', patient, field], message));
}

function tooMany(cause: string): Problem {
  return new Problem(413, `${cause} Send the patients in several requests.`, {
    errors: [faultAt(['patients'], cause)],
  });
}

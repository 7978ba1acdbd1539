import type { PredictionCounts } from '../drift/counts.ts';
import { jsonOpening } from '../predict/formats.ts';
import type { Prediction } from '../predict/prediction.ts';
import { MAX_ANSWER_BYTES, MAX_PATIENTS, maxExplainedPatients } from './limits.ts';
import type { LoadedModel } from './model-cache.ts';
import type { PredictionRequest } from './request.ts';
import { faultAt, Problem, type RequestFault } from './responses.ts';
import { inTurns } from './turns.ts';

/** A 422 lists the faults of whole patients until it has this many. */
const MAX_LISTED_FAULTS = 100;

/** What is known of one request, none of it a patient's value. */
export interface PredictionCall {
  name: string;
  version: string;
  patients: number;
  counts: PredictionCounts;
}

export function maxPatients({ predictor }: LoadedModel, explain: boolean): number {
  return explain ? maxExplainedPatients(predictor.explainer().cost) : MAX_PATIENTS;
}

/** The answer to a prediction request, as JSON text. It is written step by step, from one version throughout. */
export async function answerPredictions(
  loaded: LoadedModel,
  { patients, explain }: PredictionRequest,
  counts: PredictionCounts,
  callerHasGone: () => boolean,
): Promise<string> {
  const most = maxPatients(loaded, explain);
  if (patients.length > most) {
    throw tooMany(
      `One request may ${explain ? 'explain' : 'score'} ${most} patients, and this has ${patients.length}.`,
    );
  }

  const parts: string[] = [];
  const errors: RequestFault[] = [];
  let [answered, bytes] = [0, 0];
  const take = (predictions: Prediction[]): void => {
    if (predictions.length === 0) return;
    for (const prediction of predictions) {
      if (prediction.risk === null && errors.length < MAX_LISTED_FAULTS) errors.push(...faultsOf(prediction, answered));
      answered++;
    }
    // Past the limit, only a request in which nobody is scored is worth finishing: its 422 is short and says why.
    if (bytes <= MAX_ANSWER_BYTES) {
      const part = JSON.stringify(predictions).slice(1, -1);
      bytes += Buffer.byteLength(JSON.stringify(part));
      parts.push(part);
    }
    if (bytes > MAX_ANSWER_BYTES && counts.scored > 0) {
      throw tooMany(`With its warnings and errors, the answer would be over ${MAX_ANSWER_BYTES / 1e6} MB.`);
    }
  };
  await inTurns(loaded.predictor.predictInSteps(patients, { explain, counts }), take, callerHasGone);

  if (counts.scored === 0) throw new Problem(422, `No patient could be scored. ${errors[0].detail}`, { errors });
  return `${jsonOpening(loaded.model)}${parts.join(',')}]}`;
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

import type { Hono } from 'hono';
import * as z from 'zod';
import { callerHasGone } from '../../../shared/api/request.ts';
import { faultAt, Problem, respondJson } from '../../../shared/api/responses.ts';
import { inTurns } from '../../../shared/api/turns.ts';
import { noCounts } from '../../../shared/drift/counts.ts';
import type { Prediction } from '../../../shared/predict/prediction.ts';
import { isRecord, type PredictOptions } from '../../../shared/predict/predictor.ts';
import { showCurve, valuesToTry } from '../views/curve.ts';
import { showForm } from '../views/form.ts';
import { fieldToVary, showPatient } from '../views/patient.ts';
import { readRequest } from './bodies.ts';
import { pinnedBy, VERSION_PATH } from './pinned.ts';
import type { PageOptions } from './workbench.ts';

const RISK = { patient: z.custom<Record<string, unknown>>(isRecord), along: z.string().optional() };

export function addPatientRoutes(app: Hono, { findModel, onPredictions }: PageOptions): void {
  app.get(`${VERSION_PATH}/form`, async (context) => {
    const { name, version } = pinnedBy(context);
    const { model } = await findModel(name, version);
    return respondJson(showForm(model));
  });

  app.post(`${VERSION_PATH}/risk`, async (context) => {
    const { patient, along } = await readRequest(context, RISK);
    const { name, version } = pinnedBy(context);
    const { model, predictor } = await findModel(name, version);

    async function predict(patients: unknown[], options?: PredictOptions): Promise<Prediction[]> {
      const predictions: Prediction[] = [];
      const steps = predictor.predictInSteps(patients, options);
      await inTurns(
        steps,
        (some) => predictions.push(...some),
        () => callerHasGone(context),
      );
      return predictions;
    }

    const counts = noCounts();
    const [scored] = await predict([patient], { explain: true, counts });
    // Looking along another field is no new patient.
    if (along === undefined) onPredictions({ name, version, patients: 1, counts });
    if (scored.risk === null) {
      const errors = scored.faults?.map(({ field, message }) => faultAt(['patient', field], message));
      throw new Problem(422, scored.error as string, { errors });
    }

    const field = fieldToVary(model, scored, along);
    const { values, own } = valuesToTry(field, patient[field.name]);
    const varied = await predict(values.map((value) => ({ ...patient, [field.name]: value })));
    const curve = showCurve(field, { values, own, varied }, model.threshold);
    return respondJson({ ...showPatient(model, patient, scored), curve });
  });
}

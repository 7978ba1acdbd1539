import { pipeline } from 'node:stream/promises';
import { InputError } from '../../shared/core/errors.ts';
import type { Explainer } from '../../shared/explain/explainer.ts';
import type { Scorer } from '../../shared/model/model.ts';
import { createScorer } from '../../shared/model/scorer.ts';
import { type PatientRow, readPatients } from '../../shared/table/read-patients.ts';
import { counted } from '../../shared/text/messages.ts';
import { chosenModel, fileSource } from '../inputs.ts';
import type { JsonOptions, ModelOptions } from '../options.ts';
import { printable } from '../terminal.ts';
import { csvFormat, jsonFormat, type Prediction } from './formats.ts';

/** Explanations are slow, so they are written a few at a time, and a closed pipe is noticed soon. */
const EXPLAINED_AT_ONCE = 20;

function predictBatch(patients: PatientRow[], scorer: Scorer, explainer?: Explainer): Prediction[] {
  const sound = patients.filter((patient) => patient.faults.length === 0);
  const columns = scorer.featuresOfField.map((_, field) => {
    const column = new Float64Array(sound.length);
    for (let row = 0; row < sound.length; row++) column[row] = sound[row].values[field];
    return column;
  });
  const risks = sound.length > 0 ? scorer.risks(columns) : [];
  let next = 0;
  return patients.map((patient) =>
    patient.faults.length > 0
      ? { patient }
      : { patient, risk: risks[next++], explanation: explainer?.explain(patient.values) },
  );
}

export async function runPredict(
  file: string,
  options: ModelOptions & JsonOptions & { explain?: boolean },
): Promise<void> {
  const { explain = false } = options;
  const source = await fileSource(file);
  const model = await chosenModel(options);
  const scorer = createScorer(model);
  const explainer = explain
    ? (await import('../../shared/explain/explainer.ts')).createExplainer(model, scorer)
    : undefined;
  const { identifier, batches, notices } = await readPatients(source, model);
  const format = (options.json ? jsonFormat : csvFormat)({ model, identifier, explain });
  let [rows, failures] = [0, 0];
  let firstFailure: PatientRow | undefined;

  async function* output(): AsyncGenerator<string> {
    for await (const batch of batches) {
      const step = explain ? EXPLAINED_AT_ONCE : batch.length;
      for (let at = 0; at < batch.length; at += step) {
        const lines = predictBatch(batch.slice(at, at + step), scorer, explainer).map(format.write);
        yield (rows === 0 ? format.start : format.separator) + lines.join(format.separator);
        rows += lines.length;
      }
      const failed = batch.filter((patient) => patient.faults.length > 0);
      failures += failed.length;
      firstFailure ??= failed[0];
    }
    if (rows > 0) yield format.end;
  }

  await pipeline(output, process.stdout, { end: false });
  for (const { message } of notices) console.error(printable(message));
  if (rows === 0) throw new InputError('The file has a header but no patients. Export the table again.');
  if (!firstFailure) return;
  throw new InputError(
    `${counted(failures, 'row')} of ${rows.toLocaleString('en-US')} could not be scored; "error" in the output says why. The first is on line ${firstFailure.line}: ${firstFailure.faults[0].message}`,
  );
}

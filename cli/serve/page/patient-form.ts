import type { FieldDescription, ModelDescription } from '../../../shared/api/description.ts';
import type { RequestFault } from '../../../shared/api/responses.ts';
import type { Prediction } from '../../../shared/predict/predictor.ts';
import { bullets, byId, element, fill, notice, paragraph } from './dom.ts';
import { count, interval } from './format.ts';
import { ask, Refusal } from './requests.ts';
import { outcomeInWords, resultView } from './result.ts';

const form = byId<HTMLFormElement>('patient');
const result = byId('result');

let model: ModelDescription;
let controls = new Map<string, HTMLInputElement | HTMLSelectElement>();
/** Goes up with every edit, so that a risk is never shown beside values that it was not worked out from. */
let edition = 0;

/** Builds the form from the model's fields. What was typed for an earlier version of the model stays. */
export function showPatientForm(description: ModelDescription): void {
  const typed = model?.name === description.name ? controls : undefined;
  model = description;
  controls = new Map(model.fields.map((field, at) => [field.name, control(field, `field-${at}`)]));
  for (const [name, input] of controls) input.value = typed?.get(name)?.value ?? '';
  fill(byId('fields'), ...model.fields.map(labelled));
  const { version, training, metrics } = model;
  fill(
    byId('about-model'),
    `Predicts ${outcomeInWords(model)}. Version ${version} learned from ${count(training.rows)} rows, `,
    `with a held-out AUC of ${interval(metrics.auc)}.`,
  );
  forgetResult();
}

// Controls are numbered, not named: a column called "submit" would otherwise hide the form's own method.
function control(field: FieldDescription, id: string): HTMLInputElement | HTMLSelectElement {
  if (field.kind === 'number') {
    // Plain text, so that the server reads it by the same rules as a file. A phone's number pad has no minus sign.
    const inputmode = field.range[0] < 0 ? 'text' : 'decimal';
    return element('input', { id, inputmode, placeholder: 'Not known', 'aria-describedby': `${id}-hint` });
  }
  const options = field.levels.map((level) => element('option', { value: level }, level));
  return element('select', { id }, element('option', { value: '' }, 'Not known'), ...options);
}

function labelled(field: FieldDescription): HTMLElement {
  const input = controls.get(field.name) as HTMLElement;
  const rounded = (value: number): number => Number(value.toPrecision(4));
  return paragraph(
    element('label', { for: input.id }, field.name, field.unit && ` (${field.unit})`),
    input,
    field.kind === 'number' &&
      element('small', { id: `${input.id}-hint` }, `Trained on ${field.range.map(rounded).join(' to ')}`),
  );
}

function forgetResult(): void {
  edition++;
  fill(result, element('p', { class: 'quiet' }, 'Fill in what is known, and score. What is not known is imputed.'));
  markFaults([]);
}

function markFaults(faults: RequestFault[]): void {
  const faulty = new Set(faults.map(({ field }) => field));
  for (const [name, input] of controls) input.setAttribute('aria-invalid', String(faulty.has(name)));
}

async function score(): Promise<void> {
  const asked = ++edition;
  const values = new Map([...controls].map(([name, input]) => [name, input.value.trim() || null]));
  try {
    const { predictions } = await ask<{ predictions: Prediction[] }>(
      `v1/models/${model.name}/predictions?version=${model.version}`,
      { method: 'POST', body: JSON.stringify({ patients: [Object.fromEntries(values)], explain: true }) },
    );
    if (asked !== edition) return;
    fill(result, ...resultView(model, values, predictions[0]));
  } catch (error) {
    if (asked !== edition) return;
    const faults = error instanceof Refusal ? error.faults : [];
    const causes = bullets(faults.map(({ detail }) => detail)) || paragraph((error as Error).message);
    fill(result, notice('bad', 'Not scored', causes));
    markFaults(faults);
    controls.get(faults[0]?.field ?? '')?.focus({ preventScroll: true });
  }
  result.scrollIntoView({ block: 'nearest' });
}

form.addEventListener('submit', (event) => {
  event.preventDefault();
  score();
});
form.addEventListener('input', forgetResult);
form.addEventListener('reset', forgetResult);

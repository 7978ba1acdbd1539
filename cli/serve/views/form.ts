import type { Field } from '../../../shared/core/cohort.ts';
import { fieldImportance } from '../../../shared/explain/importance.ts';
import type { Model } from '../../../shared/model/model.ts';
import { describeRange } from '../../../shared/table/values.ts';
import type { FormField, PatientForm } from '../shown-patient.ts';

/** So many fields fit on a screen. */
const MAX_MAIN_FIELDS = 12;

export function labelOf({ label, name }: Field): string {
  return label ?? name;
}

export function labelWithUnit(field: Field): string {
  return field.unit ? `${labelOf(field)} (${field.unit})` : labelOf(field);
}

function showField(field: Field): FormField {
  const named = { name: field.name, label: labelWithUnit(field) };
  if (field.kind === 'category') return { ...named, levels: field.levels, isSigned: false };
  return { ...named, hint: `Trained on ${describeRange(field.seen)}`, isSigned: field.seen[0] < 0 };
}

/** A short form keeps the table's order, which its user knows. In a long one, the important fields come first. */
export function showForm(model: Model): PatientForm {
  const { fields } = model;
  if (fields.length <= MAX_MAIN_FIELDS) return { main: fields.map(showField), more: [] };
  const importance = fieldImportance(model);
  const order = [...fields.keys()].sort((a, b) => importance[b] - importance[a]);
  const shown = order.map((index) => showField(fields[index]));
  return { main: shown.slice(0, MAX_MAIN_FIELDS), more: shown.slice(MAX_MAIN_FIELDS) };
}

import type { Explanation } from '../../shared/explain/explainer.ts';
import type { Model } from '../../shared/model/model.ts';
import type { PatientRow } from '../../shared/table/read-patients.ts';

export interface Prediction {
  patient: PatientRow;
  /** Absent for a patient with faults. */
  risk?: number;
  explanation?: Explanation;
}

/** The text before, between and after the predictions, and that of one. */
export interface Format {
  start: string;
  separator: string;
  end: string;
  write(prediction: Prediction): string;
}

export interface Layout {
  model: Pick<Model, 'fields' | 'threshold' | 'version'>;
  identifier?: string;
  explain: boolean;
}

/** Where a spreadsheet may start a cell: at the start, or after a semicolon in countries that separate by it. */
const FORMULA_START = /(^|;)(?=\s*[=+\-@＝＋－＠])/g;
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?$/;

/** Text as a CSV cell that a spreadsheet shows, and never runs. */
export function csvCell(text: string): string {
  if (text === '' || NEGATIVE_NUMBER.test(text)) return text;
  const inert = text.replace(FORMULA_START, "$1'");
  return /[",\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

function errorOf({ faults }: PatientRow): string {
  return faults.map((fault) => fault.message).join(' ');
}

function notesOf({ patient: { imputed, warnings }, explanation }: Prediction): string {
  const notes = imputed.length > 0 ? [`Imputed: ${imputed.join(', ')}.`, ...warnings] : warnings;
  return (explanation?.approximate ? [...notes, 'Contributions are approximate.'] : notes).join(' ');
}

export function csvFormat({ model, identifier, explain }: Layout): Format {
  const { fields, threshold, version } = model;
  const extra = explain ? [...fields.map((field) => `contribution_${field.name}`), 'baseline'] : [];
  const names = [
    ...(identifier ? [identifier] : []),
    'risk',
    'flagged',
    'threshold',
    'version',
    'notes',
    'error',
    ...extra,
  ];
  const constants = `${threshold},${csvCell(version)}`;
  const noExtra = ','.repeat(extra.length);
  return {
    start: `${names.map(csvCell).join(',')}\n`,
    separator: '\n',
    end: '\n',
    write(prediction) {
      const { patient, risk, explanation } = prediction;
      const id = identifier ? `${csvCell(patient.id)},` : '';
      if (risk === undefined) return `${id},,${constants},,${csvCell(errorOf(patient))}${noExtra}`;
      const shares = explanation ? `,${explanation.contributions.join(',')},${explanation.baseline}` : '';
      return `${id}${risk},${risk >= threshold},${constants},${csvCell(notesOf(prediction))},${shares}`;
    },
  };
}

/** The shape of the HTTP reply, with each row's identifier as `id`. */
export function jsonFormat({ model: { fields, threshold, version }, identifier }: Layout): Format {
  return {
    start: `{"version":${JSON.stringify(version)},"threshold":${threshold},"predictions":[\n`,
    separator: ',\n',
    end: '\n]}\n',
    write({ patient, risk, explanation }) {
      const { imputed, warnings } = patient;
      const id = identifier && patient.id;
      if (risk === undefined)
        return JSON.stringify({ id, risk: null, flagged: null, imputed, warnings, error: errorOf(patient) });
      const explained = explanation && {
        ...explanation,
        contributions: Object.fromEntries(fields.map((field, index) => [field.name, explanation.contributions[index]])),
      };
      return JSON.stringify({ id, risk, flagged: risk >= threshold, imputed, warnings, ...explained });
    },
  };
}

import type { Model } from '../model/model.ts';
import type { Prediction } from './prediction.ts';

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
const PLAIN = /^[\w ]*$/;
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?$/;

/** Text as a CSV cell that a spreadsheet shows, and never runs. */
export function csvCell(text: string): string {
  if (PLAIN.test(text) || NEGATIVE_NUMBER.test(text)) return text;
  const inert = text.replace(FORMULA_START, "$1'");
  return /[",\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** A template gives the same digits, but takes twice as long, since it keeps each in a cache. */
function numberCell(value: number | null | undefined): string {
  return typeof value === 'number' ? JSON.stringify(value) : '';
}

function notesOf({ imputed, warnings, approximate }: Prediction): string {
  if (imputed.length === 0 && warnings.length === 0 && !approximate) return '';
  const notes = imputed.length > 0 ? [`Imputed: ${imputed.join(', ')}.`, ...warnings] : warnings;
  return (approximate ? [...notes, 'Contributions are approximate.'] : notes).join(' ');
}

function csvFormat({ model, identifier, explain }: Layout): Format {
  const { fields, threshold, version } = model;
  const names = [
    ...(identifier ? [identifier] : []),
    ...['risk', 'flagged', 'threshold', 'version', 'notes', 'error'],
    ...(explain ? [...fields.map((field) => `contribution_${field.name}`), 'baseline'] : []),
    ...['risk_low', 'risk_high'],
  ];
  const constants = `${threshold},${csvCell(version)}`;
  const explanationOf = ({ contributions, baseline }: Prediction): string =>
    `,${[...fields.map(({ name }) => contributions?.[name]), baseline].map(numberCell).join(',')}`;
  return {
    start: `${names.map(csvCell).join(',')}\n`,
    separator: '\n',
    end: '\n',
    write(prediction) {
      const { id, risk, riskLow, riskHigh, flagged, error = '' } = prediction;
      const first = identifier ? `${csvCell(String(id))},` : '';
      const texts = `${csvCell(notesOf(prediction))},${error && csvCell(error)}`;
      const explanation = explain ? explanationOf(prediction) : '';
      return `${first}${numberCell(risk)},${flagged ?? ''},${constants},${texts}${explanation},${numberCell(riskLow)},${numberCell(riskHigh)}`;
    },
  };
}

/** What stands before the predictions in the API's answer and in `predict --json`. */
export function jsonOpening({ version, threshold }: Layout['model']): string {
  return `{"version":${JSON.stringify(version)},"threshold":${threshold},"predictions":[`;
}

function jsonFormat({ model }: Layout): Format {
  return {
    start: `${jsonOpening(model)}\n`,
    separator: ',\n',
    end: '\n]}\n',
    write: (prediction) => JSON.stringify(prediction),
  };
}

export const FORMATS = { csv: csvFormat, json: jsonFormat };

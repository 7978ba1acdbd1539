import type { Field } from '../core/cohort.ts';
import type { NumberStyle } from './numerals.ts';
import { type Cell, createValueReader, describeRange } from './values.ts';
import { nameKey } from './words.ts';

export interface FieldFault {
  field: string;
  /** A whole sentence, which names the field and repeats none of the caller's values. */
  message: string;
}

export interface PatientReading {
  /** One per field: the number, the index of the level, or NaN where it is missing. */
  values: Float64Array;
  imputed: string[];
  warnings: string[];
  /** A patient with any fault is not scored. */
  faults: FieldFault[];
}

/** Stands for a field that a record holds twice, under two spellings of its name. */
const CONFLICT = Symbol('conflict');

function asCell(value: unknown): Cell | undefined {
  if (typeof value === 'string' || typeof value === 'number') return value;
  if (value === null) return '';
  return typeof value === 'boolean' || typeof value === 'bigint' ? String(value) : undefined;
}

function whyNoCell(name: string, value: unknown): string {
  if (value === undefined) return `"${name}" is absent. Check its spelling, or give null where it is not known.`;
  if (value === CONFLICT) return `"${name}" is given twice, with different values. Give it once.`;
  return `"${name}" must be a single value: a number, a text, true, false or null.`;
}

/** Reads one patient from values that are already in the order of the fields, with each column's number style. */
export function createRowReader(fields: Field[], styles: NumberStyle[] = []): (row: unknown[]) => PatientReading {
  const readers = fields.map((field, index) => createValueReader(field, styles[index]));
  const cautions = fields.map((field) =>
    field.kind === 'number'
      ? `"${field.name}" is outside the training range (${describeRange(field.seen, field.unit)}), so the risk is less certain.`
      : '',
  );
  return (row) => {
    const reading: PatientReading = { values: new Float64Array(fields.length), imputed: [], warnings: [], faults: [] };
    for (let index = 0; index < fields.length; index++) {
      const field = fields[index];
      const cell = asCell(row[index]);
      const value = cell === undefined ? whyNoCell(field.name, row[index]) : readers[index](cell);
      reading.values[index] = typeof value === 'string' ? Number.NaN : value;
      if (typeof value === 'string') reading.faults.push({ field: field.name, message: value });
      else if (Number.isNaN(value)) reading.imputed.push(field.name);
      else if (field.kind === 'number' && (value < field.seen[0] || value > field.seen[1])) {
        reading.warnings.push(cautions[index]);
      }
    }
    if (reading.imputed.length === fields.length) {
      reading.warnings.push('Every field is missing, so this is the risk of a typical patient.');
    }
    return reading;
  };
}

/** Reads patient records by a model's fields. Build it once per model. */
export function createPatientReader(fields: Field[]): (record: Record<string, unknown>) => PatientReading {
  const readRow = createRowReader(fields);
  const byKey = new Map(fields.map((field, index) => [nameKey(field.name), index]));
  return (record) => {
    const row = new Array<unknown>(fields.length);
    for (const name of Object.keys(record)) {
      const [index, value] = [byKey.get(nameKey(name)), record[name]];
      if (index === undefined || value === undefined) continue;
      row[index] = row[index] === undefined || row[index] === value ? value : CONFLICT;
    }
    return readRow(row);
  };
}

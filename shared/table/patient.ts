import type { Field } from '../core/cohort.ts';
import type { NumberStyle } from './numerals.ts';
import { pairOf, partOfPair, sourceNames } from './pairs.ts';
import { type Cell, createValueReader, describeRange } from './values.ts';
import { nameKey } from './words.ts';

export interface FieldFault {
  /** Empty for a fault of the whole patient. */
  field: string;
  /** A whole sentence, which names the field and repeats none of the caller's values. */
  message: string;
}

export interface PatientReading {
  /** One per field: the number, the index of the level, or NaN where it is missing. A refused number is kept. */
  values: Float64Array;
  imputed: string[];
  warnings: string[];
  /** Whether a number is beyond the training range. */
  outOfRange?: boolean;
  /** A patient with any fault is not scored. */
  faults: FieldFault[];
}

const NO_VALUES = 'The patient has no values at all. Give at least one of the fields.';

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
export function createRowReader(
  fields: Field[],
  styles: NumberStyle[] = [],
  onLimit?: (field: Field) => void,
): (row: unknown[]) => PatientReading {
  const readers = fields.map((field, index) =>
    createValueReader(field, styles[index], onLimit && (() => onLimit(field))),
  );
  const unboundedReaders = fields.map((field, index) =>
    field.kind === 'number' ? createValueReader({ ...field, allowed: [null, null] }, styles[index]) : undefined,
  );
  /** The numbers that are too large or too small for the model show whether a column's unit has changed. */
  const refusedNumber = (index: number, cell: Cell | undefined): number => {
    const value = cell === undefined ? undefined : unboundedReaders[index]?.(cell);
    return typeof value === 'number' ? value : Number.NaN;
  };
  const cautions = fields.map((field) =>
    field.kind === 'number'
      ? `"${field.name}" is outside the training range (${describeRange(field.seen, field.unit)}), so the risk is less certain.`
      : `"${field.name}" has a rare or new value, which is scored like the rare ones in training.`,
  );
  const openLevels = fields.map((field) =>
    field.kind === 'category' && !field.unnamed?.hashes ? field.unnamed?.level : undefined,
  );
  const boxes = [...fields.keys()].filter((index) => fields[index].readAs?.some(([spelling]) => spelling === ''));
  return (row) => {
    const reading: PatientReading = { values: new Float64Array(fields.length), imputed: [], warnings: [], faults: [] };
    for (let index = 0; index < fields.length; index++) {
      const field = fields[index];
      const cell = asCell(row[index]);
      const value = cell === undefined ? whyNoCell(field.name, row[index]) : readers[index](cell);
      reading.values[index] = typeof value === 'string' ? refusedNumber(index, cell) : value;
      if (typeof value === 'string') reading.faults.push({ field: field.name, message: value });
      else if (Number.isNaN(value)) reading.imputed.push(field.name);
      else if (field.kind === 'number' && (value < field.seen[0] || value > field.seen[1])) {
        reading.warnings.push(cautions[index]);
        reading.outOfRange = true;
      } else if (value === openLevels[index]) reading.warnings.push(cautions[index]);
    }
    const blankBoxes = reading.imputed.length > 0 ? boxes.filter((index) => asCell(row[index]) === '').length : 0;
    if (reading.imputed.length + blankBoxes === fields.length) reading.faults.push({ field: '', message: NO_VALUES });
    return reading;
  };
}

/** Reads patient records by a model's fields and its format. Build it once per model. */
export function createPatientReader(
  fields: Field[],
  format?: number,
): (record: Record<string, unknown>) => PatientReading {
  const readRow = createRowReader(
    fields,
    fields.map(() => ({ decimal: '.', isFormat1: format === 1 })),
  );
  const keys = new Set(sourceNames(fields).map(nameKey));
  const byKey = new Map([...keys].map((key, index) => [key, index]));
  const placeOf = (name: string): number => byKey.get(nameKey(name)) ?? -1;
  const places = fields.map((field) => {
    const pair = pairOf(field);
    return { own: placeOf(field.name), pair: pair && { at: placeOf(pair.name), part: pair.part } };
  });
  return (record) => {
    const given = new Array<unknown>(keys.size);
    for (const name of Object.keys(record)) {
      const [index, value] = [placeOf(name), record[name]];
      if (index < 0 || value === undefined) continue;
      given[index] = given[index] === undefined || given[index] === value ? value : CONFLICT;
    }
    return readRow(
      places.map(({ own, pair }) => (pair ? partGiven(given[own], given[pair.at], pair.part) : given[own])),
    );
  };
}

/** A part of a pair may be given by itself, within the pair, or in both if they agree. */
function partGiven(own: unknown, whole: unknown, part: 0 | 1): unknown {
  const cell = asCell(whole);
  if (cell === undefined) return own === undefined ? whole : own;
  const text = partOfPair(String(cell), part);
  if (own === undefined || own === null) return text;
  return text === '' || Number(text) === Number(own) ? own : CONFLICT;
}

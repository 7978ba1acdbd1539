import type { Field } from '../core/cohort.ts';

export interface FieldFault {
  field: string;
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

/** Reads patient records by a model's fields. Build it once per model. */
export function createPatientReader(_fields: Field[]): (record: Record<string, unknown>) => PatientReading {
  throw new Error('Not built yet');
}

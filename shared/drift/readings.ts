import type { Field } from '../core/cohort.ts';
import type { PatientReading } from '../table/patient.ts';

export function isSound({ faults }: Pick<PatientReading, 'faults'>): boolean {
  return faults.length === 0;
}

/** Patients in the layout of `Cohort.columns`. A row that could not be split into cells has only gaps. */
export function columnsOf(readings: Pick<PatientReading, 'values'>[], fields: Field[]): Float64Array[] {
  return fields.map((_, field) => {
    const column = new Float64Array(readings.length);
    for (let row = 0; row < readings.length; row++) column[row] = readings[row].values[field] ?? Number.NaN;
    return column;
  });
}

import type { PatientReading } from '../table/patient.ts';

/** Numbers of patients. `flagged`, `imputed` and `outOfRange` are among those who were `scored`. */
export interface PredictionCounts {
  scored: number;
  flagged: number;
  refused: number;
  imputed: number;
  outOfRange: number;
}

export function noCounts(): PredictionCounts {
  return { scored: 0, flagged: 0, refused: 0, imputed: 0, outOfRange: 0 };
}

export function countPatient(counts: PredictionCounts, reading: PatientReading, isFlagged: boolean): void {
  if (reading.faults.length > 0) {
    counts.refused++;
    return;
  }
  counts.scored++;
  if (isFlagged) counts.flagged++;
  if (reading.imputed.length > 0) counts.imputed++;
  if (reading.outOfRange) counts.outOfRange++;
}

export function addCounts(total: PredictionCounts, more: PredictionCounts): void {
  for (const key of Object.keys(total) as (keyof PredictionCounts)[]) total[key] += more[key];
}

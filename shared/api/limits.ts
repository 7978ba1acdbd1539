import { clamp } from '../core/numbers.ts';

/** Lambda takes 6 MB, and API Gateway wraps the body in JSON, or in base64, which adds a third. */
export const MAX_BODY_BYTES = 4_000_000;

/** Lambda returns 6 MiB at most, with the body escaped as a JSON string. */
export const MAX_ANSWER_BYTES = 6_000_000;

export const MAX_PATIENTS = 10_000;

export const MAX_LISTED_RUNS = 50;

/** Long requests under way at once in one process. Each holds its patients in memory. */
export const MAX_LONG_REQUESTS = 64;

/** A few seconds' arithmetic, which leaves a Lambda well inside API Gateway's 29. */
const MAX_EXPLAINING_STEPS = 3e9;
const MAX_EXPLAINED_PATIENTS = 1000;

export function maxExplainedPatients(stepsPerPatient: number): number {
  return clamp(Math.floor(MAX_EXPLAINING_STEPS / stepsPerPatient), 1, MAX_EXPLAINED_PATIENTS);
}

/** Lambda takes 6 MB, and API Gateway wraps the body in JSON, or in base64, which adds a third. */
export const MAX_BODY_BYTES = 4_000_000;

/** Lambda returns 6 MiB at most, with the body escaped as a JSON string. */
export const MAX_ANSWER_BYTES = 6_000_000;

export const MAX_PATIENTS = 10_000;

export const MAX_LISTED_RUNS = 50;

/** Long requests under way at once in one process. Each holds its patients in memory. */
export const MAX_LONG_REQUESTS = 64;

/** A hundred exact explanations of ten fields, which leaves a Lambda well inside API Gateway's 29 seconds. */
const MAX_EXPLAINED_ROWS = 850_000;
const MAX_EXPLAINED_PATIENTS = 1000;
/** A row with more features than this costs in proportion to its width. */
const NARROW_ROW = 50;

export function maxExplainedPatients(rowsPerPatient: number, featuresPerRow: number): number {
  const cost = rowsPerPatient * Math.max(1, featuresPerRow / NARROW_ROW);
  return Math.max(1, Math.min(MAX_EXPLAINED_PATIENTS, Math.floor(MAX_EXPLAINED_ROWS / cost)));
}

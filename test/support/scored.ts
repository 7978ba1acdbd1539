import { range, sigmoid } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';

/** One row per patient, flagged from a risk of 20%. */
export function scoredOf(outcome, risk) {
  return {
    outcome: Uint8Array.from(outcome),
    risk: Float64Array.from(risk),
    flagged: Uint8Array.from(risk, (value) => Number(value >= 0.2)),
    groups: range(outcome.length),
  };
}

/** Scores are normal with unit variance and 1 apart, and the risks are the true ones. */
export function binormalCohort(rows, eventRate, seed) {
  const random = createRandom(seed, 'binormal');
  const outcome = Array.from({ length: rows }, () => Number(random.float() < eventRate));
  const prior = Math.log(eventRate / (1 - eventRate));
  return scoredOf(
    outcome,
    outcome.map((event) => sigmoid(prior + random.normal() + event - 0.5)),
  );
}

/** The AUC of `binormalCohort`: the normal distribution function at 1/√2. */
export const BINORMAL_AUC = 0.7602499;

export const numberField = (name) => ({ name, kind: 'number', seen: [0, 100], allowed: [null, 1000] });
export const categoryField = (name, levels) => ({ name, kind: 'category', levels });

import { range, sigmoid } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { evaluate } from '../../shared/evaluate/evaluation.ts';

/** One row per patient, flagged from a risk of 20%. */
export function scoredOf(outcome, risk, weight = Array.from(risk, () => 1)) {
  return {
    outcome: Uint8Array.from(outcome),
    weight: Float64Array.from(weight),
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

/** A cohort of these rows, with no predictors unless `extra` has some. */
export function cohortOf({ outcome, groups }, extra = {}) {
  return { fields: [], columns: [], outcome, groups, ...extra };
}

/** How a model with these risks and a threshold of 20% did. */
export function evaluationOf(scored, extra = {}, threshold = 0.2) {
  const settings = { seed: 1, subgroups: (extra.fields ?? []).map(({ name }) => name) };
  return evaluate({ cohort: cohortOf(scored, extra), risk: scored.risk, threshold, settings });
}

export const numberField = (name) => ({ name, kind: 'number', seen: [0, 100], allowed: [null, 1000] });
export const categoryField = (name, levels) => ({ name, kind: 'category', levels });

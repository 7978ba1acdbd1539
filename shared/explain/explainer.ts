import { createMatrix, type Matrix } from '../core/matrix.ts';
import { mean } from '../core/numbers.ts';
import type { Scorer, TrainedModel } from '../model/model.ts';
import { planCoalitions, type Series } from './coalitions.ts';

/** Rows scored in one call: enough to be efficient, few enough to take a millisecond or two. */
const ROWS_PER_STEP = 128;

export interface Explanation {
  /** The mean risk of the model's reference rows. */
  baseline: number;
  /** One Shapley value per field. With the baseline they add up to the risk. */
  contributions: Float64Array;
  /** Whether orders of the fields were sampled. */
  approximate: boolean;
}

export interface Explainer {
  /** `values` is one patient, as the patient reader gives it. */
  explain(values: Float64Array): Explanation;
  /** The same work, pausing after each short step so that a server can attend to other callers. */
  explainInSteps(values: Float64Array): Generator<void, Explanation>;
  /** How many rows one explanation scores. */
  rowsPerPatient: number;
}

/** Shapley values of the whole ensemble. A field's features move together, so each field gets one value. */
export function createExplainer(model: Pick<TrainedModel, 'background'>, scorer: Scorer): Explainer {
  const { background } = model;
  const { width } = background;
  const { featuresOfField } = scorer;
  const { plan, approximate } = planCoalitions(featuresOfField.length, background.rows);
  const referenceRisks = scorer.risksOfFeatures(background).slice();
  const baseline = mean(referenceRisks);

  function mix(patient: Float32Array, series: Series, first: number, count: number): Matrix {
    const rows = createMatrix(count, width);
    const reference = background.values.subarray(series.reference * width, (series.reference + 1) * width);
    for (let row = 0; row < count; row++) {
      rows.values.set(reference, row * width);
      for (let field = 0; field < featuresOfField.length; field++) {
        if (!series.includes(first + row, field)) continue;
        for (const feature of featuresOfField[field]) rows.values[row * width + feature] = patient[feature];
      }
    }
    return rows;
  }

  function* explainInSteps(values: Float64Array): Generator<void, Explanation> {
    const patient = scorer.prepare(Array.from(values, (value) => [value]));
    const shares = new Float64Array(featuresOfField.length);
    const { last } = plan[0];
    const risks = new Float64Array(last + 1);
    risks[last] = scorer.risksOfFeatures(patient)[0];
    for (const series of plan) {
      risks[0] = referenceRisks[series.reference];
      for (let first = 1; first < last; first += ROWS_PER_STEP) {
        const rows = mix(patient.values, series, first, Math.min(ROWS_PER_STEP, last - first));
        risks.set(scorer.risksOfFeatures(rows), first);
        yield;
      }
      series.credit(risks, shares);
    }
    return { baseline, contributions: shares.map((share) => share / plan.length), approximate };
  }

  return {
    explainInSteps,
    rowsPerPatient: plan.length * (plan[0].last - 1) + 1,
    explain(values) {
      const steps = explainInSteps(values);
      let step = steps.next();
      while (!step.done) step = steps.next();
      return step.value;
    },
  };
}

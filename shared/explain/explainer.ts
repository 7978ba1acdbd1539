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
  /** The most rows that one explanation scores. */
  rowsPerPatient: number;
}

/** Shapley values of the whole ensemble. A field's features move together, so each field gets one value. */
export function createExplainer(model: Pick<TrainedModel, 'background'>, scorer: Scorer): Explainer {
  const { background } = model;
  const { width } = background;
  const { featuresOfField } = scorer;
  const { draws, seriesOf, approximate } = planCoalitions(featuresOfField.length, background.rows);
  const mostCoalitions = seriesOf(draws[0].order).last + 1;
  const references = Array.from({ length: background.rows }, (_, row) =>
    background.values.subarray(row * width, (row + 1) * width),
  );
  const referenceRisks = scorer.risksOfFeatures(background);
  const baseline = mean(referenceRisks);

  function mix(patient: Float32Array, reference: Float32Array, series: Series, first: number): Matrix {
    const mixed = createMatrix(Math.min(ROWS_PER_STEP, series.last - first), width);
    const { players } = series;
    for (let row = 0; row < mixed.rows; row++) {
      mixed.values.set(reference, row * width);
      for (let place = 0; place < players.length; place++) {
        if (!series.includes(first + row, place)) continue;
        for (const feature of featuresOfField[players[place]]) mixed.values[row * width + feature] = patient[feature];
      }
    }
    return mixed;
  }

  function* explainInSteps(values: Float64Array): Generator<void, Explanation> {
    const prepared = scorer.prepare(Array.from(values, (value) => [value]));
    const patient = prepared.values;
    const [risk] = scorer.risksOfFeatures(prepared);
    const shares = new Float64Array(featuresOfField.length);
    const risks = new Float64Array(mostCoalitions);
    for (const draw of draws) {
      const reference = references[draw.reference];
      // A field in which the two agree changes no coalition's risk, so leaving it out changes no Shapley value.
      const differs = (field: number): boolean => featuresOfField[field].some((at) => patient[at] !== reference[at]);
      const series = seriesOf(draw.order.filter(differs));
      risks[0] = referenceRisks[draw.reference];
      risks[series.last] = risk;
      for (let first = 1; first < series.last; first += ROWS_PER_STEP) {
        risks.set(scorer.risksOfFeatures(mix(patient, reference, series, first)), first);
        yield;
      }
      series.credit(risks, shares);
    }
    return { baseline, contributions: shares.map((share) => share / draws.length), approximate };
  }

  return {
    explainInSteps,
    rowsPerPatient: draws.length * (mostCoalitions - 2) + 1,
    explain(values) {
      const steps = explainInSteps(values);
      let step = steps.next();
      while (!step.done) step = steps.next();
      return step.value;
    },
  };
}

import { createMatrix } from '../core/matrix.ts';
import { mean, sigmoid, sum } from '../core/numbers.ts';
import { logOddsOfScores } from '../ensemble/ensemble.ts';
import type { Scorer, TrainedModel } from '../model/model.ts';
import { adjusted, UNCHANGED } from '../model/recalibration.ts';
import { countCoalitions, credit, planCoalitions, type Series } from './coalitions.ts';
import type { Game, Pair } from './games/game.ts';
import { gameOf, stepsOf } from './games/games.ts';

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
  /** Roughly the arithmetic steps of one explanation, worked out from the model's size. A step takes a nanosecond or two. */
  cost: number;
  /** `cost` in the unit that the API still counts in. */
  rowsPerPatient: number;
}

type Explained = Pick<TrainedModel, 'background' | 'ensemble' | 'recalibration'>;

/** The vote and the calibrations, for one coalition. */
const STEPS_TO_BLEND = 50;

/** Shapley values of the whole ensemble. A field's features move together, so each field gets one value. */
export function createExplainer(
  { background, ensemble, recalibration = UNCHANGED }: Explained,
  scorer: Scorer,
): Explainer {
  const { width } = background;
  const { featuresOfField } = scorer;
  const fieldOfFeature = new Int32Array(width);
  featuresOfField.forEach((features, field) => {
    for (const feature of features) fieldOfFeature[feature] = field;
  });
  const { kind, orders } = planCoalitions(featuresOfField.length, background.rows);
  const seriesCount = orders.flat().length;
  const mostCoalitions = countCoalitions({ kind, players: orders[0][0] });
  const baseline = mean(scorer.risksOfFeatures(background));

  function pairOf(reference: number, patient: Float32Array): Pair {
    const rows = createMatrix(2, width);
    rows.values.set(background.values.subarray(reference * width, (reference + 1) * width));
    rows.values.set(patient, width);
    return { rows, featuresOfField, fieldOfFeature };
  }

  function* risksOf(series: Series, games: Game[]): Generator<void, Float64Array> {
    const count = countCoalitions(series);
    const scores = games.map(() => new Float64Array(count));
    for (const [member, game] of games.entries()) yield* game(series, scores[member]) ?? [];
    const risks = logOddsOfScores(ensemble, scores, count);
    for (let coalition = 0; coalition < count; coalition++)
      risks[coalition] = sigmoid(adjusted(recalibration, risks[coalition]));
    return risks;
  }

  function* explainInSteps(values: Float64Array): Generator<void, Explanation> {
    const { features: patient, additions } = scorer.prepareOne(values);
    const shares = new Float64Array(featuresOfField.length);
    for (const [reference, own] of orders.entries()) {
      const pair = pairOf(reference, patient);
      const games = ensemble.members.map(({ fitted }) => gameOf(fitted, pair));
      // A field in which the two agree changes no coalition's risk, so leaving it out changes no Shapley value.
      const differs = featuresOfField.map((features) => features.some((at) => patient[at] !== pair.rows.values[at]));
      for (const order of own) {
        const series = { kind, players: order.filter((field) => differs[field]) };
        credit(series, yield* risksOf(series, games), shares);
        yield;
      }
    }
    const contributions = shares.map((share, field) => share / seriesCount + additions[field]);
    return { baseline, contributions, approximate: kind === 'chain' };
  }

  const ofMembers = sum(ensemble.members.map(({ fitted }) => stepsOf(fitted, mostCoalitions)));
  return {
    explainInSteps,
    cost: seriesCount * (STEPS_TO_BLEND * mostCoalitions + ofMembers),
    rowsPerPatient: (seriesCount * (STEPS_TO_BLEND * mostCoalitions + ofMembers)) / 3000,
    explain(values) {
      const steps = explainInSteps(values);
      let step = steps.next();
      while (!step.done) step = steps.next();
      return step.value;
    },
  };
}

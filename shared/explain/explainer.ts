import { createMatrix } from '../core/matrix.ts';
import { mean, sum } from '../core/numbers.ts';
import { quickExp } from '../core/quick-exp.ts';
import { logOddsOfScores } from '../ensemble/ensemble.ts';
import type { Scorer, TrainedModel } from '../model/model.ts';
import { adjusted, UNCHANGED } from '../model/recalibration.ts';
import { countCoalitions, credit, planCoalitions, type Series, seriesOf } from './coalitions.ts';
import type { Pair } from './games/game.ts';
import { costOf, gameOf } from './games/games.ts';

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
}

type Explained = Pick<TrainedModel, 'background' | 'ensemble' | 'recalibration'>;

/** The vote and the calibrations, for one coalition. */
const STEPS_TO_BLEND = 50;

/** A field in which the two agree changes no coalition's risk, so leaving it out changes no Shapley value. */
function differingFields({ rows: { values, width }, featuresOfField }: Pair): Uint8Array {
  const differs = (feature: number): boolean => values[feature] !== values[width + feature];
  return new Uint8Array(featuresOfField.map((features) => +features.some(differs)));
}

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

  function creditAll(all: Series[], scores: Float64Array[], shares: Float64Array): void {
    const count = countCoalitions(all[0]);
    const risks = logOddsOfScores(ensemble, scores, all.length * count);
    for (let at = 0; at < risks.length; at++) risks[at] = 1 / (1 + quickExp(-adjusted(recalibration, risks[at])));
    all.forEach((series, number) => {
      credit(series, risks.subarray(number * count), shares);
    });
  }

  function* explainInSteps(values: Float64Array): Generator<void, Explanation> {
    const { features: patient, additions } = scorer.prepareOne(values);
    const shares = new Float64Array(featuresOfField.length);
    // For each member, the scores of one reference's series, one after another.
    const scores = ensemble.members.map(() => new Float64Array(orders[0].length * mostCoalitions));
    for (const [reference, own] of orders.entries()) {
      const pair = pairOf(reference, patient);
      const all = seriesOf(kind, own, differingFields(pair));
      const count = countCoalitions(all[0]);
      for (const [member, { fitted }] of ensemble.members.entries()) {
        const game = gameOf(fitted, pair);
        scores[member].fill(0);
        for (let number = 0; number < all.length; number++) {
          const steps = game(all[number], scores[member].subarray(number * count, (number + 1) * count));
          if (steps) yield* steps;
        }
      }
      creditAll(all, scores, shares);
      yield;
    }
    const contributions = shares.map((share, field) => share / seriesCount + additions[field]);
    return { baseline, contributions, approximate: kind === 'chain' };
  }

  const ofMembers = sum(ensemble.members.map(({ fitted }) => costOf(fitted, mostCoalitions)));
  return {
    explainInSteps,
    cost: seriesCount * (STEPS_TO_BLEND * mostCoalitions + ofMembers),
    explain(values) {
      const steps = explainInSteps(values);
      let step = steps.next();
      while (!step.done) step = steps.next();
      return step.value;
    },
  };
}

import { type Cohort, ENDING, type FollowUp } from '../core/cohort.ts';
import { clamp, range } from '../core/numbers.ts';
import { hazardRatios, type Timed } from './hazards.ts';
import { termsOf } from './terms.ts';

const MAX_STRATA = 10;
const MIN_COMPLETE_PER_STRATUM = 20;
// One patient does not stand for more than this, whatever the model of losses extrapolates.
const MAX_WEIGHT = 100;

/** Rows in order of time. At a tie an event comes before a loss, so a loss is not held against it. */
function lossesOf({ time, ending, horizon }: FollowUp): Timed {
  const happened = ending.map((how, row) => Number(how === ENDING.censored && time[row] < horizon));
  const order = range(time.length).sort((a, b) => time[a] - time[b] || happened[a] - happened[b]);
  return { happened, order };
}

/** Groups of rows that are about as likely to be lost, each in order of time and with enough that reach the horizon. */
function strataOf({ time, horizon }: FollowUp, order: Int32Array, ratios: Float64Array): Int32Array[] {
  const byRatio = order.toSorted((a, b) => ratios[b] - ratios[a]);
  const stratumOf = new Uint8Array(order.length);
  let completeLeft = time.filter((end) => end >= horizon).length;
  let [stratum, size, complete] = [0, 0, 0];
  byRatio.forEach((row, place) => {
    const isFull = size >= order.length / MAX_STRATA && Math.min(complete, completeLeft) >= MIN_COMPLETE_PER_STRATUM;
    if (isFull && ratios[row] < ratios[byRatio[place - 1]]) [stratum, size, complete] = [stratum + 1, 0, 0];
    stratumOf[row] = stratum;
    size++;
    complete += Number(time[row] >= horizon);
    completeLeft -= Number(time[row] >= horizon);
  });
  return Array.from(range(stratum + 1), (own) => order.filter((row) => stratumOf[row] === own));
}

/**
 * Each row's inverse chance of having stayed in view until its state at the horizon was known; 0 where it did not.
 * Losses follow a Cox model of the predictors and the site, with a baseline of its own for each tenth of the hazard,
 * since late entry is far from proportional. Where nothing predicts them, these are Kaplan and Meier's weights.
 */
export function censoringWeights(
  followUp: FollowUp,
  known: Pick<Cohort, 'fields' | 'columns' | 'sites'>,
): Float64Array {
  const losses = lossesOf(followUp);
  const weights = new Float64Array(losses.order.length).fill(1);
  if (!losses.happened.includes(1)) return weights;
  const ratios = hazardRatios(losses, termsOf(known));
  for (const rows of strataOf(followUp, losses.order, ratios)) {
    let atRisk = rows.reduce((total, row) => total + ratios[row], 0);
    let hazard = 0;
    for (const row of rows) {
      // Kalbfleisch and Prentice's step, which is Kaplan and Meier's where all ratios are equal.
      if (losses.happened[row]) hazard -= Math.log1p(-clamp(ratios[row] / atRisk, 0, 1)) / ratios[row];
      weights[row] = losses.happened[row] ? 0 : Math.min(Math.exp(hazard * ratios[row]), MAX_WEIGHT);
      atRisk -= ratios[row];
    }
  }
  return weights;
}

import { firstAtLeast, range, sum } from './numbers.ts';

/** Row indices from the lowest score to the highest. */
export function rankOrder(scores: ArrayLike<number>): Int32Array {
  return range(scores.length).sort((a, b) => scores[a] - scores[b]);
}

/** The area under the ROC curve; ties count a half. NaN without both classes. */
export function auc(outcome: ArrayLike<number>, scores: ArrayLike<number>, weights?: ArrayLike<number>): number {
  const all = Float64Array.from(scores);
  const events = all.filter((_, row) => outcome[row] === 1).sort();
  // The weight of the events below each place among them.
  const eventsBelow = new Float64Array(events.length + 1);
  for (let row = 0; row < all.length; row++) {
    if (outcome[row] === 1) eventsBelow[firstAtLeast(events, all[row]) + 1] += weights ? weights[row] : 1;
  }
  for (let place = 0; place < events.length; place++) eventsBelow[place + 1] += eventsBelow[place];
  let [losses, others] = [0, 0];
  for (let row = 0; row < all.length; row++) {
    if (outcome[row] !== 0) continue;
    const weight = weights ? weights[row] : 1;
    const place = firstAtLeast(events, all[row]);
    const pastTies = events[place] === all[row] ? place + 1 : place;
    losses += (weight * (eventsBelow[place] + eventsBelow[pastTies])) / 2;
    others += weight;
  }
  const pairs = others * eventsBelow[events.length];
  return (pairs - losses) / pairs;
}

/** Mean negative log-likelihood of log-odds. */
export function logLoss(outcome: ArrayLike<number>, logOdds: ArrayLike<number>, weights?: ArrayLike<number>): number {
  let total = 0;
  for (let row = 0; row < outcome.length; row++) {
    const against = outcome[row] ? -logOdds[row] : logOdds[row];
    total += (weights ? weights[row] : 1) * (against > 30 ? against : Math.log1p(Math.exp(against)));
  }
  return total / (weights ? sum(weights) : outcome.length);
}

export interface Confusion {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
  trueNegatives: number;
}

export function confusion(
  outcome: ArrayLike<number>,
  flagged: ArrayLike<number>,
  weights?: ArrayLike<number>,
): Confusion {
  const counts = [0, 0, 0, 0];
  for (let row = 0; row < outcome.length; row++) counts[2 * outcome[row] + flagged[row]] += weights ? weights[row] : 1;
  return { trueNegatives: counts[0], falsePositives: counts[1], falseNegatives: counts[2], truePositives: counts[3] };
}

export type Rates = Record<'accuracy' | 'precision' | 'recall' | 'specificity' | 'f1', number>;

/** A rate with nothing to count is 0, as in scikit-learn. */
export function rates({ truePositives, falsePositives, falseNegatives, trueNegatives }: Confusion): Rates {
  const share = (part: number, rest: number): number => (part + rest === 0 ? 0 : part / (part + rest));
  return {
    accuracy: share(truePositives + trueNegatives, falsePositives + falseNegatives),
    precision: share(truePositives, falsePositives),
    recall: share(truePositives, falseNegatives),
    specificity: share(trueNegatives, falsePositives),
    f1: share(2 * truePositives, falsePositives + falseNegatives),
  };
}

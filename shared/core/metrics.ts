/** Row indices from the lowest score to the highest. */
export function rankOrder(scores: ArrayLike<number>): Int32Array {
  return Int32Array.from({ length: scores.length }, (_, row) => row).sort((a, b) => scores[a] - scores[b]);
}

/** The area under the ROC curve; ties count a half. NaN without both classes. */
export function auc(outcome: ArrayLike<number>, scores: ArrayLike<number>): number {
  const all = Float64Array.from(scores);
  const events = all.filter((_, row) => outcome[row] === 1).sort();
  const others = all.filter((_, row) => outcome[row] === 0).sort();
  let wins = 0;
  let [below, notAbove] = [0, 0];
  for (const score of events) {
    while (below < others.length && others[below] < score) below++;
    while (notAbove < others.length && others[notAbove] <= score) notAbove++;
    wins += (below + notAbove) / 2;
  }
  return wins / (events.length * others.length);
}

/** Mean negative log-likelihood of log-odds. */
export function logLoss(outcome: ArrayLike<number>, logOdds: ArrayLike<number>): number {
  let total = 0;
  for (let row = 0; row < outcome.length; row++) {
    const against = outcome[row] ? -logOdds[row] : logOdds[row];
    total += against > 30 ? against : Math.log1p(Math.exp(against));
  }
  return total / outcome.length;
}

export interface Confusion {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
  trueNegatives: number;
}

export function confusion(outcome: ArrayLike<number>, flagged: ArrayLike<number>): Confusion {
  const counts = [0, 0, 0, 0];
  for (let row = 0; row < outcome.length; row++) counts[2 * outcome[row] + flagged[row]]++;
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

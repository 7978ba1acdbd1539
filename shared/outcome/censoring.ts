import { type Cohort, ENDING, type FollowUp } from '../core/cohort.ts';
import { rankOrder } from '../core/metrics.ts';

/** Each row's inverse chance of having stayed in view until its state at the horizon was known; 0 where it did not. */
export function censoringWeights(
  { time, ending, horizon }: FollowUp,
  _predictors: Pick<Cohort, 'fields' | 'columns'>,
): Float64Array {
  const weights = new Float64Array(time.length);
  const isLost = (row: number): boolean => ending[row] === ENDING.censored && time[row] < horizon;
  // At a tie, an event comes before a loss.
  const order = rankOrder(time).sort((a, b) => time[a] - time[b] || Number(isLost(a)) - Number(isLost(b)));
  let inView = 1;
  order.forEach((row, place) => {
    if (isLost(row)) inView *= 1 - 1 / (order.length - place);
    else weights[row] = 1 / inView;
  });
  return weights;
}

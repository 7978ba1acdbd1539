import { clamp, mean } from '../../core/numbers.ts';
import type { Blank } from './blank.ts';

/** What one patient's missing field might be, given the known ones. */
export interface Belief {
  /** One per state. */
  chances: Float64Array;
  /** The state that is scored for each block; -1 where the block is all but ruled out. */
  anchors: number[];
  /** The median state, which is its block's anchor. */
  likely: number;
  /** The mean and variance of the position. */
  position: number;
  positionVariance: number;
  /** The mean of the effect, its further cumulants, and its slope on the position. */
  effect: number;
  variance: number;
  third: number;
  fourth: number;
  slope: number;
  /** The states that lie in the middle 95%, and their lowest and highest effect, less the mean. */
  plausible: number[];
  lowest: number;
  highest: number;
}

/** Beliefs are worked out on a grid, so that they can be remembered: so many steps to a standard deviation. */
const STEPS = 16;
/** However the sources look, the outermost state is never certain. */
const MAX_REACH = 0.98;
const MIN_BLOCK_CHANCE = 5e-4;
const TAIL = 0.025;
const MAX_NEWTON_STEPS = 30;

/**
 * The states' shares, reweighted by a normal curve so that the position has this mean. For a continuous field that
 * is the conditional of a Gaussian copula, and for a flag it is a linear probability.
 */
function tilt({ shares, positions }: Blank, mean: number, spread: number): Float64Array {
  const narrowing = 1 / spread ** 2 - 1;
  const chances = new Float64Array(shares.length);
  let [pull, tooLow, tooHigh] = [mean * (narrowing + 1), -Infinity, Infinity];
  for (let step = 0; step < MAX_NEWTON_STEPS; step++) {
    let highest = -Infinity;
    for (let state = 0; state < chances.length; state++) {
      chances[state] = (pull - (narrowing * positions[state]) / 2) * positions[state];
      highest = Math.max(highest, chances[state]);
    }
    let [total, first, second] = [0, 0, 0];
    for (let state = 0; state < chances.length; state++) {
      chances[state] = shares[state] * Math.exp(chances[state] - highest);
      total += chances[state];
      first += chances[state] * positions[state];
      second += chances[state] * positions[state] ** 2;
    }
    for (let state = 0; state < chances.length; state++) chances[state] /= total;
    const miss = mean - first / total;
    if (Math.abs(miss) < 0.002) break;
    if (miss > 0) tooLow = pull;
    else tooHigh = pull;
    const maxMove = (narrowing + 1) * 2 ** step;
    const next = pull + clamp(miss / Math.max(second / total - (first / total) ** 2, 1e-12), -maxMove, maxMove);
    pull = next > tooLow && next < tooHigh ? next : (tooLow + tooHigh) / 2;
  }
  return chances;
}

function describeStates({ blocks }: Blank, chances: Float64Array): Pick<Belief, 'anchors' | 'likely' | 'plausible'> {
  const anchors = new Array<number>(blocks[blocks.length - 1] + 1).fill(-1);
  const plausible: number[] = [];
  let [likely, below] = [0, 0];
  chances.forEach((chance, state) => {
    if (below < 0.5) likely = state;
    if (below < 1 - TAIL && below + chance > TAIL) plausible.push(state);
    if (chance > (chances[anchors[blocks[state]]] ?? MIN_BLOCK_CHANCE)) anchors[blocks[state]] = state;
    below += chance;
  });
  anchors[blocks[likely]] = likely;
  return { anchors, likely, plausible };
}

function believe(blank: Blank, centre: number, spread: number): Belief {
  const { positions, effects } = blank;
  const chances = tilt(blank, centre, spread);
  const position = mean(positions, chances);
  const effect = mean(effects, chances);
  let [positionVariance, covariance, variance, third, fourth] = [0, 0, 0, 0, 0];
  for (let state = 0; state < chances.length; state++) {
    const along = positions[state] - position;
    const away = effects[state] - effect;
    const squared = chances[state] * away * away;
    positionVariance += chances[state] * along * along;
    covariance += chances[state] * along * away;
    variance += squared;
    third += squared * away;
    fourth += squared * away * away;
  }
  const slope = covariance / (positionVariance + 1e-9);
  const { anchors, likely, plausible } = describeStates(blank, chances);
  const spans = plausible.map((state) => effects[state] - effect);
  return {
    chances,
    anchors,
    likely,
    position,
    positionVariance,
    effect,
    variance,
    third,
    fourth: fourth - 3 * variance * variance,
    slope,
    plausible,
    lowest: Math.min(...spans),
    highest: Math.max(...spans),
  };
}

/** The nearest mean that the position can have. */
export function withinReach({ positions }: Blank, mean: number): number {
  return clamp(mean, MAX_REACH * positions[0], MAX_REACH * positions[positions.length - 1]);
}

/** The belief for a mean of the position and the share of its variance that is left. */
export function createBeliefs(blank: Blank): (mean: number, unexplained: number) => Belief {
  const remembered = new Map<number, Belief>();
  return (mean, unexplained) => {
    const meanStep = Math.round(mean * STEPS);
    const spreadStep = clamp(Math.round(Math.sqrt(unexplained) * STEPS), 1, STEPS);
    const key = meanStep * STEPS + spreadStep;
    let belief = remembered.get(key);
    if (!belief) {
      belief = believe(blank, withinReach(blank, meanStep / STEPS), spreadStep / STEPS);
      remembered.set(key, belief);
    }
    return belief;
  };
}

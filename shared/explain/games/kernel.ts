import { sum } from '../../core/numbers.ts';
import { quickExp } from '../../core/quick-exp.ts';
import type { Kernel } from '../../learners/scoring/kernel.ts';
import type { Game, Pair } from './game.ts';

/** For each subset of some players, one product per centre: `first` times the ratios of the players in it. */
function productsOver(players: number[], ratios: (Float64Array | undefined)[], first: Float64Array): Float64Array {
  const count = first.length;
  const products = new Float64Array(count << players.length);
  products.set(first);
  players.forEach((player, place) => {
    const [ratio, filled] = [ratios[player], count << place];
    products.copyWithin(filled, 0, filled);
    for (let start = filled; ratio && start < 2 * filled; start += count) {
      for (let centre = 0; centre < count; centre++) products[start + centre] *= ratio[centre];
    }
  });
  return products;
}

/** Multiplies in place. Here and below, two sums grow side by side, so that neither waits for its last step. */
function scaleAndSum(bumps: Float64Array, ratio: Float64Array): number {
  let even = 0;
  let odd = 0;
  for (let centre = 0; centre < bumps.length; centre += 2) {
    const first = bumps[centre] * ratio[centre];
    const second = bumps[centre + 1] * ratio[centre + 1];
    bumps[centre] = first;
    bumps[centre + 1] = second;
    even += first;
    odd += second;
  }
  return even + odd;
}

function inner(a: Float64Array, aStart: number, b: Float64Array, bStart: number, count: number): number {
  let even = 0;
  let odd = 0;
  for (let at = aStart, other = bStart; at < aStart + count; at += 2, other += 2) {
    even += a[at] * b[other];
    odd += a[at + 1] * b[other + 1];
  }
  return even + odd;
}

/** A bump is a product over fields, so a field that joins multiplies each centre's bump by a ratio of its own. */
export function kernelGame({ intercept, features, centres, weights, gamma }: Kernel, pair: Pair): Game {
  const { values, width } = pair.rows;
  // An even number. A centre that is only padding has no weight.
  const count = centres.rows + (centres.rows % 2);
  const distances = new Float64Array(count);
  const ratios = new Array<Float64Array | undefined>(pair.featuresOfField.length).fill(undefined);
  const store = new Float64Array(count * features.length);
  for (let place = 0; place < features.length; place++) {
    const before = values[features[place]];
    const after = values[width + features[place]];
    for (let centre = 0; centre < centres.rows; centre++)
      distances[centre] += (before - centres.values[centre * centres.width + place]) ** 2;
    if (before === after) continue;
    const field = pair.fieldOfFeature[features[place]];
    ratios[field] ??= store.subarray(place * count, (place + 1) * count).fill(1);
    const ratio = ratios[field];
    for (let centre = 0; centre < centres.rows; centre++) {
      const farther = (after - before) * (after + before - 2 * centres.values[centre * centres.width + place]);
      ratio[centre] *= quickExp(-gamma * farther);
    }
  }
  const ofReference = distances.map((distance, centre) => (weights[centre] ?? 0) * quickExp(-gamma * distance));

  const bumps = new Float64Array(count);

  function playChain(players: number[], scores: Float64Array): void {
    bumps.set(ofReference);
    scores[0] = intercept + sum(bumps);
    for (let place = 0; place < players.length; place++) {
      const ratio = ratios[players[place]];
      scores[place + 1] = ratio ? intercept + scaleAndSum(bumps, ratio) : scores[place];
    }
  }

  /** Products for each half of the players, which then meet as inner products. */
  function playSubsets(players: number[], scores: Float64Array): void {
    const half = players.length >> 1;
    const lows = productsOver(players.slice(0, half), ratios, ofReference);
    const highs = productsOver(players.slice(half), ratios, new Float64Array(count).fill(1));
    const unused = players.reduce((bits, player, place) => (ratios[player] ? bits : bits | (1 << place)), 0);
    for (let coalition = 0; coalition < scores.length; coalition++) {
      if (coalition & unused) {
        scores[coalition] = scores[coalition & ~unused];
        continue;
      }
      const low = (coalition & ((1 << half) - 1)) * count;
      const high = (coalition >> half) * count;
      scores[coalition] = intercept + inner(lows, low, highs, high, count);
    }
  }

  return ({ kind, players }, scores) => void (kind === 'chain' ? playChain : playSubsets)(players, scores);
}

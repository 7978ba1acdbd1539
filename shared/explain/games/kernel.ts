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

/** A bump is a product over fields, so a field that joins multiplies each centre's bump by a ratio of its own. */
export function kernelGame({ intercept, features, centres, weights, gamma }: Kernel, pair: Pair): Game {
  const { values, width } = pair.rows;
  const count = centres.rows;
  const distances = new Float64Array(count);
  const changes = new Array<Float64Array | undefined>(pair.featuresOfField.length).fill(undefined);
  features.forEach((feature, place) => {
    const field = pair.fieldOfFeature[feature];
    changes[field] ??= new Float64Array(count);
    const change = changes[field];
    for (let centre = 0; centre < count; centre++) {
      const at = centres.values[centre * centres.width + place];
      distances[centre] += (values[feature] - at) ** 2;
      change[centre] += (values[width + feature] - at) ** 2 - (values[feature] - at) ** 2;
    }
  });
  const ratios = changes.map((change) => change?.map((more) => Math.exp(-gamma * more)));
  const ofReference = distances.map((distance, centre) => weights[centre] * Math.exp(-gamma * distance));

  function playChain(players: number[], scores: Float64Array): void {
    const bumps = ofReference.slice();
    scores[0] = bumps.reduce((total, bump) => total + bump, intercept);
    for (let place = 0; place < players.length; place++) {
      const ratio = ratios[players[place]];
      let total = ratio ? intercept : scores[place];
      for (let centre = 0; ratio && centre < count; centre++) {
        bumps[centre] *= ratio[centre];
        total += bumps[centre];
      }
      scores[place + 1] = total;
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
      let total = intercept;
      for (let centre = 0; centre < count; centre++) total += lows[low + centre] * highs[high + centre];
      scores[coalition] = total;
    }
  }

  return ({ kind, players }, scores) => void (kind === 'chain' ? playChain : playSubsets)(players, scores);
}

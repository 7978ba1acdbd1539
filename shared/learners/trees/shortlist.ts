import { rankOrder } from '../../core/metrics.ts';
import { kernels, view } from '../../kernels/kernels.ts';
import { countSplits } from './collect.ts';

const MOST_USED_SHARE = 0.2;
const WAITING_SHARE = 0.25;

export interface Shortlists {
  /** The features that the next trees may split on. The table and both arrays are in kernel memory. */
  draw(margins: number, weights: number): Int32Array;
  /** Takes note of the trees that were grown from the last list. */
  learn(trees: Int32Array[]): void;
}

/**
 * A list has the features that the last trees used most, and those with the most left to explain alone. Its other places go
 * round in turn, since a feature may act only through another.
 */
export function startShortlists(features: number, size: number, ridge: number): Shortlists {
  const uses = new Int32Array(features);
  const waited = new Int32Array(features);
  return {
    draw(margins, weights) {
      const out = kernels.allocate(features * 4);
      kernels.screenFeatures(margins, weights, ridge, out);
      const gains = view(Float32Array, out, features);
      const listed = new Set<number>();
      const fillTo = (share: number, order: Int32Array): void => {
        for (let place = features - 1; listed.size < share * size; place--) listed.add(order[place]);
      };
      if (uses.some(Boolean)) fillTo(MOST_USED_SHARE, rankOrder(uses));
      fillTo(1 - WAITING_SHARE, rankOrder(gains));
      fillTo(1, rankOrder(waited));
      for (let feature = 0; feature < features; feature++)
        waited[feature] = listed.has(feature) ? 0 : waited[feature] + 1;
      return Int32Array.from(listed).sort();
    },
    learn(trees) {
      uses.fill(0);
      for (const tree of trees) countSplits(tree, uses);
    },
  };
}

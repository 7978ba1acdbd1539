import type { Blank } from './blank.ts';

/** The position as a straight line in some of the sources. */
export interface Regression {
  /** One per source: 0 for those left out. */
  slopes: Float64Array;
  /** The share of the position's variance that is left. */
  unexplained: number;
}

/** A source that the earlier ones explain this well adds nothing, as the last level of a category does. */
const MIN_FRESH_SHARE = 1e-3;
const MAX_REMEMBERED = 1024;

/** Least squares by Gaussian elimination of the covariance. `mask` has a bit for each source that is used. */
function regress({ sources, covariance }: Blank, mask: number): Regression {
  const last = sources.length;
  const size = last + 1;
  const table = covariance.slice();
  const used: number[] = [];
  for (let pivot = 0; pivot < last; pivot++) {
    const fresh = table[pivot * size + pivot];
    if (!((mask >> pivot) & 1) || fresh <= MIN_FRESH_SHARE * covariance[pivot * size + pivot]) continue;
    used.push(pivot);
    for (let row = pivot + 1; row < size; row++) {
      const factor = table[pivot * size + row] / fresh;
      for (let column = row; column < size; column++)
        table[row * size + column] -= factor * table[pivot * size + column];
    }
  }
  const slopes = new Float64Array(last);
  for (const pivot of used.reverse()) {
    let rest = table[pivot * size + last];
    for (let later = pivot + 1; later < last; later++) rest -= table[pivot * size + later] * slopes[later];
    slopes[pivot] = rest / table[pivot * size + pivot];
  }
  return { slopes, unexplained: Math.max(0, table[size * size - 1] / (covariance[size * size - 1] || 1)) };
}

/** The regression for each pattern of known sources. Patterns repeat, so they are remembered. */
export function createRegressions(blank: Blank): (mask: number) => Regression {
  const remembered = new Map<number, Regression>();
  return (mask) => {
    let regression = remembered.get(mask);
    if (!regression) {
      if (remembered.size === MAX_REMEMBERED) remembered.clear();
      regression = regress(blank, mask);
      remembered.set(mask, regression);
    }
    return regression;
  };
}

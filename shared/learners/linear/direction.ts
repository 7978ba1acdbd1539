import { clamp } from '../../core/numbers.ts';
import type { Additive, Curve } from '../scoring/additive.ts';

function gradientAt({ knots, weights }: Curve, value: number): number {
  return knots.reduce((total, knot, at) => total + 3 * weights[at] * Math.max(0, value - knot) ** 2, 0);
}

/** Where a curve's gradient can be at its lowest or highest: it is a parabola between knots, and constant beyond them. */
function turningPoints({ knots, weights }: Curve): number[] {
  let [total, moment] = [0, 0];
  const vertices = knots.slice(0, -1).map((knot, at) => {
    total += weights[at];
    moment += weights[at] * knot;
    return total === 0 ? knot : clamp(moment / total, knot, knots[at + 1]);
  });
  return [...knots, ...vertices];
}

/** Whether the term of the feature at `place` anywhere moves against a direction of 1 or -1. */
export function goesAgainst({ features, slopes, curves }: Additive, place: number, direction: number): boolean {
  if (direction === 0) return false;
  const curve = curves.find(({ feature }) => feature === features[place]);
  const gradients = curve ? turningPoints(curve).map((value) => gradientAt(curve, value)) : [0];
  return gradients.some((gradient) => direction * (slopes[place] + gradient) < 0);
}

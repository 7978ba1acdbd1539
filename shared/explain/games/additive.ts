import { type Additive, curveAt, scoreAdditive } from '../../learners/scoring/additive.ts';
import { accumulate, entryOf, type Series } from '../coalitions.ts';
import type { Game, Pair } from './game.ts';

/** Adds a score that starts at `base`, and to which each field brings the same gain in any company. */
export function addGains(series: Series, base: number, gains: Float64Array, scores: Float64Array): void {
  const { players } = series;
  scores[0] += base;
  for (let place = 0; place < players.length; place++) scores[entryOf(series, place)] += gains[players[place]];
  accumulate(series, scores);
}

export function additiveGame(fitted: Additive, { rows, fieldOfFeature, featuresOfField }: Pair): Game {
  const { values, width } = rows;
  const gains = new Float64Array(featuresOfField.length);
  fitted.features.forEach((feature, index) => {
    gains[fieldOfFeature[feature]] += fitted.slopes[index] * (values[width + feature] - values[feature]);
  });
  for (const curve of fitted.curves) {
    const { feature } = curve;
    gains[fieldOfFeature[feature]] += curveAt(curve, values[width + feature]) - curveAt(curve, values[feature]);
  }
  const [base] = scoreAdditive(fitted, rows);
  return (series, scores) => void addGains(series, base, gains, scores);
}

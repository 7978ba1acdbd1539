import { createMatrix } from '../../core/matrix.ts';
import { range } from '../../core/numbers.ts';
import { shuffle } from '../../core/random.ts';
import { eventRate } from '../../core/target.ts';
import type { Recode } from './boost.ts';

/**
 * Replaces each category of three or more levels by its level's event rate. A training row gets the rate of the rows
 * before it in a random order, so that its own outcome is not in it. A scored row gets the rate of all of them.
 */
export const orderedTargetStatistics: Recode = (view, random) => {
  const { data, rows } = view;
  const inView = new Set(view.features);
  const categories = data.columns
    .filter(({ kind, features }) => kind === 'category' && features.length > 2 && inView.has(features[0]))
    .map((column) => column.features);
  if (categories.length === 0) return { view, derived: [] };

  const { width, values } = data.x;
  const x = createMatrix(data.x.rows, width + categories.length);
  for (const row of rows) x.values.set(values.subarray(row * width, (row + 1) * width), row * x.width);
  const prior = eventRate(view);
  const order = shuffle(range(rows.length), random);
  const derived = categories.map((features, category) => {
    const events = features.map(() => prior);
    const counts = features.map(() => 1);
    for (const place of order) {
      const row = rows[place];
      const level = Math.max(
        0,
        features.findIndex((feature) => values[row * width + feature] > 0.5),
      );
      x.values[row * x.width + width + category] = events[level] / counts[level];
      events[level] += view.weight[place] * view.outcome[place];
      counts[level] += view.weight[place];
    }
    for (const feature of features) inView.delete(feature);
    inView.add(width + category);
    return { features, weights: events.map((total, level) => total / counts[level]) };
  });
  return { view: { ...view, data: { ...data, x }, features: Int32Array.from(inView) }, derived };
};

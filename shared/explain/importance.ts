import { matrixRows } from '../core/matrix.ts';
import { mean, range } from '../core/numbers.ts';
import type { TrainedModel } from '../model/model.ts';
import { createScorer } from '../model/scorer.ts';

/** For each field, how far the risk moves on average when one reference patient takes another's value of it. */
export function fieldImportance(model: TrainedModel): number[] {
  const { background } = model;
  const { rows, width } = background;
  const scorer = createScorer(model);
  const risks = scorer.risksOfFeatures(background);
  const takers = range(rows * rows).map((pair) => pair % rows);
  return scorer.featuresOfField.map((features) => {
    const swapped = matrixRows(background, takers);
    for (let pair = 0; pair < swapped.rows; pair++) {
      const giver = Math.floor(pair / rows);
      for (const at of features) swapped.values[pair * width + at] = background.values[giver * width + at];
    }
    return mean(scorer.risksOfFeatures(swapped).map((risk, pair) => Math.abs(risk - risks[takers[pair]])));
  });
}

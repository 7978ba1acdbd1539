import { risksOf } from '../ensemble/ensemble.ts';
import { featuresOf, prepareRows } from '../prepare/preparation.ts';
import type { Scorer, TrainedModel } from './model.ts';

export function createScorer({ preparation, ensemble }: Pick<TrainedModel, 'preparation' | 'ensemble'>): Scorer {
  return {
    risks: (columns) => risksOf(ensemble, prepareRows(preparation, columns)),
    prepare: (columns) => prepareRows(preparation, columns),
    risksOfFeatures: (features) => risksOf(ensemble, features),
    featuresOfField: preparation.encodings.map(featuresOf),
  };
}

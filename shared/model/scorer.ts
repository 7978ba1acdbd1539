import type { Matrix } from '../core/matrix.ts';
import { risksOf } from '../ensemble/ensemble.ts';
import { featuresOf, prepareRows } from '../prepare/preparation.ts';
import type { Scorer, TrainedModel } from './model.ts';
import { adjustRisks } from './recalibration.ts';

export type ScoringParts = Pick<TrainedModel, 'preparation' | 'ensemble' | 'threshold' | 'recalibration'>;

export function createScorer({ preparation, ensemble, recalibration }: ScoringParts): Scorer {
  const risksOfFeatures = (features: Matrix): Float64Array => adjustRisks(risksOf(ensemble, features), recalibration);
  const risks: Scorer['risks'] = (columns) => risksOfFeatures(prepareRows(preparation, columns));
  return {
    risks,
    assess: (columns) => ({
      risk: risks(columns),
      low: null,
      high: null,
      flagHangsOn: Array.from(columns[0], () => []),
    }),
    prepare: (columns) => prepareRows(preparation, columns),
    risksOfFeatures,
    featuresOfField: preparation.encodings.map(featuresOf),
  };
}

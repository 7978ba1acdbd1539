import type { Column } from '../../core/dataset.ts';
import { matrixRows } from '../../core/matrix.ts';
import { mean, range } from '../../core/numbers.ts';
import { type Crowd, fewApart } from '../fit-crowd.ts';
import type { Term } from './uncertainty.ts';

/** Terms of one sort share the spread of their prior. */
export type Sort = 'number' | 'rare' | 'flag' | 'bend' | 'product';

export interface SortedTerm extends Term {
  sort: Sort;
}

/** In standard scores. */
const KNOTS = [-1.2, -0.4, 0.4, 1.2];
const MAX_BENT_NUMBERS = 6;
const MIN_STEPS_TO_BEND = 5;
const MAX_INTERACTING = 5;
/** So many of the strongest columns' lines come before the bends and products. */
const MAX_LEADING_LINES = 14;

function plainTerm(kind: Term['kind'], sort: Sort, feature: number, knot = 0): SortedTerm {
  return { kind, sort, feature, knot, partner: feature, partnerKnot: 0, centre: 0 };
}

/** A line in every feature, and bends and products for the strongest columns, which come first in `columns`. */
export function chooseTerms(columns: Column[], crowd: Crowd): SortedTerm[] {
  const { x } = crowd;
  const meanOf = (feature: number): number => mean(matrixRows(x, range(x.rows), [feature]).values);
  const isSmooth = ({ kind, steps }: Column): boolean =>
    kind === 'number' && (steps?.length ?? Infinity) >= MIN_STEPS_TO_BEND;
  // A column that sets only a few patients apart has no shape to learn, and is large for those few.
  const varied = columns.filter(
    ({ features }) => fewApart(crowd, (row) => x.values[row * x.width + features[0]]).length === 0,
  );
  const sortOf = (column: Column, place: number): Sort => {
    if (column.kind !== 'number' || place > 0) return 'flag';
    return varied.includes(column) ? 'number' : 'rare';
  };
  const lines = columns.flatMap((column) =>
    column.features.map((feature, place) => plainTerm('line', sortOf(column, place), feature)),
  );
  const bends = varied
    .filter(isSmooth)
    .slice(0, MAX_BENT_NUMBERS)
    .flatMap(({ features }) => KNOTS.map((knot) => plainTerm('bend', 'bend', features[0], knot)))
    .filter(
      ({ feature, knot }) => fewApart(crowd, (row) => Number(x.values[row * x.width + feature] > knot)).length === 0,
    );
  const strongest = varied
    .filter(({ kind, features }) => kind === 'number' || features.length === 1)
    .slice(0, MAX_INTERACTING);
  // Two flags may meet in only a few patients, whom their product would set apart.
  const products = strongest.flatMap((column, place) =>
    strongest
      .slice(0, place)
      .filter((other) => isSmooth(column) || isSmooth(other))
      .map(({ features: [partner] }) => ({
        ...plainTerm('product', 'product', column.features[0], meanOf(column.features[0])),
        partner,
        partnerKnot: meanOf(partner),
      })),
  );
  return [...lines.slice(0, MAX_LEADING_LINES), ...bends, ...products, ...lines.slice(MAX_LEADING_LINES)];
}

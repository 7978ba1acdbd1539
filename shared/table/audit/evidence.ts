import { sum } from '../../core/numbers.ts';
import type { RawColumn } from '../columns/raw-column.ts';
import { type Likeness, likenessIn, type Pairs, type Witness, withoutCopies } from './likeness.ts';

/** The columns in which rows are compared, and their outcome, which is weighed apart. */
export interface Jury {
  witnesses: Witness[];
  outcome: Witness;
}

/** How alike the rows of a label are. */
export interface Evidence {
  /** The other columns in which they are plainly alike. */
  alike: Likeness[];
  /** The sum of those likenesses: each column that never changes adds 1. */
  total: number;
  measurements: number;
  /** The greater likeness in age or sex, and whether both plainly differ, as they do between patients. */
  trait: number;
  differInTraits: boolean;
  outcome: number;
  /** Whether nearly every repeat is a copy of a whole row. */
  areCopies: boolean;
}

const MIN_LIKENESS = 0.25;
const MIN_LIKENESS_OF_TRAIT = 0.5;
const MIN_COPIES = 10;

const toldValue = ({ isTelling, value }: Likeness): number => (isTelling ? value : 0);

export function weigh(allPairs: Pairs, jury: Jury, own?: RawColumn): Evidence {
  const witnesses = jury.witnesses.filter(({ column }) => column !== own);
  const pairs = withoutCopies(allPairs, witnesses);
  const likenesses = witnesses.map((witness) => likenessIn(witness, pairs));
  const alike = likenesses.filter((likeness) => toldValue(likeness) >= MIN_LIKENESS);
  const traits = likenesses.filter(({ witness }) => witness.isTrait);
  return {
    alike,
    total: sum(alike.map(toldValue)),
    measurements: alike.filter(({ witness }) => witness.isMeasurement).length,
    trait: Math.max(0, ...traits.map(toldValue)),
    differInTraits: traits.length > 0 && traits.every(({ value, error }) => value + 2 * error < MIN_LIKENESS_OF_TRAIT),
    outcome: toldValue(likenessIn(jury.outcome, pairs)),
    areCopies: allPairs.rows.length >= MIN_COPIES && pairs.rows.length < 0.05 * allPairs.rows.length,
  };
}

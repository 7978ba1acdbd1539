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
  /** Whether they keep their age and sex, or differ as strangers do. Unclear where the table has neither by name. */
  traits: 'kept' | 'unclear' | 'differ';
  outcome: number;
  /** Whether nearly every repeat is a copy of a whole row. */
  areCopies: boolean;
}

/** The likeness of a value that hardly changes. */
export const STEADY = 0.85;
const MIN_LIKENESS = 0.25;
const MIN_LIKENESS_OF_TRAIT = 0.5;
/** Even over years of visits, one patient's ages are nearer than strangers'. */
const MIN_LIKENESS_OF_AGE = 0.15;
const MIN_COPIES = 10;

const toldValue = ({ isTelling, value }: Likeness): number => (isTelling ? value : 0);

/** Sex alone says little: first names keep it too, and so do many operations. */
function judgeTraits(traits: Likeness[]): Evidence['traits'] {
  const age = traits.find(({ witness }) => witness.isMeasurement);
  const isLow = ({ value }: Likeness): boolean => value < MIN_LIKENESS_OF_TRAIT;
  if (age && age.value + age.error < MIN_LIKENESS_OF_AGE) return 'differ';
  if (traits.length > 0 && traits.every(isLow)) return 'differ';
  const isKept = traits.some((trait) => toldValue(trait) >= STEADY) && !traits.some(isLow);
  return isKept && (age || traits.length > 1) ? 'kept' : 'unclear';
}

export function weigh(allPairs: Pairs, jury: Jury, own?: RawColumn): Evidence {
  const witnesses = jury.witnesses.filter(({ column }) => column !== own);
  const pairs = withoutCopies(allPairs, witnesses);
  const likenesses = witnesses.map((witness) => likenessIn(witness, pairs));
  const alike = likenesses.filter((likeness) => toldValue(likeness) >= MIN_LIKENESS);
  return {
    alike,
    total: sum(alike.map(toldValue)),
    measurements: alike.filter(({ witness }) => witness.isMeasurement).length,
    traits: judgeTraits(likenesses.filter(({ witness }) => witness.isTrait)),
    outcome: toldValue(likenessIn(jury.outcome, pairs)),
    areCopies: allPairs.rows.length >= MIN_COPIES && pairs.rows.length < 0.05 * allPairs.rows.length,
  };
}

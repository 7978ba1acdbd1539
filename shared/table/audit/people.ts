import { isLabelName, isPatientName, isRecordName, isSharedName } from '../columns/names.ts';
import { type Evidence, STEADY } from './evidence.ts';

/** A `spare` column is no predictor in any case, and the user has `vouched` for one that is to be. */
export type Standing = 'spare' | 'open' | 'vouched';

/** The groups that a column makes of the rows. */
export interface Grouping {
  name: string;
  standing: Standing;
  groups: number;
  /** The rows of the average group. */
  size: number;
  isText?: boolean;
}

/** Larger groups are more often sites, so it takes more to believe that each is a patient. */
export const MAX_SIZE_OF_SMALL = 20;
const MANY_GROUPS = 20;
const CERTAIN = 0.95;
/** Groups smaller than this are mostly single rows, from which nothing could be learned. */
const MIN_SIZE_OF_LEVEL = 2;

/**
 * Whether the groups are people, and not those who share a hospital, a doctor or a diagnosis. Grouping by mistake costs
 * the column and little else, so the less the column could teach, the less evidence it takes.
 */
export function arePeople({ name, standing, groups, size, isText }: Grouping, evidence: Evidence): boolean {
  const { alike, total, measurements, traits, outcome } = evidence;
  const areSmall = size <= MAX_SIZE_OF_SMALL;
  const areMany = groups >= MANY_GROUPS;
  const seldomRepeat = size < MIN_SIZE_OF_LEVEL;
  if (isPatientName(name) && (areMany || seldomRepeat)) return true;
  if (traits === 'kept' && (areMany || alike.length >= 2)) return true;
  if (standing === 'vouched' || !areMany) return false;
  if (isRecordName(name) && areSmall) return true;
  // No diagnosis settles the outcome of every patient. What does is no predictor, whatever else it is.
  if (outcome >= CERTAIN) return true;
  if (isSharedName(name)) return traits !== 'differ' && measurements > 0 && total >= 2 * STEADY;
  if (traits === 'differ') return areSmall && measurements >= 3;
  if (!areSmall) return measurements > 0 && total >= 2 * STEADY;
  if (seldomRepeat && isLabelName(name)) return true;
  const isNoPredictor = standing === 'spare' || (seldomRepeat && isText);
  if (isNoPredictor && (total > 0 || outcome > 0)) return true;
  return total >= STEADY && (measurements > 0 || alike.length >= 2);
}

import { auc } from '../../core/metrics.ts';
import { sum, take } from '../../core/numbers.ts';
import {
  isLabelName,
  isNumberName,
  isPatientName,
  isPersonalName,
  isRecordName,
  isRowNumberName,
  isSharedName,
} from '../columns/names.ts';
import type { RawColumn } from '../columns/raw-column.ts';
import { aucError } from './association.ts';
import { type Labels, labelsOf, meanSize } from './labels.ts';
import { isTooLong, type Shape, shapeOf } from './shape.ts';

/** One row of each patient, and a sample of those. */
export interface PatientRows {
  rows: Int32Array;
  sample: Int32Array;
  /** For every row of the table, 1 for the event. */
  outcome: Uint8Array;
}

export type Identity = 'identifier' | 'row number' | 'name or contact details';

const MIN_VALUES_FOR_A_PATTERN = 20;
/** The most patients that the average value has, where values are meant to be unique, and where they seldom repeat. */
const MAX_SIZE_OF_UNIQUE = 1.1;
const MAX_SIZE_OF_RARE = 2;
const MIN_EXPECTED_TIES = 10;
const MIN_DIGITS_OF_RECORD = 5;
const MIN_Z_OF_PREDICTOR = 3;

/** Measurements that crowded would repeat by chance, and an even spread gives the fewest ties of all. */
function hasTooFewTies({ rows, counts }: Labels, { span }: Shape): boolean {
  const expected = rows.length - span * (1 - (1 - 1 / span) ** rows.length);
  const isCrowded = expected >= MIN_EXPECTED_TIES || span < 2 * rows.length;
  return isCrowded && rows.length - counts.length <= expected / 10;
}

function goesWithOutcome({ column, rows }: Labels, outcome: Uint8Array): boolean {
  const own = take(outcome, rows);
  const events = sum(own);
  const area = auc(own, take(column.numbers, rows));
  return Math.abs(area - 0.5) > MIN_Z_OF_PREDICTOR * aucError(0.5, events, rows.length - events);
}

/** Whether a column's whole numbers were handed out, one to a patient. Being unique is not enough. */
function areHandedOut(labels: Labels, outcome: Uint8Array): boolean {
  const shape = shapeOf(labels.numbers);
  if (!shape) return false;
  if (isTooLong(shape)) return true;
  if (labels.counts.length < MIN_VALUES_FOR_A_PATTERN || meanSize(labels) > MAX_SIZE_OF_UNIQUE) return false;
  if (shape.isRising || hasTooFewTies(labels, shape)) return true;
  const isWide = shape.digits >= MIN_DIGITS_OF_RECORD && !shape.isRounded;
  const looksDrawn = isNumberName(labels.column.name)
    ? isWide || shape.isFlat
    : isWide && shape.isFlat && shape.startsRound;
  // Were it a measurement after all, the model loses nothing with one that says nothing of the outcome.
  return looksDrawn && !goesWithOutcome(labels, outcome);
}

/** Whether a column tells patients apart, or says who they are. It is then no predictor, and is stored nowhere. */
export function identityOf(column: RawColumn, { rows, sample, outcome }: PatientRows): Identity | undefined {
  const { name } = column;
  const drawn = labelsOf(column, sample);
  const isSparse = drawn.rows.length < MIN_VALUES_FOR_A_PATTERN && sample.length < rows.length;
  const sampled = isSparse ? labelsOf(column, rows) : drawn;
  if (sampled.counts.length > 2 && isPersonalName(name)) return 'name or contact details';
  if (sampled.counts.length > 2 && /^unnamed/i.test(name)) return 'row number';
  if (!(meanSize(sampled) < MAX_SIZE_OF_RARE)) return undefined;
  const isNamed = isPatientName(name) || isRecordName(name) || (isLabelName(name) && !isSharedName(name));
  const isWhole = sampled.numbers.length > 0 && sampled.numbers.every(Number.isInteger);
  if (!isNamed && !isWhole) return undefined;
  const labels = isSparse || sample.length === rows.length ? sampled : labelsOf(column, rows);
  if (meanSize(labels) >= MAX_SIZE_OF_RARE || !(isNamed || areHandedOut(labels, outcome))) return undefined;
  return isRowNumberName(name) ? 'row number' : 'identifier';
}

import type { Notice } from '../results/summary.ts';
import { grouped } from '../text/figures.ts';
import { percent, quoted, typed } from '../text/messages.ts';
import type { Conversion } from './conversion.ts';

export interface UnitChange extends Conversion {
  /** The share of the column's values that are in the other unit. */
  share: number;
}

/** A part of a column is judged only from this many values, and from this share of the column. */
const MIN_PART_VALUES = 20;
const MIN_PART_SHARE = 0.05;

export function isLargeEnough(part: number, whole: number): boolean {
  return part >= Math.max(MIN_PART_VALUES, MIN_PART_SHARE * whole);
}

function comparison({ factor, offset }: Conversion, usual: string): string {
  const rough = (value: number): string => grouped(Number(Math.abs(value).toPrecision(2)));
  if (offset === 0) {
    return factor > 1
      ? `about ${rough(factor)} times ${usual}`
      : `about ${rough(1 / factor)} times smaller than ${usual}`;
  }
  if (factor === 1) return `about ${rough(offset)} ${offset > 0 ? 'above' : 'below'} ${usual}`;
  return factor > 1 ? `in °F if ${usual} are in °C` : `in °C if ${usual} are in °F`;
}

/** `usual` names what the values were compared with. */
export function unitChangeNotice(column: string, change: UnitChange, usual: string): Notice {
  const which = change.share < 1 ? `about ${percent(change.share)} of its values` : 'its values';
  return {
    code: 'unit-change',
    message: `${quoted([column])} seems to have changed its unit: ${which} are ${comparison(change, usual)}. Convert them, or add --keep ${typed(column)} if they are right as they are.`,
    columns: [column],
    question: `Are the values of ${quoted([column])} right as they are?`,
    answers: [{ label: 'Yes, use them', settings: { keep: [column] } }],
  };
}

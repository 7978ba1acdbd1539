import type { Notice } from '../../results/summary.ts';
import { quoted, typed } from '../../text/messages.ts';
import { isLabelName, isNumberName, isSharedName, isSiteName } from '../columns/names.ts';
import type { RawColumn } from '../columns/raw-column.ts';
import { type Evidence, type Jury, weigh } from './evidence.ts';
import { type Labels, labelsOf, meanSize } from './labels.ts';
import { orderOf, pairsOf } from './likeness.ts';
import { isHeaped, isTooLong, MAX_SPAN_OF_DENSE, type Shape, shapeOf } from './shape.ts';

/** What a column is whose values many patients share. */
export interface Sharing {
  /** Its numbers stand for things, such as hospitals or diagnoses, and so have no order. */
  isCode: boolean;
  isSite: boolean;
}

/** With fewer values, the next step of a scale is too far off to tell a scale from a code. */
const MIN_CODES = 8;
const MIN_SIZE_OF_CODE = 3;
const MIN_SIZE_OF_SITE = 10;
const MIN_DIGITS_OF_SPARSE_CODE = 4;
/** Codes that are drawn from a list use under a tenth of their range. */
const MIN_SPAN_OF_SPARSE = 10;

/** `hospital` may also be yes or no, or the number of stays, which is mostly 0. */
function countsSomething({ column, rows, counts, firsts }: Labels, sample: Int32Array): boolean {
  const isFlag =
    counts.length === 2 &&
    firsts.some((first) => /^(?:n|no|false)$/i.test(column.words[column.codes[rows[first]]] ?? ''));
  const zeros = sample.filter((row) => column.numbers[row] === 0).length;
  return isFlag || (zeros > 0 && (counts.length <= 2 || zeros > sample.length / 3));
}

/** Sites differ in how they measure, more than in whom. A diagnosis or a band of values goes with age or sex. */
function measuresItsOwnWay(labels: Labels, { measurements, alike }: Evidence): boolean {
  const goesWithTraits = alike.some(({ witness }) => witness.isTrait);
  // A scale of words, such as "obese", goes with the measurement that it was made from.
  const isNumbered = labels.column.words.every((word) => /\d|^\W*$/.test(word));
  const needed = isNumbered ? 1 : 2;
  return meanSize(labels) >= MIN_SIZE_OF_SITE && !goesWithTraits && measurements >= needed;
}

const NEITHER: Sharing = { isCode: false, isSite: false };

function sharingByName(labels: Labels, sample: Int32Array): Sharing | undefined {
  const { name } = labels.column;
  const isNumbers = labels.numbers.length > 0;
  if (!isSiteName(name) || meanSize(labels) < MIN_SIZE_OF_CODE) {
    return isLabelName(name) ? { isCode: isNumbers, isSite: false } : undefined;
  }
  const isSite = isNumberName(name) || !countsSomething(labels, sample);
  return { isCode: isSite && (isNumbers || isNumberName(name)), isSite };
}

/** Numbers of one width that are far apart and yet repeat, as a doctor's number and a concept's do. */
function comeFromList(labels: Labels, shape: Shape, patients: number): boolean {
  if (shape.isRounded) return false;
  const isSparse = shape.span >= (MIN_SPAN_OF_SPARSE * patients) / meanSize(labels);
  return isTooLong(shape) || (isSparse && shape.isFixedWidth && shape.digits >= MIN_DIGITS_OF_SPARSE_CODE);
}

/** Judges a column on a sample of patients, one row each. */
export function sharingOf(column: RawColumn, sample: Int32Array, jury: Jury): Sharing {
  const labels = labelsOf(column, sample);
  const values = labels.counts.length;
  if (values < 2) return NEITHER;
  const named = sharingByName(labels, sample);
  if (named) return named;
  const shape = shapeOf(labels.numbers);
  const isMeasured = shape ? !shape.startsRound && isHeaped(labels, shape) : labels.numbers.length > 0;
  if (isMeasured) return NEITHER;
  if (values < MIN_CODES || meanSize(labels) < MIN_SIZE_OF_CODE) {
    return { isCode: Boolean(shape && isTooLong(shape) && !shape.isRounded), isSite: false };
  }

  const evidence = weigh(pairsOf(labels.rows, labels, orderOf(labels)), jury, column);
  const isSite = !isSharedName(column.name) && measuresItsOwnWay(labels, evidence);
  if (!shape) return { isCode: false, isSite };
  const isNumbering = shape.startsRound && shape.span <= MAX_SPAN_OF_DENSE * values && (isSite || evidence.outcome > 0);
  const isCode = isNumbering || comeFromList(labels, shape, sample.length);
  return { isCode, isSite: isCode && isSite };
}

export function possibleSiteNotice(name: string): Notice {
  return {
    code: 'possible-site',
    message: `${quoted([name])} looks like a column of sites. Every site's patients are both learned from and tested, so the figures are for these sites, and may be worse at another. To hold out whole sites, use --site ${typed(name)}.`,
    columns: [name],
    question: `Does ${quoted([name])} say at which hospital or centre a patient was?`,
    answers: [{ label: 'Yes, test on whole sites', settings: { site: name } }],
  };
}

export function sitesAsGroupsNotice(name: string): Notice {
  return {
    code: 'sites-as-groups',
    message: `--group names ${quoted([name])}, whose groups are sites and not patients, so it was taken as --site ${typed(name)}: whole sites are held out. Give that option instead.`,
    columns: [name],
  };
}

import type { NumberField } from '../../core/cohort.ts';
import type { Notice } from '../../results/summary.ts';
import { counted, listed, onLines } from '../../text/messages.ts';
import { readLimit } from '../qualifiers.ts';
import { describeRange } from '../values.ts';
import type { Exclusion } from './kinds.ts';
import { hiddenAges, noneAsZero } from './meanings.ts';
import { findDoubtfulCodes, findMissingCodes } from './missing-codes.ts';
import type { TypedColumn } from './predictor.ts';
import { MAX_LISTED_NUMBERS, type Profile, totalCount } from './profile.ts';
import { rangesOf, tameRange } from './ranges.ts';
import { fieldBase, noticeOn, readByField, readLeniently, type TrainingColumn } from './read-by-field.ts';
import { countWithin, sortedValues } from './sorted.ts';

/** The numbers in a column that stand for "not known", and a notice that says so. */
export interface FoundCodes {
  missingCodes: number[];
  notice: Notice;
}

function readNumbers(source: TrainingColumn, profile: Profile, field: NumberField): Omit<TypedColumn, 'field'> {
  const { range } = source.settings;
  if (range) {
    return readLeniently(source, field, {
      expected: `numbers from ${describeRange(range)}`,
      alternative: 'widen its "range"',
    });
  }
  const couldBeLevels = profile.numbers.length <= MAX_LISTED_NUMBERS && !profile.overflows;
  const alternative = couldBeLevels ? 'set its "kind" to "category"' : undefined;
  return readLeniently(source, field, { expected: 'numbers', alternative });
}

function codesFound(source: TrainingColumn, values: Float64Array, missingCodes: number[]): FoundCodes {
  const coded = source.lines.filter((_, row) => missingCodes.includes(values[row]));
  const finding = `${listed(missingCodes.map(String))} in ${counted(coded.length, 'row')} (${onLines(coded)}), apart from its other values. That was taken for a code for "not known", and counts as missing. If it is real, set the column's "range" to hold it.`;
  return { missingCodes, notice: noticeOn(source, 'wild-values', finding) };
}

function doubtfulCodeNotice(source: TrainingColumn, code: number, rows: number): Notice {
  const finding = `${code} in ${counted(rows, 'row')}, far more than the values beside it. It was kept, since real values reach that far. If it means "not known", list it in the column's "missing" setting.`;
  return noticeOn(source, 'possible-code', finding);
}

/** What the model would refuse in a patient, it must not learn from. */
function withoutWildValues(source: TrainingColumn, predictor: TypedColumn, [low, high]: [number, number]): TypedColumn {
  const { field, values, notices } = predictor;
  const wild = source.lines.filter((_, row) => values[row] < low || values[row] > high);
  const tamed = readByField(source.column, field).values;
  const lost = values.filter((value, row) => !Object.is(value, tamed[row])).length;
  const fate = `${lost > 0 ? counted(lost, 'is', 'are') : 'none is'} so far out as to count as missing`;
  const finding = `${counted(wild.length, 'value')} far from the rest (${onLines(wild)}); ${fate}. Set the column's "range" to say what is valid, or list codes for "not known" in its "missing" setting.`;
  return { field, values: tamed, notices: [...notices, noticeOn(source, 'wild-values', finding)] };
}

/** Reads a column as numbers. If some of them are codes it gives those, since the rest may be of another kind. */
export function readNumberColumn(source: TrainingColumn, profile: Profile): TypedColumn | Exclusion | FoundCodes {
  const { column, settings } = source;
  const { range } = settings;
  const open: NumberField = {
    ...fieldBase(source),
    ...(column.pair && { pair: column.pair }),
    kind: 'number',
    seen: [0, 0],
    allowed: range ?? [null, null],
  };
  let { values, notices } = readNumbers(source, profile, open);
  let sorted = sortedValues(values);
  for (const meaning of [noneAsZero(source, profile, sorted), range ? undefined : hiddenAges(sorted)]) {
    if (!meaning) continue;
    Object.assign(open, meaning.field);
    notices.push(noticeOn(source, meaning.code, meaning.finding));
    values = readByField(column, open).values;
    sorted = sortedValues(values);
  }
  if (sorted.length === 0) return 'empty';
  if (sorted[0] === sorted.at(-1)) return 'constant';

  const atLimits = profile.texts.filter(({ label }) => !Number.isNaN(readLimit(label, column.style)));
  const limits = atLimits
    .map(({ label }) => readLimit(label, column.style))
    .filter((limit) => countWithin(sorted, limit) > 0);
  // What a cell says in words is neither a code nor a slip.
  const stated = [...limits, open.readAs?.[0][1], open.oldestAge].filter((value) => value !== undefined);
  const codes = range ? [] : findMissingCodes(sorted).filter((code) => !stated.includes(code));
  if (codes.length > 0) return codesFound(source, values, codes);
  const doubtful = range ? [] : findDoubtfulCodes(sorted).filter((code) => !stated.includes(code));
  notices.push(...doubtful.map((code) => doubtfulCodeNotice(source, code, countWithin(sorted, code))));
  if (atLimits.length > 0) {
    const finding = `${counted(totalCount(atLimits), 'value')} written as a limit, with a sign such as < or >. Each was read at its bound.`;
    notices.push(noticeOn(source, 'values-at-limit', finding));
  }

  const ends = range ? [sorted[0], sorted[sorted.length - 1]] : [...tameRange(sorted), ...stated];
  const tame: [number, number] = [Math.min(...ends), Math.max(...ends)];
  const { seen, allowed } = rangesOf(sorted, tame);
  if (range) {
    const within: [number, number] = [Math.max(seen[0], range[0]), Math.min(seen[1], range[1])];
    return { field: { ...open, seen: within }, values, notices };
  }
  const predictor = { field: { ...open, seen, allowed }, values, notices };
  return countWithin(sorted, ...tame) < sorted.length ? withoutWildValues(source, predictor, tame) : predictor;
}

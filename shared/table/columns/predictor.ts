import type { CategoryField, Field, NumberField } from '../../core/cohort.ts';
import { InputError } from '../../core/errors.ts';
import type { Notice } from '../../results/summary.ts';
import { counted, onLines, quoted, typed } from '../../text/messages.ts';
import { isMany } from '../limits.ts';
import type { ColumnSettings } from '../settings.ts';
import { createValueReader, describeRange } from '../values.ts';
import { isFlag } from '../words.ts';
import {
  allLevels,
  type Exclusion,
  firstAmbiguousRow,
  guessExclusion,
  holdsNumbers,
  levelsExclusion,
} from './kinds.ts';
import { isIdentifierName } from './names.ts';
import { type Level, levelsOf, MOST_LEVELS, namedLevels, type Profile, profileColumn } from './profile.ts';
import { rangesOf, sortedValues } from './ranges.ts';
import { mapCells, type RawColumn } from './raw-column.ts';

export interface Predictor {
  field: Field;
  values: Float64Array;
  notices: Notice[];
}

/** No cell reads as this, so it can mark the refused ones. */
const REFUSED = Infinity;

/** A column's values by a field, and the rows that the field refuses, whose values are NaN. */
export function readByField(column: RawColumn, field: Field): { values: Float64Array; refused: number[] } {
  const read = createValueReader(field, column.style);
  const values = mapCells(column, (cell) => {
    const value = read(cell);
    return typeof value === 'string' ? REFUSED : value;
  });
  const refused: number[] = [];
  for (let row = values.indexOf(REFUSED); row >= 0; row = values.indexOf(REFUSED, row + 1)) {
    refused.push(row);
    values[row] = Number.NaN;
  }
  return { values, refused };
}

/** Reads a column for training: a few cells that the field refuses count as missing, and many are an error. */
function readLeniently(column: RawColumn, field: Field, lines: Int32Array, expected: string): Predictor {
  const { values, refused } = readByField(column, field);
  if (refused.length === 0) return { field, values, notices: [] };
  const found = `${quoted([field.name])} has ${counted(refused.length, 'cell that is', 'cells that are')} not ${expected} (${onLines(refused.map((row) => lines[row]))}).`;
  const remedy = 'Correct them, or list codes for "not known" in the column\'s "missing" setting';
  if (isMany(refused.length, lines.length)) {
    throw new InputError(`${found} ${remedy}; or set its "kind", or leave it out with --ignore ${typed(field.name)}.`);
  }
  const message = `${found} Such cells count as missing. ${remedy}.`;
  return { field, values, notices: [{ code: 'unreadable-cells', message, columns: [field.name] }] };
}

function fieldBase(
  { name, style }: RawColumn,
  settings: ColumnSettings,
): Pick<Field, 'name' | 'unit' | 'missingCodes'> {
  return {
    name,
    ...(style.unit && { unit: style.unit }),
    ...(settings.missing?.length && { missingCodes: settings.missing.map(String) }),
  };
}

function numberPredictor(column: RawColumn, lines: Int32Array, settings: ColumnSettings): Predictor | Exclusion {
  const { range } = settings;
  const open: NumberField = {
    ...fieldBase(column, settings),
    kind: 'number',
    seen: [0, 0],
    allowed: range ?? [null, null],
  };
  const { values, notices } = readLeniently(
    column,
    open,
    lines,
    range ? `numbers from ${describeRange(range)}` : 'numbers',
  );
  const sorted = sortedValues(values);
  if (sorted.length === 0) return 'empty';
  if (sorted[0] === sorted.at(-1)) return 'constant';
  const { seen, allowed } = rangesOf(sorted);
  const field = { ...open, seen, allowed: range ?? allowed };
  const hasWildValues = !range && (sorted[0] < seen[0] || sorted[sorted.length - 1] > seen[1]);
  if (!hasWildValues) return { field, values, notices };
  const wild = lines.filter((_, row) => values[row] < seen[0] || values[row] > seen[1]);
  // What the model would refuse in a patient, it must not learn from.
  const tamed = readByField(column, field);
  const fate =
    tamed.refused.length > 0
      ? `${counted(tamed.refused.length, 'is', 'are')} so far out as to count as missing`
      : 'none is so far out as to count as missing';
  notices.push({
    code: 'wild-values',
    message: `${quoted([column.name])} has ${counted(wild.length, 'value')} far from the rest (${onLines(wild)}); ${fate}. Set the column's "range" to say what is valid, or list codes for "not known" in its "missing" setting.`,
    columns: [column.name],
  });
  return { field, values: tamed.values, notices };
}

function categoryPredictor(column: RawColumn, lines: Int32Array, settings: ColumnSettings, levels: Level[]): Predictor {
  const field: CategoryField = {
    ...fieldBase(column, settings),
    kind: 'category',
    levels: levels.map(({ label }) => label),
  };
  return readLeniently(column, field, lines, `among its levels, ${quoted(field.levels)}`);
}

/** A 'flag' is a column of 0 and 1 with stray text, which must not become further levels. */
function chooseKind(column: RawColumn, profile: Profile, settings: ColumnSettings): Field['kind'] | 'flag' {
  if (settings.kind) return settings.kind;
  if (settings.range) return 'number';
  if (isFlag(allLevels(profile).map(({ key }) => key))) return 'category';
  if (!holdsNumbers(profile, column.codes.length)) return 'category';
  if (isFlag(profile.numbers.map(({ key }) => key))) return 'flag';
  // The codes of hospitals have no order.
  return isIdentifierName(column.name) && profile.numbers.length <= MOST_LEVELS ? 'category' : 'number';
}

/** Makes a predictor of a column, or says why it is left out. `wanted` is whether the user asked for it by name. */
export function readPredictor(
  column: RawColumn,
  lines: Int32Array,
  settings: ColumnSettings,
  wanted: boolean,
): Predictor | Exclusion {
  const profile = profileColumn(column, settings);
  if (profile.numberCount + profile.textCount === 0) return 'empty';
  if (settings.levels) return categoryPredictor(column, lines, settings, namedLevels(settings.levels));
  const ambiguous = firstAmbiguousRow(column);
  if (ambiguous >= 0 && !isIdentifierName(column.name)) {
    throw new InputError(
      `${quoted([column.name])} has a number like 1,234 or 1.234 on line ${lines[ambiguous]}, and nothing in the file says whether the mark is a decimal or a thousands separator. Set "decimal" to "." or "," in the settings.`,
    );
  }
  const guess = wanted || settings.kind || settings.range ? undefined : guessExclusion(column, profile);
  if (guess) return guess;
  const kind = chooseKind(column, profile, settings);
  if (kind === 'number') return numberPredictor(column, lines, settings);
  const levels = kind === 'flag' ? levelsOf(profile.numbers) : allLevels(profile);
  return levelsExclusion(levels, profile) ?? categoryPredictor(column, lines, settings, levels);
}

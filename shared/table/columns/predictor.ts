import type { Field } from '../../core/cohort.ts';
import { InputError } from '../../core/errors.ts';
import type { Notice } from '../../results/summary.ts';
import { quoted } from '../../text/messages.ts';
import type { ColumnSettings } from '../settings.ts';
import { isFlag } from '../words.ts';
import { readBox, readCategoryColumn, readGivenLevels, readNumberedFlag } from './category-column.ts';
import { allLevels, type Exclusion, firstAmbiguousRow, guessExclusion, holdsCodes, holdsNumbers } from './kinds.ts';
import { readNumberColumn } from './number-column.ts';
import { type Profile, profileColumn } from './profile.ts';
import type { RawColumn } from './raw-column.ts';
import type { TrainingColumn } from './read-by-field.ts';

/** A column once its kind is known. */
export interface TypedColumn {
  field: Field;
  values: Float64Array;
  notices: Notice[];
  /** Whether the settings name its levels, which are then no patient's text. */
  hasGivenLevels?: boolean;
}

/** A 'flag' is a column of 0 and 1, perhaps with stray text. */
function chooseKind({ column, settings }: TrainingColumn, profile: Profile): Field['kind'] | 'flag' {
  if (settings.kind) return settings.kind;
  if (settings.range) return 'number';
  if (isFlag(profile.numbers.map(({ key }) => key)) && profile.textCount === 0) return 'flag';
  if (isFlag(allLevels(profile).map(({ key }) => key))) return 'category';
  if (!holdsNumbers(profile, column)) return 'category';
  if (isFlag(profile.numbers.map(({ key }) => key))) return 'flag';
  return holdsCodes(column) ? 'category' : 'number';
}

function checkDecimalMark({ column, lines, settings }: TrainingColumn): void {
  const row = settings.kind === 'category' || column.style.holdsLists ? -1 : firstAmbiguousRow(column);
  if (row < 0) return;
  throw new InputError(
    `${quoted([column.name])} has a number like 1,234 or 1.234 on line ${lines[row]}, and nothing in the file says whether the mark is a decimal or a thousands separator. Set "decimal" to "." or "," in the settings.`,
  );
}

function readByKind(source: TrainingColumn, profile: Profile): TypedColumn | Exclusion {
  const { column, settings } = source;
  const box = settings.kind === 'number' || settings.range ? undefined : readBox(source, profile);
  if (box) return box;
  const kind = chooseKind(source, profile);
  if (kind === 'flag') return readNumberedFlag(source, profile);
  if (kind === 'category') {
    // A profile of a category lists more numbers, and keeps their leading zeros.
    const isComplete = settings.kind === kind || profile.numberCount === 0;
    return readCategoryColumn(source, isComplete ? profile : profileColumn(column, { ...settings, kind }));
  }
  const read = readNumberColumn(source, profile);
  if (typeof read === 'string' || 'field' in read) return read;
  const withCodes = { ...settings, missing: [...(settings.missing ?? []), ...read.missingCodes] };
  const rest = readByKind({ ...source, settings: withCodes }, profileColumn(column, withCodes));
  return typeof rest === 'string' ? rest : { ...rest, notices: [read.notice, ...rest.notices] };
}

/** Makes a predictor of a column, or says why it is left out. `wanted` is whether the user asked for it by name. */
export function readPredictor(
  column: RawColumn,
  lines: Int32Array,
  settings: ColumnSettings,
  wanted: boolean,
): TypedColumn | Exclusion {
  const source = { column, lines, settings };
  const profile = profileColumn(column, settings);
  if (profile.numberCount + profile.textCount === 0) return 'empty';
  if (settings.levels) return readGivenLevels(source, settings.levels);
  checkDecimalMark(source);
  const guess = wanted || settings.kind || settings.range ? undefined : guessExclusion(column, profile);
  return guess ?? readByKind(source, profile);
}

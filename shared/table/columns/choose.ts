import { InputError } from '../../core/errors.ts';
import { quoted } from '../messages.ts';
import type { ColumnSettings, ReadingSettings } from '../settings.ts';
import { nameKey } from '../words.ts';
import type { Exclusion } from './kinds.ts';
import { type Predictor, readPredictor } from './predictor.ts';
import type { RawColumn } from './raw-column.ts';
import { type RawTable, requireColumn } from './raw-table.ts';

/** The columns that the settings name. */
export interface Choices {
  ignored: Set<RawColumn>;
  kept: Set<RawColumn>;
  pinned?: Set<RawColumn>;
  group?: RawColumn;
}

export function settingsOfColumn(settings: ReadingSettings, name: string): ColumnSettings {
  const key = nameKey(name);
  return Object.entries(settings.columns).find(([other]) => nameKey(other) === key)?.[1] ?? {};
}

/** A name that the file lacks is an error: a mistyped `ignore` would let a leak through. */
export function resolveChoices(table: RawTable, settings: ReadingSettings, target: RawColumn): Choices {
  const resolve = (names: string[], role: string): Set<RawColumn> =>
    new Set(names.map((name) => requireColumn(table, name, role)));
  resolve(Object.keys(settings.columns), 'The "columns" setting');
  const choices = {
    ignored: resolve(settings.ignore, '--ignore'),
    kept: resolve(settings.keep, '--keep'),
    pinned: settings.predictors && resolve(settings.predictors, 'The "predictors" setting'),
    group: settings.group === undefined ? undefined : requireColumn(table, settings.group, '--group'),
  };
  const both = [...choices.kept].filter((column) => choices.ignored.has(column)).map((column) => column.name);
  if (both.length > 0) throw new InputError(`${quoted(both)} is both kept and ignored. Take it out of one of the two.`);
  if (choices.group === target || choices.pinned?.has(target)) {
    throw new InputError(
      `${quoted([target.name])} is the outcome, so it can be neither a predictor nor the group. Name another column.`,
    );
  }
  return choices;
}

/** Makes a predictor of a column, or says why it is left out. */
export function chooseColumn(
  column: RawColumn,
  table: RawTable,
  choices: Choices,
  settings: ReadingSettings,
): Predictor | Exclusion {
  const { ignored, kept, pinned, group } = choices;
  const wanted = kept.has(column) || Boolean(pinned?.has(column));
  if (ignored.has(column)) return 'ignored';
  if (column === group && !wanted) return 'identifier';
  if (pinned && !pinned.has(column)) return 'not listed in predictors';
  return readPredictor(column, table.lines, settingsOfColumn(settings, column.name), wanted);
}

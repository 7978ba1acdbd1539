import { InputError } from '../../core/errors.ts';
import { quoted } from '../../text/messages.ts';
import type { ReadingSettings } from '../settings.ts';
import type { RawColumn } from './raw-column.ts';
import { type RawTable, requireColumns } from './raw-table.ts';
import { type Roles, resolveRoles } from './roles.ts';

/** The columns that the settings name. */
export interface Choices {
  ignored: Set<RawColumn>;
  kept: Set<RawColumn>;
  pinned?: Set<RawColumn>;
  target: RawColumn;
  roles: Roles;
}

/** A name that the file lacks is an error: a mistyped `ignore` would let a leak through. */
export function resolveChoices(table: RawTable, settings: ReadingSettings, target: RawColumn): Choices {
  const resolve = (names: string[], role: string): Set<RawColumn> =>
    new Set(names.flatMap((name) => requireColumns(table, name, role)));
  resolve(Object.keys(settings.columns), 'The "columns" setting');
  const choices = {
    ignored: resolve(settings.ignore, '--ignore'),
    kept: resolve(settings.keep, '--keep'),
    pinned: settings.predictors && resolve(settings.predictors, 'The "predictors" setting'),
    target,
    roles: resolveRoles(table, settings, target),
  };
  const both = [...choices.kept].filter((column) => choices.ignored.has(column)).map((column) => column.name);
  if (both.length > 0) throw new InputError(`${quoted(both)} is both kept and ignored. Take it out of one of the two.`);
  if (choices.pinned?.has(target)) {
    throw new InputError(
      `${quoted([target.name])} is the outcome, so it cannot be a predictor. Take it out of "predictors".`,
    );
  }
  for (const role of ['time', 'site', 'date'] as const) {
    const column = choices.roles[role];
    if (!column || !choices.kept.has(column)) continue;
    throw new InputError(
      `${quoted([column.name])} is given as --${role}, so it cannot be a predictor. Take it out of --keep.`,
    );
  }
  return choices;
}

import type { Cohort, Field } from '../../core/cohort.ts';
import { InputError } from '../../core/errors.ts';
import { quoted } from '../../text/messages.ts';
import { type ReadingSettings, settingsOfColumn } from '../settings.ts';
import { isLabelName, isSiteName } from './names.ts';
import { readPredictor } from './predictor.ts';
import { concealRareLevels } from './rare-levels.ts';
import { findColumn, type RawTable, requireColumns } from './raw-table.ts';

/** The columns that the report splits its figures by and that are no predictors, as a part of a cohort. */
export function readStrata(
  table: RawTable,
  settings: ReadingSettings,
  predictors: Field[],
  groups: Int32Array,
): Pick<Cohort, 'strata'> {
  const named = new Set(settings.subgroups.flatMap((name) => requireColumns(table, name, 'The "subgroups" setting')));
  const strata = [...named]
    .filter((column) => !findColumn(predictors, column.name))
    .flatMap((column) => {
      const given = settingsOfColumn(settings, column.name);
      const isCode = (isSiteName(column.name) || isLabelName(column.name)) && !given.kind && !given.range;
      const whole = readPredictor(column, table.lines, isCode ? { ...given, kind: 'category' } : given, true);
      const read = typeof whole === 'string' ? whole : concealRareLevels(whole, groups, true);
      if (read !== 'too many levels') return typeof read === 'string' ? [] : [read];
      throw new InputError(
        `${quoted([column.name])} has too many levels to split the figures by. Take it out of "subgroups".`,
      );
    });
  if (strata.length === 0) return {};
  return { strata: { fields: strata.map(({ field }) => field), columns: strata.map(({ values }) => values) } };
}

import type { Cohort } from '../../core/cohort.ts';
import { InputError } from '../../core/errors.ts';
import { quoted, typed } from '../../text/messages.ts';
import { type ReadingSettings, settingsOfColumn } from '../settings.ts';
import { readPredictor } from './predictor.ts';
import { concealRareLevels } from './rare-levels.ts';
import type { RawColumn } from './raw-column.ts';

const UNRECORDED_SITE = '(not recorded)';
/** With smaller sites, the column is more likely a patient's identifier, which a report must not list. */
export const MIN_MEAN_ROWS_OF_SITE = 4;

/** The column of `--site`, if there is one, as a part of a cohort. `groups` says which rows are one patient's. */
export function readSites(
  column: RawColumn | undefined,
  lines: Int32Array,
  settings: ReadingSettings,
  groups: Int32Array,
): Pick<Cohort, 'sites'> {
  if (!column) return {};
  const name = quoted([column.name]);
  const { missing = [], levels } = settingsOfColumn(settings, column.name);
  // Without the blank among its codes, one site's name would pass for a ticked box.
  const whole = readPredictor(column, lines, { kind: 'category', missing: [...missing, ''], levels }, true);
  if (whole === 'empty' || whole === 'constant') {
    throw new InputError(
      `${name} names ${whole === 'empty' ? 'no' : 'only one'} site, and --site needs at least two, to hold one out. Leave --site out, or add patients from other sites.`,
    );
  }
  const isListable =
    typeof whole !== 'string' &&
    whole.field.kind === 'category' &&
    whole.field.levels.length * MIN_MEAN_ROWS_OF_SITE <= lines.length;
  const read = isListable ? concealRareLevels(whole, groups, true) : 'too many levels';
  if (typeof read === 'string' || read.field.kind !== 'category') {
    throw new InputError(
      `${name} has too many different values to be a column of sites. Give --site a column of hospitals or regions; if this one identifies the patient, use --group ${typed(column.name)}.`,
    );
  }
  const named = read.field.levels;
  const names = read.values.includes(Number.NaN) ? [...named, UNRECORDED_SITE] : named;
  return {
    sites: { names, ofRow: Int32Array.from(read.values, (site) => (Number.isNaN(site) ? named.length : site)) },
  };
}

import type { Cohort, FollowUp } from '../../core/cohort.ts';
import { InputError } from '../../core/errors.ts';
import type { DataSummary, Notice } from '../../results/summary.ts';
import { counted, onLines, quoted } from '../../text/messages.ts';
import { type ReadingSettings, settingsOfColumn } from '../settings.ts';
import { levelKey } from '../values.ts';
import { isFlag } from '../words.ts';
import { readDates } from './dates.ts';
import { checkFollowUpSettings, eventsByHorizon, readFollowUp, summariseFollowUp } from './follow-up.ts';
import type { Outcome } from './outcome.ts';
import { readPredictor } from './predictor.ts';
import type { RawColumn } from './raw-column.ts';
import { type RawTable, requireColumn } from './raw-table.ts';

/** The options that give a column a part other than predictor, and what `excluded` calls such a column. */
export const ROLE_NAMES = {
  time: 'follow-up time',
  site: 'site',
  date: 'date',
  baseline: 'existing score',
  group: 'identifier',
} as const;

export type Role = keyof typeof ROLE_NAMES;
export type Roles = Partial<Record<Role, RawColumn>>;

export function roleOf(column: RawColumn, roles: Roles): Role | undefined {
  return (Object.keys(roles) as Role[]).find((role) => roles[role] === column);
}

export function resolveRoles(table: RawTable, settings: ReadingSettings, target: RawColumn): Roles {
  checkFollowUpSettings(settings);
  const roles: Roles = {};
  for (const role of Object.keys(ROLE_NAMES) as Role[]) {
    const name = settings[role];
    if (name === undefined) continue;
    const column = requireColumn(table, name, `--${role}`);
    const earlier = column === target ? 'target' : roleOf(column, roles);
    // Before --site, this was the way to hold out whole sites.
    if (earlier === 'site' && role === 'group') continue;
    if (earlier) {
      throw new InputError(`${quoted([column.name])} cannot be both --${earlier} and --${role}. Name another column.`);
    }
    roles[role] = column;
  }
  return roles;
}

function readPatientDates(column: RawColumn, lines: Int32Array, notices: Notice[]): Float64Array {
  const name = quoted([column.name]);
  const dates = readDates(column, lines);
  const undated = lines.filter((_, row) => Number.isNaN(dates[row]));
  const lacks = `${name} has no date in ${counted(undated.length, 'row')} (${onLines(undated)}).`;
  if (2 * undated.length > lines.length) throw new InputError(`${lacks} Fill them in, or give --date another column.`);
  const first = dates.find((day) => !Number.isNaN(day));
  if (dates.every((day) => day === first || Number.isNaN(day))) {
    throw new InputError(
      `${name} has only one date, so no patients are later than others. Give --date another column, or leave it out.`,
    );
  }
  const message = `${lacks} Such rows are left out of the figures by date, and count in all others.`;
  if (undated.length > 0) notices.push({ code: 'missing-dates', message, columns: [column.name] });
  return dates;
}

function readBaseline(
  column: RawColumn,
  lines: Int32Array,
  settings: ReadingSettings,
  notices: Notice[],
): Cohort['baseline'] {
  const read = readPredictor(column, lines, settingsOfColumn(settings, column.name), true);
  const isWords =
    typeof read === 'string' ||
    (read.field.kind === 'category' && !isFlag(read.field.levels.map((level) => levelKey(level))));
  if (isWords) {
    const fault = read === 'empty' || read === 'constant' ? `is ${read}` : 'does not hold numbers';
    throw new InputError(
      `The existing score ${quoted([column.name])} ${fault}. Give --baseline a column of numbers that are higher for worse.`,
    );
  }
  notices.push(...read.notices);
  return { name: column.name, scores: read.values };
}

/** What the outcome and the columns with a role add to a cohort and to its summary. */
export interface Design {
  cohort: Pick<Cohort, 'outcome' | 'followUp' | 'dates' | 'baseline'>;
  data: Pick<DataSummary, 'target' | 'positive' | 'negative' | 'followUp' | 'competing' | 'site' | 'date'>;
  notices: Notice[];
}

export function readDesign(table: RawTable, outcome: Outcome, roles: Roles, settings: ReadingSettings): Design {
  const { lines } = table;
  const { time, site, date, baseline } = roles;
  const { cohort, data, notices }: Design = {
    cohort: { outcome: outcome.endings },
    data: { target: outcome.column.name, positive: outcome.positive, negative: outcome.negative },
    notices: [...outcome.notices],
  };
  if (time && settings.horizon !== undefined) {
    const known = { ending: outcome.endings, horizon: settings.horizon };
    const followUp: FollowUp = readFollowUp(time, lines, settingsOfColumn(settings, time.name), known);
    cohort.followUp = followUp;
    cohort.outcome = eventsByHorizon(followUp);
    data.followUp = summariseFollowUp(followUp, time.name);
    data.competing = outcome.competing;
  }
  if (site) data.site = site.name;
  if (date) {
    cohort.dates = readPatientDates(date, lines, notices);
    data.date = date.name;
  }
  if (baseline) cohort.baseline = readBaseline(baseline, lines, settings, notices);
  return { cohort, data, notices };
}

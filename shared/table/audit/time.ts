import { auc } from '../../core/metrics.ts';
import { sum, take, where } from '../../core/numbers.ts';
import type { Notice } from '../../results/summary.ts';
import { percent, quoted, typed } from '../../text/messages.ts';
import { readNumbers, usableHorizon } from '../columns/follow-up.ts';
import { isEarlierName, nameWords } from '../columns/names.ts';
import type { RawColumn } from '../columns/raw-column.ts';
import { type ReadingSettings, settingsOfColumn } from '../settings.ts';
import { aucError } from './association.ts';

/** A column that seems to say how long each patient was followed. */
export interface FollowUpColumn {
  name: string;
  /** Its AUC, which is the lower the more the event cuts it short. */
  area: number;
  /** The share of patients without the event who were followed for less than the latest event's time. */
  shareShort: number;
  /** A horizon that `--time` could have. Absent where that option is given already. */
  horizon?: number;
}

const PERIOD = '(?:time|days?|weeks?|months?|mos|years?|yrs?|duration)';
const ENDPOINT = '(?:event|death|outcome|censor\\w*|relapse|recurrence|progression|failure|last \\w+)';
const FOLLOW_UP = new RegExp(
  [
    '^(?:[a-z]?time|tte|fu|fup|lenfol|py|pyrs|person ?(?:time|years))$',
    'follow ?up',
    `(?:^| )(?:fu|fup|surv|survival|os|pfs|dfs|rfs|efs|event|censor\\w*|obs|observation) ?${PERIOD}(?: |$)`,
    `(?:^| )${PERIOD} ?(?:to|until|2) ?${ENDPOINT}|${PERIOD} (?:at risk|survived|followed|observed|fu|fup)`,
  ].join('|'),
);
/** These names count only where the values are shorter with the event, and the second kind only where much shorter. */
const BARE_PERIOD = new RegExp(
  `^(?:t|time[a-z]+|(?:n |study |exit )?(?:time|days|weeks|months|years|yrs|duration))$|${PERIOD} (?:in|on|under) (?:study|trial|cohort|obs)`,
);
const ANY_PERIOD = new RegExp(`(?:^| )${PERIOD}(?: |$)`);
/** Death ends a stay too, but no one is lost from it. */
const STAY = /(?:^| )(?:stay|hospital|icu)(?: |$)/;

const MIN_DISTINCT_TIMES = 3;
const MIN_Z = 2.5;
const MAX_SHARE_SHORT = 0.1;
const MAX_AUC_OF_SHORTER = 0.45;
const MAX_AUC_OF_MUCH_SHORTER = 0.28;

/** The highest AUC at which a column of this name passes for a follow-up time, if it can. */
function highestAuc(column: string, target: string): number | undefined {
  const name = nameWords(column);
  if (isEarlierName(column)) return undefined;
  const namesOutcome = ` ${name} `.includes(` ${nameWords(target)} `);
  if (FOLLOW_UP.test(name) || (namesOutcome && ANY_PERIOD.test(name))) return Infinity;
  if (BARE_PERIOD.test(name)) return MAX_AUC_OF_SHORTER;
  return ANY_PERIOD.test(name) && !STAY.test(name) ? MAX_AUC_OF_MUCH_SHORTER : undefined;
}

function asFollowUp(
  column: RawColumn,
  outcome: Uint8Array,
  target: string,
  settings: ReadingSettings,
): FollowUpColumn | undefined {
  const highest = highestAuc(column.name, target);
  if (highest === undefined) return undefined;
  const { values } = readNumbers(column, settingsOfColumn(settings, column.name));
  const rows = where(values.length, (row) => values[row] >= 0);
  const [times, events] = [take(values, rows), take(outcome, rows)];
  const eventCount = sum(events);
  if (2 * rows.length < values.length || new Set(times).size < MIN_DISTINCT_TIMES) return undefined;
  const area = auc(events, times);
  const isBeyondChance = area + MIN_Z * aucError(area, eventCount, rows.length - eventCount) < 0.5;
  if (!(area <= highest) || !(isBeyondChance || highest === Infinity)) return undefined;
  const latest = times.reduce((longest, time, at) => (events[at] ? Math.max(longest, time) : longest), 0);
  const short = times.filter((time, at) => !events[at] && time < latest).length;
  return {
    name: column.name,
    area,
    shareShort: short / (rows.length - eventCount),
    horizon: settings.time === undefined ? usableHorizon(times) : undefined,
  };
}

/** The follow-up columns among these, the one that the event cuts shortest first. */
export function findFollowUpColumns(
  columns: RawColumn[],
  outcome: Uint8Array,
  target: string,
  settings: ReadingSettings,
): FollowUpColumn[] {
  return columns
    .flatMap((column) => asFollowUp(column, outcome, target, settings) ?? [])
    .sort((a, b) => a.area - b.area);
}

export function withTimeOffer(notice: Notice, column?: FollowUpColumn): Notice {
  if (column?.horizon === undefined) return notice;
  const { name, horizon } = column;
  return {
    ...notice,
    message: `${notice.message} If it is the follow-up time, use --time ${typed(name)} with --horizon, such as ${horizon}, to predict the event within that time.`,
    answers: [...(notice.answers ?? []), { label: 'It is the follow-up time', settings: { time: name, horizon } }],
  };
}

/** For a table that is read without `--time`. */
export function unequalFollowUpNotices([column]: FollowUpColumn[]): Notice[] {
  if (!column || column.shareShort <= MAX_SHARE_SHORT) return [];
  const { name, shareShort } = column;
  const notice = {
    code: 'unequal-follow-up',
    message: `By ${quoted([name])}, ${percent(shareShort)} of the patients without the event were followed for less time than the latest event took. The risk therefore has no fixed period, and is wrong for any that is stated.`,
    columns: [name],
    question: `Is ${quoted([name])} how long each patient was followed?`,
  };
  return [withTimeOffer(notice, column)];
}

import { ENDING } from '../../core/cohort.ts';
import { InputError } from '../../core/errors.ts';
import { take, where } from '../../core/numbers.ts';
import type { Notice } from '../../results/summary.ts';
import { counted, listed, onLines, quoted } from '../../text/messages.ts';
import { encodingHint } from '../file/encoding-notice.ts';
import { OpenQuestion } from '../questions.ts';
import type { ColumnSettings } from '../settings.ts';
import { createValueReader, levelKey } from '../values.ts';
import { chooseMeanings, type EventOptions, isShowable, MIN_ROWS_OF_SHOWN_TEXT } from './event.ts';
import { type Level, levelsOf, profileColumn } from './profile.ts';
import { mapCells, type RawColumn } from './raw-column.ts';
import { findColumn, keepRows, type RawTable } from './raw-table.ts';

export interface Outcome {
  column: RawColumn;
  positive: string;
  negative: string;
  competing: string[];
  /** One `ENDING` per row. Without follow-up that is 1 for the event, and else 0. */
  endings: Uint8Array;
  notices: Notice[];
}

export interface OutcomeOptions extends EventOptions {
  settings?: ColumnSettings;
}

/** Beyond this many, the values are measurements or names, and a message must not repeat them. */
const MAX_VALUES_SHOWN = 20;

export function valuesOf(column: RawColumn, settings?: ColumnSettings): Level[] {
  const { numbers, texts } = profileColumn(column, settings);
  return levelsOf([...numbers, ...texts]);
}

export function findOutcomeColumn(table: RawTable, target: string): RawColumn {
  const column = findColumn(table.columns, target);
  if (column) return column;
  const twoValued = table.columns.filter((other) => valuesOf(other).length === 2).map((other) => other.name);
  const choices =
    twoValued.length > 0
      ? `The columns with two values are ${quoted(twoValued, 200)}.`
      : table.columns.length === 1
        ? 'Only one column was found: separate the cells with commas, semicolons or tabs.'
        : 'No column has exactly two values, as an outcome must.';
  throw new OpenQuestion({
    code: 'no-outcome',
    message: `The file has no outcome column ${quoted([target])}. Name the outcome with --target, or the "target" setting. ${choices}${encodingHint(table.notices)}`,
    question: 'Which column is the outcome?',
    answers: twoValued.map((name) => ({ label: name, settings: { target: name } })),
  });
}

function describeLevel(level: Level, column: RawColumn, lines: Int32Array): string {
  const { key, label, count } = level;
  if (count >= MIN_ROWS_OF_SHOWN_TEXT) return `${quoted([label])} (${counted(count, 'row')})`;
  const isLevel = mapCells(column, (cell) => Number(levelKey(cell) === key));
  const place = onLines(lines.filter((_, row) => isLevel[row] === 1));
  return `${isShowable(level) ? quoted([label]) : 'another'} (${place})`;
}

function checkValues(column: RawColumn, levels: Level[], lines: Int32Array, isFollowed: boolean): void {
  const name = quoted([column.name]);
  if (levels.length === 0) {
    const message = `The outcome ${name} is empty in every row. Fill it in, or choose another with --target.`;
    throw new OpenQuestion({ code: 'no-outcome', message });
  }
  if (levels.length > MAX_VALUES_SHOWN) {
    throw new InputError(
      `The outcome ${name} has over ${MAX_VALUES_SHOWN} different values. It must say whether the event happened: recode it, or choose another with --target.`,
    );
  }
  const values = (): string =>
    listed(
      levels.map((level) => describeLevel(level, column, lines)),
      MAX_VALUES_SHOWN,
    );
  if (levels.length === 1) {
    const message = `The outcome ${name} has only one value, ${values()}. It needs patients with and without the event; a blank outcome is never taken for either.`;
    throw new OpenQuestion({ code: 'one-outcome', message });
  }
  if (levels.length === 2 || isFollowed) return;
  throw new InputError(
    `The outcome ${name} has ${levels.length} values: ${values()}. It must have two. Recode it, list codes for "not known" in its "missing" setting, or choose another with --target. If it says how follow-up ended, add --time and --horizon.`,
  );
}

function missingOutcomeNotices(name: string, lines: Int32Array): Notice[] {
  if (lines.length === 0) return [];
  const message = `${counted(lines.length, 'row has', 'rows have')} no outcome (${onLines(lines)}). Such rows were left out; if blank means "no event", fill it in.`;
  return [{ code: 'missing-outcome', message, columns: [name] }];
}

/** Reads the outcome, and removes from the table the rows that have none. */
export function takeOutcome(table: RawTable, column: RawColumn, options: OutcomeOptions): Outcome {
  const { name } = column;
  const levels = valuesOf(column, options.settings);
  checkValues(column, levels, table.lines, options.competing !== undefined);
  const { event, competing, notices } = chooseMeanings(name, levels, options);
  const endingOfLevel = levels.map((level) => {
    if (level === event) return ENDING.event;
    return competing.includes(level) ? ENDING.competing : ENDING.censored;
  });
  const read = createValueReader({
    kind: 'category',
    name,
    levels: levels.map(({ label }) => label),
    missingCodes: options.settings?.missing?.map(String),
  });
  const all = mapCells(column, (cell) => endingOfLevel[Number(read(cell))] ?? Number.NaN);
  const blank = table.lines.filter((_, row) => Number.isNaN(all[row]));
  const known = where(all.length, (row) => !Number.isNaN(all[row]));
  keepRows(table, known);
  const censored = levels.filter((_, index) => endingOfLevel[index] === ENDING.censored);
  const [negative] = (censored.length > 0 ? censored : competing).toSorted((a, b) => b.count - a.count);
  return {
    column,
    positive: event.label,
    negative: negative.label,
    competing: competing.map(({ label }) => label),
    endings: Uint8Array.from(take(all, known)),
    notices: [...notices, ...missingOutcomeNotices(name, blank)],
  };
}

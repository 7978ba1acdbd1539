import { InputError } from '../../core/errors.ts';
import { where } from '../../core/numbers.ts';
import type { Notice } from '../../results/summary.ts';
import { counted, listed, onLines, quoted } from '../../text/messages.ts';
import type { ColumnSettings } from '../settings.ts';
import { createLevelFinder, createValueReader, levelKey } from '../values.ts';
import { isFlag } from '../words.ts';
import { type Level, levelsOf, MOST_LEVELS, profileColumn } from './profile.ts';
import { mapCells, type RawColumn } from './raw-column.ts';
import { findColumn, keepRows, type RawTable } from './raw-table.ts';

export interface Outcome {
  column: RawColumn;
  positive: string;
  negative: string;
  /** 1 for the event. */
  values: Uint8Array;
  notices: Notice[];
}

export interface OutcomeOptions {
  positive?: string | number | boolean;
  settings?: ColumnSettings;
  /** A model's two values, which decide the event where the file uses the same ones. */
  known?: { positive: string; negative: string };
}

/** Beyond this many, the values are measurements or names, and a message must not repeat them. */
const MOST_VALUES_SHOWN = 20;
const EVIDENT_EVENTS = [
  ['positive', 'negative'],
  ['pos', 'neg'],
  ['present', 'absent'],
  ['+', '-'],
];

function valuesOf(column: RawColumn, settings?: ColumnSettings): Level[] {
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
  throw new InputError(
    `The file has no outcome column ${quoted([target])}. Name the outcome with --target, or the "target" setting. ${choices}`,
  );
}

function checkTwoValues(column: RawColumn, levels: Level[], table: RawTable): void {
  const name = quoted([column.name]);
  if (levels.length === 0)
    throw new InputError(`The outcome ${name} is empty in every row. Fill it in, or choose another with --target.`);
  if (levels.length === 1) {
    throw new InputError(
      `The outcome ${name} has only one value, ${quoted([levels[0].label])}. It needs patients with and without the event; a blank outcome is never taken for either.`,
    );
  }
  if (levels.length === 2) return;
  const remedy =
    'It must have two. Recode it, list codes for "not known" in its "missing" setting, or choose another with --target.';
  if (levels.length > MOST_VALUES_SHOWN) {
    const count = levels.length > MOST_LEVELS ? `over ${MOST_LEVELS}` : levels.length;
    throw new InputError(`The outcome ${name} has ${count} different values. ${remedy}`);
  }
  const values = levels.map(({ key, label, count }) => {
    const row = mapCells(column, (cell) => Number(levelKey(cell) === key)).indexOf(1);
    return `${quoted([label])} (${count === 1 ? `line ${table.lines[row]}` : counted(count, 'row')})`;
  });
  throw new InputError(
    `The outcome ${name} has ${levels.length} values: ${listed(values, MOST_VALUES_SHOWN)}. ${remedy}`,
  );
}

/** The index of the value that plainly means the event, or -1. */
function evidentEvent(keys: string[]): number {
  if (isFlag(keys)) return 1;
  return keys.findIndex((key, index) => {
    const other = keys[1 - index];
    const negated = ['no ', 'not ', 'non ', 'non', 'without '].some((prefix) => other === prefix + key);
    return negated || EVIDENT_EVENTS.some(([event, none]) => key === event && other === none);
  });
}

function chooseEvent(column: RawColumn, levels: Level[], options: OutcomeOptions, notices: Notice[]): number {
  const labels = levels.map((level) => level.label);
  const has = `The outcome ${quoted([column.name])} has the values ${quoted(labels)}`;
  const find = (value: unknown): number => createLevelFinder(labels)(levelKey(String(value))) ?? -1;
  const { positive, known } = options;
  if (positive !== undefined) {
    if (find(positive) >= 0) return find(positive);
    throw new InputError(`${has}, and not ${quoted([String(positive)])}. Give one of them to --positive.`);
  }
  if (known) {
    if (find(known.positive) >= 0 && find(known.negative) >= 0) return find(known.positive);
    throw new InputError(
      `${has}, but the model's are ${quoted([known.negative, known.positive])}. Say which is the event with --positive.`,
    );
  }
  const evident = evidentEvent(levels.map((level) => level.key));
  if (evident >= 0) return evident;
  if (levels.some(({ key }) => Number.isFinite(Number(key))) || levels[0].count === levels[1].count) {
    throw new InputError(`${has}. Say which is the event with --positive, or the "positive" setting.`);
  }
  const rarer = levels[0].count < levels[1].count ? 0 : 1;
  notices.push({
    code: 'assumed-event',
    message: `${has}. The rarer, ${quoted([labels[rarer]])}, was taken as the event; --positive chooses.`,
    columns: [column.name],
  });
  return rarer;
}

/** Reads the outcome, and removes from the table the rows that have none. */
export function takeOutcome(table: RawTable, column: RawColumn, options: OutcomeOptions): Outcome {
  const levels = valuesOf(column, options.settings);
  checkTwoValues(column, levels, table);
  const notices: Notice[] = [];
  const event = chooseEvent(column, levels, options, notices);
  const [negative, positive] = [levels[1 - event].label, levels[event].label];
  const missingCodes = options.settings?.missing?.map(String);
  const read = createValueReader({ kind: 'category', name: column.name, levels: [negative, positive], missingCodes });
  const all = mapCells(column, (cell) => Number(read(cell)));
  const blank = table.lines.filter((_, row) => Number.isNaN(all[row]));
  if (blank.length > 0) {
    notices.push({
      code: 'missing-outcome',
      message: `${counted(blank.length, 'row has', 'rows have')} no outcome (${onLines(blank)}). Such rows were left out; if blank means "no event", fill it in.`,
      columns: [column.name],
    });
  }
  keepRows(
    table,
    where(all.length, (row) => !Number.isNaN(all[row])),
  );
  return { column, positive, negative, values: Uint8Array.from(all.filter((value) => !Number.isNaN(value))), notices };
}

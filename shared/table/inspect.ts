import type { Field } from '../core/cohort.ts';
import { isInputError } from '../core/errors.ts';
import type { Notice } from '../results/summary.ts';
import { counted, listed, percent, quoted } from '../text/messages.ts';
import { isShowable } from './columns/event.ts';
import { valuesOf } from './columns/outcome.ts';
import { readPredictor } from './columns/predictor.ts';
import type { RawColumn } from './columns/raw-column.ts';
import type { RawTable } from './columns/raw-table.ts';
import { OpenQuestion } from './questions.ts';
import { cohortOf, type ReadCohort, readTable, type TableSource } from './read-cohort.ts';
import { type ReadingSettings, settingsOfColumn } from './settings.ts';
import { describeRange } from './values.ts';

export interface InspectedColumn {
  name: string;
  looksLike: Field['kind'] | 'date' | 'text';
  /** Where there are few enough to choose an event from. */
  values?: string[];
}

/** A file's columns, and how it is read or else why it is not. */
export interface Inspection {
  columns: InspectedColumn[];
  read?: ReadCohort;
  refusal?: Notice;
}

const MAX_VALUES_OFFERED = 12;
const MAX_LEVELS_LISTED = 8;

function kindOf(column: RawColumn, lines: Int32Array, settings: ReadingSettings): InspectedColumn['looksLike'] {
  try {
    const read = readPredictor(column, lines, settingsOfColumn(settings, column.name), false);
    if (typeof read !== 'string') return read.field.kind;
    return read === 'date' ? 'date' : 'text';
  } catch (error) {
    if (isInputError(error)) return 'text';
    throw error;
  }
}

function inspectColumn(column: RawColumn, lines: Int32Array, settings: ReadingSettings): InspectedColumn {
  const levels = valuesOf(column, settingsOfColumn(settings, column.name));
  const values = levels.length <= MAX_VALUES_OFFERED ? levels.filter(isShowable).map(({ label }) => label) : undefined;
  return { name: column.name, looksLike: kindOf(column, lines, settings), values };
}

function columnsOf(table: RawTable, settings: ReadingSettings): InspectedColumn[] {
  return table.columns.map((column) => inspectColumn(column, table.lines, settings));
}

export async function listColumns(source: TableSource, settings: ReadingSettings): Promise<InspectedColumn[]> {
  return columnsOf(await readTable(source, settings), settings);
}

/** Reads a table for someone who has yet to choose its settings. It throws only where the cells cannot be read. */
export async function inspectTable(source: TableSource, settings: ReadingSettings): Promise<Inspection> {
  const table = await readTable(source, settings);
  const columns = columnsOf(table, settings);
  try {
    return { columns, read: cohortOf(table, settings) };
  } catch (error) {
    if (!isInputError(error)) throw error;
    const refusal = error instanceof OpenQuestion ? error.notice : { code: 'refused', message: error.message };
    return { columns, refusal };
  }
}

export function valuesText(field: Field): string {
  return field.kind === 'number' ? describeRange(field.seen, field.unit) : listed(field.levels, MAX_LEVELS_LISTED);
}

/** The rows, the event and the columns with a role, in words. */
export function readingFacts({ cohort, data }: ReadCohort): [label: string, text: string][] {
  const { rows, events, target, positive, negative, group, followUp, competing = [], site, date } = data;
  const isEvent = `"${target}" is "${positive}"`;
  const facts: Record<string, string | undefined> = {
    Rows: rows.toLocaleString('en-US') + (group === null ? '' : `, grouped by "${group}"`),
    Event: followUp
      ? `${isEvent} by "${followUp.time}" ${followUp.horizon}, in ${counted(events, 'row')}`
      : `${isEvent}, not "${negative}", in ${counted(events, 'row')} (${percent(events / rows)})`,
    Competing:
      competing.length > 0 ? `${quoted(competing)} by then, in ${counted(followUp?.competing ?? 0, 'row')}` : undefined,
    Censored: followUp && `${counted(followUp.censored, 'row')}, before the horizon`,
    Sites: cohort.sites && `${cohort.sites.names.length}, from "${site}"`,
    Dates: date && `from "${date}"`,
    'Existing score': cohort.baseline && `"${cohort.baseline.name}"`,
  };
  return Object.entries(facts).flatMap(([label, text]) => (text ? [[label, text]] : []));
}

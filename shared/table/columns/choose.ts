import { InputError } from '../../core/errors.ts';
import type { Notice } from '../../results/summary.ts';
import { listed, quoted } from '../../text/messages.ts';
import { couldIdentify, findPatients, findRepeatedPatients, type Patients } from '../audit/patients.ts';
import { perfectProxyNotice, predictsPerfectly } from '../audit/perfect.ts';
import type { ColumnSettings, ReadingSettings } from '../settings.ts';
import { nameKey } from '../words.ts';
import type { Exclusion } from './kinds.ts';
import { isIdentifierName } from './names.ts';
import type { Outcome } from './outcome.ts';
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
function chooseColumn(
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

export interface Chosen {
  predictors: Predictor[];
  excluded: { name: string; reason: Exclusion }[];
  patients?: Patients;
  notices: Notice[];
}

const MAY_IDENTIFY: Exclusion[] = [
  'identifier',
  'name or contact details',
  'free text',
  'too many levels',
  'ignored',
  'not listed in predictors',
];

type Fates = Map<RawColumn, Predictor | Exclusion>;

/** Finds the column that repeats because patients do, and marks it as an identifier, whatever it was taken for. */
function takeRepeatedPatients(fates: Fates, { kept, pinned }: Choices): Patients | undefined {
  const values = new Map(
    [...fates].flatMap(([column, fate]) => (typeof fate === 'string' ? [] : [[column, fate.values] as const])),
  );
  const isVouched = (column: RawColumn): boolean => kept.has(column) || Boolean(pinned?.has(column));
  const candidates = [...fates].filter(([column, fate]) => {
    if (isIdentifierName(column.name)) return true;
    if (typeof fate === 'string') return MAY_IDENTIFY.includes(fate);
    return !isVouched(column) && couldIdentify(fate.values);
  });
  const patients = findRepeatedPatients(
    candidates.map(([column]) => column),
    values,
  );
  if (patients && !isVouched(patients.column) && fates.get(patients.column) !== 'ignored')
    fates.set(patients.column, 'identifier');
  return patients;
}

/** Decides the fate of every column but the outcome. */
export function chooseColumns(table: RawTable, outcome: Outcome, choices: Choices, settings: ReadingSettings): Chosen {
  const others = table.columns.filter((column) => column !== outcome.column);
  const fates: Fates = new Map(others.map((column) => [column, chooseColumn(column, table, choices, settings)]));
  const patients = choices.group ? findPatients(choices.group) : takeRepeatedPatients(fates, choices);
  const { predictors, excluded, notices }: Chosen = { predictors: [], excluded: [], notices: [] };
  for (const [column, fate] of fates) {
    const { name } = column;
    if (typeof fate === 'string') {
      excluded.push({ name, reason: fate });
      if (choices.pinned?.has(column) && fate !== 'ignored') notices.push(unusableNotice(name, fate));
    } else if (!choices.kept.has(column) && predictsPerfectly(fate, outcome.values)) {
      excluded.push({ name, reason: 'gives the outcome away' });
      notices.push(perfectProxyNotice(name));
    } else {
      predictors.push(fate);
      notices.push(...fate.notices);
    }
  }
  if (predictors.length > 0) return { predictors, excluded, patients, notices };
  const reasons = listed(excluded.map(({ name, reason }) => `${quoted([name])} (${reason})`));
  throw new InputError(
    `No column is left to predict ${quoted([outcome.column.name])} from${reasons && `: ${reasons}`}. Add predictors, or use --keep.`,
  );
}

function unusableNotice(name: string, reason: Exclusion): Notice {
  const message = `${quoted([name])} is listed in "predictors", but was left out (${reason}). Check the export.`;
  return { code: 'unusable-column', message, columns: [name] };
}

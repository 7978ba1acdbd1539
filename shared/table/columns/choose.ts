import { InputError } from '../../core/errors.ts';
import type { Notice } from '../../results/summary.ts';
import { listed, quoted } from '../../text/messages.ts';
import type { Identity } from '../audit/identifiers.ts';
import type { Candidate } from '../audit/patients.ts';
import { perfectProxyNotice, predictsPerfectly } from '../audit/perfect.ts';
import { inView, type View } from '../audit/sample.ts';
import type { Screening } from '../audit/screen.ts';
import { type FollowUpColumn, withTimeOffer } from '../audit/time.ts';
import { type ColumnSettings, type ReadingSettings, settingsOfColumn } from '../settings.ts';
import type { Choices } from './choices.ts';
import { type Exclusion, guessExclusion } from './kinds.ts';
import { isSiteName } from './names.ts';
import { readPredictor, type TypedColumn } from './predictor.ts';
import { profileColumn } from './profile.ts';
import { concealRareLevels } from './rare-levels.ts';
import type { RawColumn } from './raw-column.ts';
import type { RawTable } from './raw-table.ts';
import { ROLE_NAMES, type Role, roleOf } from './roles.ts';

export type Reason =
  Exclusion | Identity | 'ignored' | 'not listed in predictors' | 'gives the outcome away' | (typeof ROLE_NAMES)[Role];

/** All that the fate of a column hangs on. */
export interface Grounds {
  table: RawTable;
  settings: ReadingSettings;
  choices: Choices;
  screening: Screening;
  views: View[];
  times: FollowUpColumn[];
}

type Fates = { column: RawColumn; fate: TypedColumn | Reason }[];

export interface Chosen {
  predictors: TypedColumn[];
  excluded: { column: RawColumn; reason: Reason }[];
  notices: Notice[];
}

const KEPT_ON_REQUEST: Reason[] = ['identifier', 'row number', 'no name', 'form status', 'gives the outcome away'];

function isWanted(column: RawColumn, { kept, pinned }: Choices): boolean {
  return kept.has(column) || Boolean(pinned?.has(column));
}

/** A column's settings. Each part of a pair also has those of the whole. */
function givenFor({ name, pair }: RawColumn, settings: ReadingSettings): ColumnSettings {
  return { ...(pair && settingsOfColumn(settings, pair.name)), ...settingsOfColumn(settings, name) };
}

/** Whether the settings ask for the column by name, or say how it is to be read. */
function isVouched(column: RawColumn, choices: Choices, settings: ReadingSettings): boolean {
  const { kind, range, levels } = givenFor(column, settings);
  return isWanted(column, choices) || Boolean(kind ?? range ?? levels);
}

/** Why the settings leave a column out, if they do. */
function settledReason(column: RawColumn, choices: Choices): Reason | undefined {
  const role = roleOf(column, choices.roles);
  const mayPredict = isWanted(column, choices) && (role === 'group' || role === 'baseline');
  if (role && !mayPredict) return ROLE_NAMES[role];
  if (choices.ignored.has(column)) return 'ignored';
  return choices.pinned?.has(column) === false ? 'not listed in predictors' : undefined;
}

/** The columns that have no role. */
export function candidatesOf(table: RawTable, choices: Choices, settings: ReadingSettings): Candidate[] {
  return table.columns
    .filter((column) => column !== choices.target && !roleOf(column, choices.roles))
    .map((column) => {
      if (settledReason(column, choices)) return { column, standing: 'spare' };
      return { column, standing: isVouched(column, choices, settings) ? 'vouched' : 'open' };
    });
}

/** Why a column's values, or their order, mean nothing for a new patient. */
function screenedReason(column: RawColumn, { identities, codes, sites, patients }: Screening): Reason | undefined {
  const identity = identities.get(column);
  if (column === patients.column) return identity;
  if (!identity && !codes.has(column)) return undefined;
  // 20200131 is as long as a record number, and repeats as a code does.
  const guess = guessExclusion(column, profileColumn(column));
  if (guess === 'date' || guess === 'no name') return guess;
  return identity ?? (sites.includes(column) && isSiteName(column.name) ? 'identifier' : undefined);
}

/** Makes a predictor of a column, or says why it is left out. */
function fateOf(column: RawColumn, { table, settings, choices, screening, views }: Grounds): TypedColumn | Reason {
  const reason =
    settledReason(column, choices) ??
    (isVouched(column, choices, settings) ? undefined : screenedReason(column, screening));
  if (reason) return reason;
  const given = givenFor(column, settings);
  const isCode = screening.codes.has(column) && !given.kind && !given.range;
  const read = readPredictor(
    column,
    table.lines,
    isCode ? { ...given, kind: 'category' } : given,
    isWanted(column, choices),
  );
  if (typeof read === 'string' || choices.kept.has(column)) return read;
  return views.some((view) => predictsPerfectly(inView(read, view), view.outcome)) ? 'gives the outcome away' : read;
}

function exclusionNotices(column: RawColumn, reason: Reason, { choices, times }: Grounds): Notice[] {
  const { name } = column;
  if (reason === 'gives the outcome away') {
    const time = times.find((other) => other.name === name);
    return [withTimeOffer(perfectProxyNotice(name), time)];
  }
  if (!choices.pinned?.has(column) || settledReason(column, choices)) return [];
  const message = `${quoted([name])} is listed in "predictors", but was left out (${reason}). Check the export.`;
  return [{ code: 'unusable-column', message, columns: [name] }];
}

/** Decides the fate of every column but the outcome. */
export function decideFates(grounds: Grounds): Fates {
  const others = grounds.table.columns.filter((column) => column !== grounds.choices.target);
  return others.map((column) => ({ column, fate: fateOf(column, grounds) }));
}

function excludedOf(fates: Fates): Chosen['excluded'] {
  return fates.flatMap(({ column, fate }) => (typeof fate === 'string' ? { column, reason: fate } : []));
}

/** The predictors, of which there must be one. */
export function predictorsOf(fates: Fates, target: RawColumn): TypedColumn[] {
  const predictors = fates.flatMap(({ fate }) => (typeof fate === 'string' ? [] : fate));
  if (predictors.length > 0) return predictors;
  const excluded = excludedOf(fates);
  const reasons = listed(excluded.map(({ column, reason }) => `${quoted([column.name])} (${reason})`));
  const mayBeKept = excluded.some(({ reason }) => KEPT_ON_REQUEST.includes(reason));
  throw new InputError(
    `No column is left to predict ${quoted([target.name])} from${reasons && `: ${reasons}`}. Add predictors${mayBeKept ? ', or use --keep' : ''}.`,
  );
}

/** Once it is known which rows are one patient's, texts that too few patients share are concealed. */
export function settleFates(open: Fates, groups: Int32Array, grounds: Grounds): Chosen {
  const { choices } = grounds;
  const fates = open.map(({ column, fate }) => ({
    column,
    fate: typeof fate === 'string' ? fate : concealRareLevels(fate, groups, isWanted(column, choices)),
  }));
  return {
    predictors: predictorsOf(fates, choices.target),
    excluded: excludedOf(fates),
    notices: fates.flatMap(({ column, fate }) =>
      typeof fate === 'string' ? exclusionNotices(column, fate, grounds) : fate.notices,
    ),
  };
}

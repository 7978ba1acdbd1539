import { InputError } from '../../core/errors.ts';
import type { Notice } from '../../results/summary.ts';
import { listed, quoted } from '../../text/messages.ts';
import { couldIdentify, findPatients, findRepeatedPatients, type Patients } from '../audit/patients.ts';
import { perfectProxyNotice, predictsPerfectly } from '../audit/perfect.ts';
import { inView, outcomeViews } from '../audit/sample.ts';
import { type ReadingSettings, settingsOfColumn } from '../settings.ts';
import type { Exclusion } from './kinds.ts';
import { isIdentifierName } from './names.ts';
import { type Predictor, readPredictor } from './predictor.ts';
import type { RawColumn } from './raw-column.ts';
import { type RawTable, requireColumn } from './raw-table.ts';
import { type Design, ROLE_NAMES, type Role, type Roles, resolveRoles, roleOf } from './roles.ts';

export type Reason = Exclusion | (typeof ROLE_NAMES)[Role];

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
    new Set(names.map((name) => requireColumn(table, name, role)));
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

/** Makes a predictor of a column, or says why it is left out. */
function chooseColumn(
  column: RawColumn,
  table: RawTable,
  choices: Choices,
  settings: ReadingSettings,
): Predictor | Reason {
  const { ignored, kept, pinned, roles } = choices;
  const wanted = kept.has(column) || Boolean(pinned?.has(column));
  const role = roleOf(column, roles);
  const mayPredict = wanted && (role === 'group' || role === 'baseline');
  if (role && !mayPredict) return ROLE_NAMES[role];
  if (ignored.has(column)) return 'ignored';
  if (pinned && !pinned.has(column)) return 'not listed in predictors';
  return readPredictor(column, table.lines, settingsOfColumn(settings, column.name), wanted);
}

export interface Chosen {
  predictors: Predictor[];
  excluded: { name: string; reason: Reason }[];
  patients?: Patients;
  notices: Notice[];
}

const MAY_IDENTIFY: Reason[] = [
  'identifier',
  'name or contact details',
  'free text',
  'too many levels',
  'ignored',
  'not listed in predictors',
];

type Fates = Map<RawColumn, Predictor | Reason>;

/** Finds the column that repeats because patients do, and marks it as an identifier, whatever it was taken for. */
function takeRepeatedPatients(fates: Fates, { kept, pinned, roles }: Choices): Patients | undefined {
  const values = new Map(
    [...fates].flatMap(([column, fate]) => (typeof fate === 'string' ? [] : [[column, fate.values] as const])),
  );
  const isVouched = (column: RawColumn): boolean => kept.has(column) || Boolean(pinned?.has(column));
  const candidates = [...fates].filter(([column, fate]) => {
    if (roleOf(column, roles)) return false;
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
export function chooseColumns(table: RawTable, design: Design, choices: Choices, settings: ReadingSettings): Chosen {
  const others = table.columns.filter((column) => column !== choices.target);
  const fates: Fates = new Map(others.map((column) => [column, chooseColumn(column, table, choices, settings)]));
  const { group } = choices.roles;
  const views = outcomeViews(design.cohort);
  const patients = group ? findPatients(group) : takeRepeatedPatients(fates, choices);
  const { predictors, excluded, notices }: Chosen = { predictors: [], excluded: [], notices: [] };
  for (const [column, fate] of fates) {
    const { name } = column;
    if (typeof fate === 'string') {
      excluded.push({ name, reason: fate });
      if (choices.pinned?.has(column) && fate !== 'ignored') notices.push(unusableNotice(name, fate));
    } else if (!choices.kept.has(column) && views.some((view) => predictsPerfectly(inView(fate, view), view.outcome))) {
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
    `No column is left to predict ${quoted([choices.target.name])} from${reasons && `: ${reasons}`}. Add predictors, or use --keep.`,
  );
}

function unusableNotice(name: string, reason: Reason): Notice {
  const message = `${quoted([name])} is listed in "predictors", but was left out (${reason}). Check the export.`;
  return { code: 'unusable-column', message, columns: [name] };
}

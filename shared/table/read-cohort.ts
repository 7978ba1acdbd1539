import { InputError } from '../core/errors.ts';
import { range } from '../core/numbers.ts';
import type { Notice } from '../results/summary.ts';
import { counted, quoted } from '../text/messages.ts';
import { auditCohort } from './audit/audit.ts';
import { possibleSiteNotice, sitesAsGroupsNotice } from './audit/codes.ts';
import { findCopies } from './audit/copies.ts';
import type { Jury } from './audit/evidence.ts';
import { copyNotices, groupsByOutcome, patientNotices, withCopies } from './audit/groups.ts';
import { outcomeViews, type View } from './audit/sample.ts';
import { holdsSites, identifierAmong, juryOf, screenColumns } from './audit/screen.ts';
import { findFollowUpColumns } from './audit/time.ts';
import { resolveChoices } from './columns/choices.ts';
import { candidatesOf, decideFates, predictorsOf, settleFates } from './columns/choose.ts';
import { checkOutcomeRows } from './columns/long-form.ts';
import { findOutcomeColumn, takeOutcome } from './columns/outcome.ts';
import { type RawTable, readRawTable } from './columns/raw-table.ts';
import { type Design, type Roles, readDesign } from './columns/roles.ts';
import { assembleCohort, factsOf, type ReadCohort, summariseReading } from './describe.ts';
import type { TableSource } from './file/bytes.ts';
import { type Limits, tableLimits } from './limits.ts';
import { type ReadingSettings, settingsOfColumn } from './settings.ts';

export { readCohortAs } from './read-cohort-as.ts';
export type { ReadCohort, TableSource };

export const DEFAULT_TARGET = 'stroke';
const MIN_PATIENTS = 10;

function checkEnoughPatients(groups: Int32Array, known: View, { data }: Design): void {
  const [without, withEvent] = groupsByOutcome(groups, known);
  if (Math.min(without, withEvent) >= MIN_PATIENTS) return;
  const [count, side] = withEvent <= without ? [withEvent, 'with'] : [without, 'without'];
  const period = data.followUp ? ` by ${data.followUp.horizon}` : '';
  const joined = without + withEvent < known.rows.length ? ', counting repeated and copied rows once' : '';
  throw new InputError(
    `${quoted([data.target])} has ${counted(count, 'patient')} ${side} the event (${quoted([data.positive])})${period}${joined}; training needs at least ${MIN_PATIENTS}. Add patients or choose another ${data.followUp ? '--horizon' : 'outcome'}.`,
  );
}

/** A training table's cells, before any column has a meaning. */
export function readTable(source: TableSource, settings: ReadingSettings, limits = tableLimits()): Promise<RawTable> {
  return readRawTable(source, { wanted: [settings.target ?? DEFAULT_TARGET], limits, settings });
}

/** Before `--site`, `--group` was the way to hold out whole sites. Their groups must not be counted as patients. */
function takeGroupAsSite(roles: Roles, jury: Jury): Notice[] {
  const { group, site } = roles;
  if (!group || site || !holdsSites(group, jury)) return [];
  roles.site = group;
  roles.group = undefined;
  return [sitesAsGroupsNotice(group.name)];
}

/** Types and audits the cells. The table loses its rows without an outcome. */
export function cohortOf(table: RawTable, settings: ReadingSettings): ReadCohort {
  const target = findOutcomeColumn(table, settings.target ?? DEFAULT_TARGET);
  const choices = resolveChoices(table, settings, target);
  const { roles } = choices;
  const named = roles.group;
  checkOutcomeRows(table, target);
  const outcome = takeOutcome(table, target, {
    positive: settings.positive,
    competing: roles.time && settings.competing,
    settings: settingsOfColumn(settings, target.name),
  });
  const jury = juryOf(table, outcome, roles);
  const groupNotices = takeGroupAsSite(roles, jury);
  const design = readDesign(table, outcome, roles, settings);
  const views = outcomeViews(design.cohort);
  checkEnoughPatients(range(table.lines.length), views[0], design);

  const candidates = candidatesOf(table, choices, settings);
  const screening = screenColumns(candidates, jury, design.cohort.outcome, roles.group);
  const { patients } = screening;
  checkEnoughPatients(patients.groups.ids, views[0], design);
  const unvouched = candidates.map(({ column }) => column).filter((column) => !choices.kept.has(column));
  const times = findFollowUpColumns(unvouched, design.cohort.outcome, target.name, settings);
  const grounds = { table, settings, choices, screening, views, times };
  const fates = decideFates(grounds);
  const copies = findCopies(predictorsOf(fates, target).map((predictor) => predictor.values));
  const groups = withCopies(patients.groups, copies);
  checkEnoughPatients(groups, views[0], design);

  const { predictors, excluded, notices } = settleFates(fates, groups, grounds);
  const fields = predictors.map((predictor) => predictor.field);
  const columns = predictors.map((predictor) => predictor.values);
  const identifier = identifierAmong(excluded, screening);
  const group = named ?? patients.column;
  const reading = { table, settings, roles, design, fields, columns, groups, group, identifier, excluded };
  const cohort = assembleCohort(reading);
  const kept = [...choices.kept].map((column) => column.name);
  return summariseReading(cohort, factsOf(reading), [
    ...table.notices,
    ...design.notices,
    ...notices,
    ...copyNotices(table.lines, copies),
    ...patientNotices(patients),
    ...groupNotices,
    ...(roles.site ? [] : screening.sites.slice(0, 1).map(({ name }) => possibleSiteNotice(name))),
    ...auditCohort(cohort, { target: target.name, kept, copies, times }),
  ]);
}

/** Reads and audits a table for training. Whatever the user must fix is an `InputError`. */
export async function readCohort(source: TableSource, settings: ReadingSettings, limits?: Limits): Promise<ReadCohort> {
  return cohortOf(await readTable(source, settings, limits), settings);
}

import { range } from '../../core/numbers.ts';
import { chooseIdentifier, isSiteName } from '../columns/names.ts';
import type { Outcome } from '../columns/outcome.ts';
import type { RawColumn } from '../columns/raw-column.ts';
import type { RawTable } from '../columns/raw-table.ts';
import type { Roles } from '../columns/roles.ts';
import { MIN_MEAN_ROWS_OF_SITE } from '../columns/sites.ts';
import { sharingOf } from './codes.ts';
import { type Jury, weigh } from './evidence.ts';
import { type Identity, identityOf } from './identifiers.ts';
import { labelsOf, meanSize } from './labels.ts';
import { orderOf, outcomeWitness, pairsOf, sampleOf, witnessesOf } from './likeness.ts';
import { type Candidate, findPatients, type Patients } from './patients.ts';
import { arePeople, MAX_SIZE_OF_SMALL } from './people.ts';

/** What the values say of a table's columns, before any is given a kind. */
export interface Screening {
  patients: Patients;
  /** The columns that tell patients apart, or say who they are. */
  identities: Map<RawColumn, Identity>;
  /** Those whose numbers have no order, and those that look like sites. */
  codes: Set<RawColumn>;
  sites: RawColumn[];
}

export function juryOf(table: RawTable, outcome: Outcome, { time, site, date }: Roles): Jury {
  const columns = table.columns.filter((column) => ![outcome.column, time, site, date].includes(column));
  return {
    witnesses: witnessesOf(columns, sampleOf(range(table.lines.length))),
    outcome: outcomeWitness(outcome.endings),
  };
}

/** Whether the groups of `--group` are plainly sites. */
export function holdsSites(column: RawColumn, jury: Jury): boolean {
  const labels = labelsOf(column, range(column.codes.length));
  const [groups, size] = [labels.counts.length, meanSize(labels)];
  if (groups < 2 || size < MIN_MEAN_ROWS_OF_SITE) return false;
  const evidence = weigh(pairsOf(labels.rows, labels, orderOf(labels)), jury, column);
  if (arePeople({ name: column.name, standing: 'spare', groups, size }, evidence)) return false;
  return isSiteName(column.name) || (evidence.traits === 'differ' && size > MAX_SIZE_OF_SMALL);
}

/** `outcome` is 1 for the event, and `group` is the identifier that the user named. */
export function screenColumns(candidates: Candidate[], jury: Jury, outcome: Uint8Array, group?: RawColumn): Screening {
  const patients = findPatients(candidates, outcome.length, jury, group);
  const rows = patients.groups.firsts;
  const sample = sampleOf(rows);
  const screening: Screening = { patients, identities: new Map(), codes: new Set(), sites: [] };
  for (const { column } of candidates) {
    const identity =
      identityOf(column, { rows, sample, outcome }) ?? (patients.identifiers.includes(column) && 'identifier');
    if (identity) {
      screening.identities.set(column, identity);
      continue;
    }
    const { isCode, isSite } = sharingOf(column, sample, jury);
    if (isCode) screening.codes.add(column);
    if (isSite) screening.sites.push(column);
  }
  screening.sites.sort((a, b) => Number(isSiteName(b.name)) - Number(isSiteName(a.name)));
  return screening;
}

/** Of the columns that are no predictors, the one that best says whose row each is. */
export function identifierAmong(
  excluded: { column: RawColumn; reason: string }[],
  { patients, sites }: Screening,
): RawColumn | undefined {
  const open = excluded.filter(({ column, reason }) => reason !== 'site' && !sites.includes(column));
  const name = chooseIdentifier(open.map(({ column }) => column.name));
  const found =
    open.find(({ column }) => column === patients.column) ??
    open.find(({ column }) => column.name === name) ??
    open.find(({ reason }) => reason === 'identifier');
  return found?.column;
}
